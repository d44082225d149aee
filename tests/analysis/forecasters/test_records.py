import json

import pytest

from chronoseek import Scope
from chronoseek.core.errors import UsageError

THINGS = "pier mill dock road tram mine farm quay fort hall barn pool".split()


@pytest.fixture
def town(archive_of):
    """Twelve predictions by Ada Penrose in the Gazette, and one by Tom Vane among the Herald's four articles."""
    gazette = [
        f"The {thing} in France will open in {1990 + n}, Mayor Ada Penrose said." for n, thing in enumerate(THINGS)
    ]
    herald = ["The town will flood next week, Senator Tom Vane said.", "It rained.", "It snowed.", "It froze."]
    return archive_of(
        *({"source": "Gazette", "text": text} for text in gazette),
        *({"source": "Herald", "published": "1988-01-04", "text": text} for text in herald),
    )


def test_a_share_needs_ten_decided_and_shows_its_interval(town):
    for n, row in enumerate(town.predictions(speaker="Penrose")):
        town.review(row.id, verdict="happened" if n < 9 else "contradicted")
    ada, tom = town.forecasters(check=0)
    assert (ada.checked, ada.happened, ada.contradicted, ada.share) == (12, 9, 3, 0.75)
    assert (ada.low, ada.high, tom.share) == (0.468, 0.911, None)
    few = town.forecasters(check=5, limit=1)
    assert (few[0].checked, few[0].share, few.total) == (5, None, 2)
    assert any("best 5 of these 12" in remark for remark in few.remarks)


def test_a_profile_tells_on_what_and_how_far_ahead(town):
    ada, tom = town.forecaster("penrose", limit=2), town.forecaster("Tom Vane")
    assert (ada.forecaster.predictions, len(ada.findings), ada.findings.total) == (12, 2, 12)
    assert "france" in ada.subjects
    assert dict(ada.horizons)["Within five years"] + dict(ada.horizons)["Later"] == 12
    assert dict(tom.horizons)["Within a month"] == 1
    with pytest.raises(UsageError, match='Try "Tom Vane"'):
        town.forecaster("Tom Vain")


def test_a_mention_counts_what_its_filter_gives(town):
    found = {row.name: row for row in town.mentions()}
    assert (found["France"].type, found["France"].predictions) == ("place", len(town.predictions(about="France")))
    assert "Ada Penrose" not in found


def test_sources_are_compared_by_their_own_articles(town):
    gazette, herald = town.compare("", Scope.of(source=["Gazette", "Herald"]))
    assert [(s.side, s.articles, s.predictions, s.per_thousand) for s in (gazette, herald)] == [
        ("Gazette", 12, 12, 1000),
        ("Herald", 4, 1, 250),
    ]
    assert herald.per_thousand_low < 250 < herald.per_thousand_high
    assert [own.period for own in gazette.over_time] == [own.period for own in herald.over_time]
    assert [own.per_thousand for own in herald.over_time if own.articles] == [250]
    assert (len(gazette.leading), herald.leading[0].speaker) == (3, "Tom Vane")


def test_topics_speakers_and_periods_can_be_the_sides(town):
    assert [side.predictions for side in town.compare(["france", "flood"])] == [12, 1]
    assert [side.side for side in town.compare(speaker=["penrose", "vane"])] == ["Ada Penrose", "Tom Vane"]
    assert [(s.articles, s.per_thousand) for s in town.compare(periods=["1988", "1999"])] == [(4, 250), (0, None)]
    for topics, periods in ((["pier"], []), (["pier", "mill"], ["1987", "1988"]), (THINGS, [])):
        with pytest.raises(UsageError):
            town.compare(topics, periods=periods)


def test_the_commands_print_what_the_library_gives(town, run, tmp_path):
    def printed(*arguments):
        done = run(*arguments, "--archive", town.folder)
        assert done.returncode == 0, done.stderr
        return done.stdout

    printed("names", "rename", "Vane", "Thomas Vane")
    rows = map(json.loads, printed("forecasters", "--no-check", "--format", "jsonl").splitlines())
    assert [(row["speaker"], row["type"]) for row in rows] == [("Ada Penrose", "person"), ("Thomas Vane", "person")]
    assert "within a month: 1" in printed("forecaster", "Tom Vane", "--no-check")
    assert "250.0" in printed("compare", "--source", "Gazette", "--source", "Herald", "--no-check", "--plot", "c.svg")
    assert "Herald (1)" in (tmp_path / "c.svg").read_text()


def test_a_forecasters_title_is_not_their_subject(sample):
    subjects = sample.forecaster("Pallister").subjects
    assert "bridge" in subjects
    assert "leader" not in subjects
