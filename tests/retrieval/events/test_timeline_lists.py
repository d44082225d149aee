import re

import pytest

from chronoseek import Scope
from chronoseek.language.en.events.tense import is_told_as_past
from chronoseek.retrieval.events import clustering

STORY = "The dam on the upper river will be finished in 1995, the ministry said."


def places(timeline):
    return [(event.year, event.direction) for event in timeline]


def town(number):
    return "".join("BCDFGHJKLM"[int(digit)] for digit in f"{number:04}")


@pytest.mark.parametrize("dateline", ["", "{} (AP) - "])
def test_any_number_of_reprints_is_one_event_with_one_report(archive_of, dateline):
    copies = ({"title": f"edition {n}", "text": dateline.format(town(n)) + STORY} for n in range(1001))
    [event] = archive_of(*copies).events("dam")
    assert (event.attention, len(event.mentions)) == (1, 1001)


def test_reports_too_many_to_compare_in_pairs_still_join_their_own_event(archive_of, monkeypatch):
    monkeypatch.setattr(clustering, "COMMONEST", 10)
    monkeypatch.setattr(clustering, "CROWD", 3)
    told = "Acme will build a steel plant in {} in 1990, said minister {}."
    archive = archive_of(*(told.format(land, town(n).lower()) for land in ("Poland", "Mexico") for n in range(12)))
    lands = [[mention.sentence.split()[7] for mention in event.mentions] for event in archive.events("Acme")]
    assert sorted(lands) == [["Mexico"] * 12, ["Poland"] * 12]


@pytest.mark.parametrize("strategy", ["exhaustive", "plain"])
def test_a_rejected_sentence_is_no_part_of_an_event(archive_of, strategy):
    wrong, right = "The ferry will be replaced in 1995.", "Councillors will replace the ferry in 1995."
    archive = archive_of(wrong, right, "The ferry will be sold in 1999.")
    assert archive.events("ferry", strategy=strategy).accepted == 3
    for row in archive.predictions("ferry"):
        if row.sentence != right:
            archive.review(row.id, rejected=True)
    [event] = archive.events("ferry", strategy=strategy)
    assert [mention.sentence for mention in event.mentions] == [event.sentence] == [right]


@pytest.mark.parametrize(
    ("scope", "source"),
    [
        (Scope.of(source="Gazette"), "Gazette"),
        (Scope.of(source="Herald"), "Herald"),
        (Scope.of(source="Courier"), "Courier"),
        (Scope.of(until=1987), "Gazette"),
    ],
)
def test_a_filter_keeps_an_event_by_any_report_and_quotes_that_one(archive_of, scope, source):
    archive = archive_of(
        {"source": "Gazette", "text": "The pier will open in 1990."},
        *({"source": paper, "published": "1990-06-02", "text": "The pier opened yesterday."} for paper in PAPERS),
    )
    [event] = archive.events("pier", scope)
    assert [mention.source for mention in event.mentions] == [event.source] == [source]


PAPERS = ("Herald", "Courier")
ONE_YEAR = (
    "The pier burned in January 1987.",
    "The pier was sold in February 1987.",
    "The pier will reopen in October 1987.",
    "The pier will be painted in December 1987.",
    "The pier was built in 1901.",
)


@pytest.mark.parametrize("sort", ["best", "oldest", "due", "newest"])
def test_what_is_still_ahead_stands_on_the_later_side_of_its_year(archive_of, sort):
    expected = [(1901, "past"), *[(1987, "past")] * 2, *[(1987, "future")] * 2]
    assert places(archive_of(*ONE_YEAR).events("pier", sort=sort)) == expected[:: -1 if sort == "newest" else 1]


def test_a_date_after_as_of_is_ahead_though_its_sentence_predicts_nothing(archive_of):
    archive = archive_of("Posters for the November 1987 election covered the walls.")
    assert places(archive.events("election")) == [(1987, "future")]


def test_a_first_page_has_the_future_however_long_the_past(archive_of):
    past = (f"The wage was raised in {year}." for year in range(1900, 1940))
    archive = archive_of(*past, "The wage will be raised in 1990.", "The wage will be raised in 1995.")
    assert places(archive.events("wage", limit=4))[2:] == [(1990, "future"), (1995, "future")]


@pytest.mark.parametrize("size", [1, 2, 4])
def test_pages_hold_each_event_once(sample, size):
    every = sample.events("bridge")
    pages = [sample.events("bridge", limit=size * 3, first_rank=at + 1) for at in range(0, every.total, size * 3)]
    assert sorted((event for page in pages for event in page), key=every.rows.index) == list(every)


@pytest.mark.parametrize(
    ("marked", "is_past"),
    [
        ("The mayor nominated him in [September].", True),
        ("In [September], the mayor nominated him.", True),
        ("The mayor went to Leeds on [Friday], and will go again.", True),
        ("She said in [September] that the pier will close.", True),
        ("The mayor will praise a judge who was named in [September].", True),
        ("The mayor nominated him to take office in [September].", False),
        ("She said the vote in [September] matters.", False),
        ("The mayor will attend a fair hosted by Leeds in [September].", False),
        ("The vote was postponed until [September].", False),
        ("The vote was scheduled in [September].", False),
        ("He lost ground in [September] primaries.", False),
        ("They signed a deal for the [1994] Games.", False),
    ],
)
def test_a_date_is_told_as_past_by_its_own_clause(marked, is_past):
    assert is_told_as_past(re.sub(r"[][]", "", marked), marked.index("["), marked.index("]") - 1) == is_past


@pytest.mark.parametrize("strategy", ["exhaustive", "plain"])
@pytest.mark.parametrize("date", ["September", "September 1987", "1990"])
def test_the_past_tense_is_never_foreseen(archive_of, date, strategy):
    archive = archive_of({"published": "1987-01-08", "text": f"The mayor nominated him in {date}."})
    assert not any(e.foreseen or e.direction == "future" for e in archive.events("mayor", strategy=strategy))


def test_a_caption_is_no_event(archive_of):
    archive = archive_of("Hide Caption 2 of 9 Photos: The dam burst in 1950.", "The dam was built in 1930.")
    assert [event.year for event in archive.events("dam")] == [1930]
