"""The periods, directions and roles that users see."""

from datetime import date

import pytest

from chronoseek.core.records import Precision, Published, TimeExpression
from chronoseek.language.en.dates import find_times
from chronoseek.language.en.sentences import split_sentences

WEDNESDAY = date(2011, 3, 9)


def tag(text: str, day: date = WEDNESDAY, precision: Precision = "day") -> list[TimeExpression]:
    return find_times(text, split_sentences(text), Published(day, precision))


def labels(times: list[TimeExpression]) -> list[str]:
    return [time.period.label() for time in times if time.period]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It will double within five years.", ["2011-03-09/2016-03-09"]),
        ("It fell in the past three months.", ["2010-12-09/2011-03-09"]),
        ("It will be gone by mid-century.", ["2045/2055"]),
        ("It grew from 1990 to 1995.", ["1990", "1995"]),
        ("the 1987/88 crop", ["1987", "1988"]),
        ("It will run April 3-5.", ["2011-04-03", "2011-04-05"]),
        (
            "It will run Monday 18, Tuesday 19 and Wednesday 20 April.",
            ["2011-04-18", "2011-04-19", "2011-04-20"],
        ),
        ("It will run from Monday to Friday.", ["2011-03-14", "2011-03-18"]),
        ("It will close between June and August.", ["2011-06", "2011-08"]),
        ("It lost money in the year ended June 30.", ["2009-07/2010-06", "2010-06-30"]),
        ("It will open at 9 a.m. Monday.", ["2011-03-14"]),
        ("It opens next\n   month.", ["2011-04"]),
        ("It froze last winter.", ["2010-12/2011-02"]),
        ("It opens in the second quarter of next year.", ["2012-04/2012-06"]),
        ("LIMA, March 8 - Talks resume tomorrow.", ["2011-03-08", "2011-03-09"]),
        ("It will be dry by the end of the century.", ["2099"]),
        ("It will be dry by the early 2030s.", ["2030/2033"]),
        ("It will be dry later this century.", ["2011/2099"]),
        ("It will shut next Friday.", ["2011-03-11/2011-03-18"]),
        ("The mayor, who may yet quit, appointed her in September.", ["2010-09"]),
        ("She left school in June, and in the fall she will teach.", ["2010-06", "2011-09/2011-11"]),
        ("As I said on Monday, I'm not leaving.", ["2011-03-07"]),
    ],
)
def test_period_named(text: str, expected: list[str]) -> None:
    assert labels(tag(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "She left the next day.",
        "Two years later it failed.",
        "He resigned that year.",
        "The strike lasted five years.",
        "Over the next ten years he built a fortune.",
        "It was the worst storm in ten years.",
        "It must be repaid within 30 days of the sale.",
        "They meet every Monday, Wednesday and Friday.",
        "The minister said on Thursday that it was over.",
        "Doors open at 9 a.m.",
        "It opened on 02/03/09.",
        "Sydney will get its tram next summer.",
        "Ottawa will decide by Thanksgiving.",
        "FILE - In this June 3 file photo, a crane lifts the bell.",
        "Photos: The flood – Boats moor in the square in October.",
        "Harbour Office, May 12th, 2091.",
        "Dated this 12th day of June, 2031.",
        "PORTLEY, Feb. 3, 2081 - The mail is late.",
        "Sep 159.4 159.8 160.0 Dec 161.6 163.0 161.0 Mar 2343 164.0 165.5",
        "The fleet sailed in the autumn of 481 BC. It sank in June.",
        "He lied to them about a March 29 call.",
        "Hats were taller at the turn of the century.",
        "They train the pilots of tomorrow.",
    ],
)
def test_no_period_is_invented(text: str) -> None:
    times = tag(text)
    assert times
    assert labels(times) == []


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        ("by 2030", "by"),
        ("by the end of 2030", "by"),
        ("before 2030", "before"),
        ("before the end of 2030", "by"),
        ("after 2030", "after"),
        ("in early 2030", "early"),
        ("in mid-2030", "mid"),
        ("late in 2030", "late"),
        ("around 2030", "around"),
        ("in fiscal 2030", "around"),
        ("in 2030", None),
    ],
)
def test_modifier_is_kept_apart_from_the_period(words: str, modifier: str | None) -> None:
    (time,) = tag(f"It will open {words}.")
    assert time.period == (date(2030, 1, 1), date(2030, 12, 31), modifier)


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        ("It will open this year.", "future"),
        ("Prices rose this year.", "past"),
        ("Prices are high this year.", "present"),
        ("It will revisit a ruling from earlier this year.", "past"),
        ("A vote is on the agenda later this month.", "future"),
        ("The firm said today it will close.", "past"),
        ("It was promised for 2005.", "past"),
        ("It will double over the next decade.", "future"),
        ("It will last five years.", "present"),
        ("It will open soon.", "future"),
    ],
)
def test_direction(text: str, direction: str) -> None:
    assert [time.direction for time in tag(text)] == [direction]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("OSLO, March 9 (Wire) - It opens on March 12.", ["dateline", "content"]),
        ("Photos: The flood – Boats moor in the square on March 20, 2011.", ["dateline"]),
        ("In this March 2, 2011 photo, a crane lifts the bell.", ["dateline"]),
        ("Updated: March 12, 2011", ["dateline"]),
        ("Ann Lee (@annlee) March 12, 2011", ["dateline"]),
        ("The book will be published March 12, 2011.", ["content"]),
        ("Copyright 2019 The Harbour Gazette.", ["copyright"]),
        ("© 2018-2021 The Harbour Gazette", ["copyright", "copyright"]),
        ("(c) 2020 The Harbour Gazette", ["copyright"]),
        ("It loses its copyright in 2019.", ["content"]),
    ],
)
def test_role(text: str, roles: list[str]) -> None:
    assert [time.role for time in tag(text)] == roles


def test_history_keeps_its_year_across_paragraphs() -> None:
    years = "".join(f"A fort fell in {month} 1704.\n\n" for month in "April May June July August September".split())
    times = tag(f"{years}The siege began on 2 November.\n\nIt was lifted in February.")
    assert labels(times)[-2:] == ["1704-11-02", "1705-02"]


def test_news_returns_from_its_background() -> None:
    text = "She spoke on Monday. She was born in 1950, wed in 1975 and won in 1990.\n\nShe resigned in November."
    assert labels(tag(text))[-1] == "2010-11"


def test_headline_infinitive_points_ahead() -> None:
    title = "Mayor To Visit Flooded Town On Monday"
    times = find_times(title, [(0, len(title))], Published(WEDNESDAY), headline=True)
    assert labels(times) == ["2011-03-14"]


@pytest.mark.parametrize(("precision", "expected"), [("month", ["2011-02", "2012"]), ("year", ["2012"])])
def test_vague_publication_date_resolves_only_larger_units(precision: Precision, expected: list[str]) -> None:
    text = "It shut yesterday. It was sold last week. It will reopen next month. It expands next year."
    assert labels(tag(text, date(2011, 1, 1), precision)) == expected


def test_offsets_count_code_points() -> None:
    text = "İİ 🙂 “It opens next year.”"
    assert [text[time.start : time.end] for time in tag(text)] == ["next year"]


@pytest.mark.parametrize(("day", "expected"), [(date(2011, 1, 7), ["2010-11"]), (date(2011, 5, 11), ["2011-11"])])
def test_this_november_is_last_years_only_just_after_it(day: date, expected: list[str]) -> None:
    assert labels(tag("Ann Reed ran for the council this November and lost.", day)) == expected
