"""Dates written wholly in digits."""

from datetime import date
from re import Match

from ...calendar.occurrences import nearest_year
from ...calendar.units import Reading, unit_at
from .rules import DIGIT_GROUPS, FOUR_DIGITS, EnRule
from .scene import EnScene


def _year_first(match: Match[str], scene: EnScene) -> Reading:
    return unit_at("day", date(int(match["year"]), int(match["month"]), int(match["day"])))


def _year_last(match: Match[str], scene: EnScene) -> Reading | None:
    """Month first, as in American news, unless the numbers or the full stops say otherwise."""
    month, day, year = int(match["first"]), int(match["second"]), int(match["year"])
    if len(match["year"]) == 2:
        if match["mark"] != "/":
            return None
        year = nearest_year(year, scene.today.year, ahead=20)
    if month > 12 or match["mark"] == ".":
        month, day = day, month
    return unit_at("day", date(year, month, day))


RULES = (
    EnRule(
        "year-month-day",
        [FOUR_DIGITS],
        r"(?<![/-])(?P<year>[12]\d\d\d)[-/](?P<month>[01]?\d)[-/](?P<day>[0-3]?\d)(?![-/]\w)",
        _year_first,
        {"Filed on 2009-07-14.": "2009-07-14"},
        ["example.org/2009/07/14/story"],
    ),
    EnRule(
        "date in digits",
        [DIGIT_GROUPS],
        r"(?<![/.-])(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)[-/.]"
        r"(?P<year>[12]\d\d\d|\d\d)(?![-/.]\d)",
        _year_last,
        {"It opened on 02/03/09.": "2009-02-03", "on 25/12/2010": "2010-12-25", "on 1.2.2010": "2010-02-01"},
        ["after 9/11", "a 10-5-12 record", "version 1.2.10", "3/4 of them"],
    ),
)
