import pyarrow as pa

from chronoseek.index.stemming import stemmed
from chronoseek.index.zones import zones


def zones_of(*texts):
    return [zone.to_pylist() for zone in zones(stemmed(pa.chunked_array([texts], pa.string())))]


def test_zones_lie_around_the_verb():
    assert zones_of("a b c d e f g h i j will k l m n o p q r") == [
        ["a b c d e f g h i"],
        ["h i j"],
        ["d e f g h i j will k l m n o p q"],
    ]


def test_no_zone_reaches_into_another_sentence():
    _, subjects, clauses = zones_of("a b", "Will c", "...", "d will", "e")
    assert (subjects, clauses) == (["", "", "", "d", ""], ["", "will c", "", "d will", ""])
    assert zones_of() == [[], [], []]
