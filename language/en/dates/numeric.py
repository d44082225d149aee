"""Dates written wholly in digits."""

from datetime import date
from re import Match

from ...calendar.occurrences import nearest_year
from ...calendar.units import Reading, doubtful, unit_at
from .rules import DIGIT_GROUPS, FOUR_DIGITS, EnRule
from .scene import EnScene
from .setting import writes_day_first


def _year_first(match: Match[str], scene: EnScene) -> Reading:
    return unit_at("day", date(int(match["year"]), int(match["month"]), int(match["day"])))


def _year_last(match: Match[str], scene: EnScene) -> Reading | None:
    """The order is shown by the numbers, full stops, the article's usage or the tense. Else it is in doubt."""
    month, day, year = int(match["first"]), int(match["second"]), int(match["year"])
    if len(match["year"]) == 2:
        if match["mark"] != "/":
            return None
        year = nearest_year(year, scene.today.year, ahead=20)
    if month > 12 or day > 12 or month == day:
        return unit_at("day", date(year, min(month, day), max(month, day)))
    month_first, day_first = date(year, month, day), date(year, day, month)
    order = match["mark"] == "." or writes_day_first(scene)
    if order is None and (month_first > scene.today) != (day_first > scene.today) and scene.tense().firm:
        order = None if scene.direction() == "present" else (day_first > scene.today) == (scene.direction() == "future")
    reading = unit_at("day", day_first if order else month_first)
    return doubtful(reading) if order is None else reading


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
        {
            "The center opened on 02/03/09.": "2009-02-03",
            "The centre opened on 02/03/09.": "2009-03-02",
            "It will run from 4/5/2011 to 13/5/2011.": "2011-05-04",
            "It shut on 3 June. It will reopen on 4/5/2012.": "2012-05-04",
            "It will open on 1/6/2011.": "2011-06-01",
            "on 25/12/2010": "2010-12-25",
            "on 1.2.2010": "2010-02-01",
        },
        ["after 9/11", "a 10-5-12 record", "version 1.2.10", "3/4 of them"],
    ),
)
