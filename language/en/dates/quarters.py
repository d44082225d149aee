"""Quarters and halves of a year, and the comparisons that company results make with them."""

import re
from datetime import date, timedelta
from re import Match

from ....core.records import Period
from ...calendar.units import MONTHS_IN, Reading, doubtful, shift, unit_at, unknown
from .numerals import whole
from .rules import APOSTROPHE_S, FOUR_DIGITS, GAP, EnRule
from .scene import EnScene
from .years import ANY_YEAR, RELATIVE_YEAR, YEAR, year_named

_GAME_WORDS = frozenset(
    """game games match goal goals scored score touchdown touchdowns yard yards halftime quarterback coach
    minutes minute ball kick penalty lead rebounds seconds debate film season""".split()
)
_BUSINESS_WORDS = frozenset(
    """profit profits earnings sales loss losses revenue revenues net growth results income output pct percent
    demand production economy dividend exports imports""".split()
)
_MONEY_WORDS = frozenset("million billion mln dlrs profit profits earnings revenue sales".split())
_LONGER = re.compile(r"(?:six|nine)[ -]m(?:on)?ths?|first[ -]half|full[ -]year|year ended")
_NAMES = ["quarter", "qtr", "half"]
_NTH = r"(?:first|second|third|fourth|1st|2nd|3rd|4th|last|final|latter)"
_YEAR_AGO = rf"year{GAP}(?:ago|earlier)"


def _nth(unit: str, number: int, year: int) -> Reading:
    return unit_at(unit, date(year, (number - 1) * MONTHS_IN[unit] + 1, 1))


def _part_of_year(match: Match[str], scene: EnScene) -> Reading | None:
    unit = "half" if match["unit"] == "half" else "quarter"
    count = 12 // MONTHS_IN[unit]
    number = count if match["nth"] in ("last", "final", "latter") else whole(match["nth"])
    words = match["year"] or match["year_first"]
    if number > count or not (words or _stands_alone(match, unit, scene)):
        return None
    undecided = Reading(f"XXXX-{unit[0].upper()}{number}")
    if words:
        year = _year(words, scene)
        reading = _nth(unit, number, year) if year else undecided
    else:
        reading = _nearest(unit, number, scene) if scene.knows(unit) else undecided
    if "fiscal" in match[0] or scene.following() in ("ended", "ending"):
        return _fiscal(reading, number, unit == "quarter" and not words, scene)
    if reading.period and unit == "quarter" and 0 < (scene.today - reading.period.last_day).days < 120:
        scene.quarter = reading
    return reading


def _fiscal(reading: Reading, number: int, is_bare_quarter: bool, scene: EnScene) -> Reading:
    """A company's own quarter has no known months. The one that it reports has just ended, whatever its number."""
    if is_bare_quarter and scene.direction() != "future" and scene.knows("quarter"):
        value = f"{shift(scene.today, 'month', -1).year}-Q{number}"
        if scene.quarter is None or scene.quarter.value != value:
            scene.quarter = Reading(value)
        return scene.quarter
    return reading._replace(period=None)


def _year(words: str, scene: EnScene) -> int | None:
    if words.endswith(("ago", "earlier")):
        return scene.today.year - 1
    return scene.today.year if words.split() == ["the", "year"] else year_named(words, scene)


def _stands_alone(match: Match[str], unit: str, scene: EnScene) -> bool:
    """Whether this is part of a year although no year is named, and not part of a game or a century."""
    if match["nth"] in ("last", "latter") or scene.following().lower() in ("century", "hour") or scene.is_part_of():
        return False
    return scene.mentions(_BUSINESS_WORDS) if unit == "half" else not _is_sport(scene)


def _is_sport(scene: EnScene) -> bool:
    return scene.following() in ("mile", "final", "finals") or (
        scene.mentions(_GAME_WORDS) and not scene.mentions(_MONEY_WORDS)
    )


def _nearest(unit: str, number: int, scene: EnScene) -> Reading:
    """The nearest such quarter or half. For the one just over, which results report on, tense is ignored."""
    count = 12 // MONTHS_IN[unit]
    ahead = (number - 1 - (scene.today.month - 1) // MONTHS_IN[unit]) % count
    direction = scene.direction()
    just_over = ahead == count - 1 and (unit == "quarter" or direction != "future")
    names_results = scene.headline or scene.following().lower() in _BUSINESS_WORDS
    imminent = ahead == 1 and unit == "quarter" and scene.previous in ("in", "during", "for", "by")
    if (
        ahead == 0
        or (direction == "future" and not just_over)
        or (imminent and not scene.tense().firm and not names_results)
    ):
        return unit_at(unit, scene.today, ahead)
    reading = unit_at(unit, scene.today, ahead - count)
    # Fresh results for a quarter long past are those of a company with its own calendar.
    return reading._replace(period=None) if not just_over and (ahead == 1 or names_results) else reading


def _abbreviated(match: Match[str], scene: EnScene) -> Reading | None:
    number = int(match["number"])
    if words := match["year"] or match["year_first"]:
        year = year_named(words, scene)
        return _nth("quarter", number, year) if year else None
    return _nearest("quarter", number, scene) if scene.knows("quarter") else Reading(f"XXXX-Q{number}")


def year_before_reported(scene: EnScene) -> Reading | None:
    """The quarter that results are compared with, if the article reports on one and this sentence on no more."""
    quarter = scene.quarter
    if quarter is None or _LONGER.search(scene.lower, max(scene.sentence_start, scene.start - 250), scene.end + 12):
        return None
    return _in_year(quarter, int(quarter.value[:4]) - 1)


def _in_year(quarter: Reading, year: int) -> Reading:
    value, years = f"{year:04}{quarter.value[4:]}", year - int(quarter.value[:4])
    if quarter.period is None:
        return Reading(value)
    first, last, _ = quarter.period
    return Reading(value, Period(shift(first, "year", years), shift(last + timedelta(1), "year", years) - timedelta(1)))


def _reported(match: Match[str], scene: EnScene) -> Reading | None:
    if match["unit"] == "period" and match["which"] in (None, "last"):
        return None
    if scene.following() == "century" or scene.is_part_of() or _is_sport(scene):
        return None
    which = match["which"] or ""
    if match["compared"] or which.startswith("year") or which.endswith("year's"):
        guess = doubtful(scene.from_today("quarter", -5)) if match["unit"] != "period" else None
        return year_before_reported(scene) or guess
    if which.isdigit():
        return year_before_reported(scene) and scene.quarter and _in_year(scene.quarter, int(which))
    if which in ("same", "comparable", "corresponding", "like"):
        return None
    if scene.quarter is None and which and match["unit"] != "period":
        return scene.from_today("quarter", -1)
    if scene.quarter is None and which == "latest":
        return doubtful(scene.from_today("quarter", -1))
    return scene.quarter or (unknown("quarter") if match["unit"] != "period" else None)


RULES = (
    EnRule(
        "quarter or half",
        [*_NAMES, FOUR_DIGITS, "year", "fiscal"],
        rf"(?:the )?(?:(?:fiscal )?(?P<year_first>{YEAR}|{RELATIVE_YEAR}|{_YEAR_AGO}){APOSTROPHE_S}? )?"
        rf"(?:fiscal{GAP})?(?P<nth>{_NTH}){GAP}(?:fiscal |calendar )?(?P<unit>quarter|qtr|half)"
        rf"(?:(?: of| in|,)? (?:fiscal (?:year )?|calendar )?"
        rf"(?P<year>{ANY_YEAR}|the year|a year (?:ago|earlier)))?",
        _part_of_year,
        {
            "Fourth-quarter profit rose.": "2010-Q4",
            "Shipments will start in the third quarter.": "2011-Q3",
            "in the second half of 2012": "2012-H2",
            "Sales beat last year's first quarter.": "2010-Q1",
            "It lost money in its fiscal first quarter.": "2011-Q1",
            "ACME 4TH QTR NET": "2010-Q4",
        },
        [
            "He scored twice in the first half.",
            "a touchdown in the third quarter",
            "the first half of the book",
        ],
        needs=_NAMES,
    ),
    EnRule(
        "numbered quarter",
        ["q1", "q2", "q3", "q4", FOUR_DIGITS],
        rf"(?:(?P<year_first>{YEAR}) )?q(?P<number>[1-4])(?: (?:of )?(?P<year>{ANY_YEAR}))?",
        _abbreviated,
        {"It ships in Q3 2012.": "2012-Q3", "Q4 sales fell.": "2010-Q4"},
        needs=["q1", "q2", "q3", "q4"],
    ),
    EnRule(
        "the quarter reported",
        ["quarter", "period", "year", FOUR_DIGITS],
        rf"(?:the |(?=year|last year))"
        rf"(?:(?:comparable )?(?P<which>latest|last|most recent|same|comparable|corresponding|like"
        rf"|{_YEAR_AGO}|last year's|{YEAR}) )?(?P<unit>quarter|period)(?!-)"
        r"(?P<compared> (?:of )?(?:last year|a year (?:ago|earlier)))?",
        _reported,
        {
            "Fourth-quarter sales rose. Costs fell in the quarter.": "2010-Q4",
            "Fourth-quarter sales beat the year-ago period.": "2009-Q4",
            "Orders fell in the latest quarter.": "2010-Q4",
        },
        ["the period of mourning", "the quarter-final"],
        needs=["quarter", "period"],
    ),
)
