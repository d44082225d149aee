"""Days and weeks named by their place in a month or year: "the last Friday of October"."""

from datetime import timedelta
from re import Match

from ....core.records import Period
from ...calendar.occurrences import nth_weekday
from ...calendar.units import Reading, shift, unit_at, unknown
from .months import MONTH, month_number
from .numerals import whole
from .rules import ANY_NUMBER, COMMA, EnRule, any_of
from .scene import EnScene
from .units import STEPS
from .weekdays import WEEKDAY, WEEKDAY_NUMBERS, WEEKDAYS
from .yearless import choose_year
from .years import ANY_YEAR, year_named

_PLACES = "first second third fourth fifth last final 1st 2nd 3rd 4th 5th".split()


def _part_of_month(part: str, nth: int, year: int, month: int) -> Reading:
    """A week is seven days counted from an end of the month. Its value is the calendar week that holds most of them."""
    if part in WEEKDAY_NUMBERS:
        return unit_at("day", nth_weekday(year, month, WEEKDAY_NUMBERS[part], nth))
    if part == "weekend":
        return unit_at("weekend", nth_weekday(year, month, 5, nth))
    first, last, _ = Period.of_month(year, month)
    if part == "day":
        return unit_at("day", last if nth < 0 else first.replace(day=nth))
    first = last - timedelta(6) if nth < 0 else first + timedelta(weeks=nth - 1)
    return Reading(unit_at("week", first + timedelta(3)).value, Period(first, first + timedelta(6)), "week")


def _position(match: Match[str], scene: EnScene) -> Reading | None:
    part, nth = match["part"], -1 if match["nth"] in ("last", "final") else whole(match["nth"])
    undecided = unknown(part if part.startswith("week") else "day")
    if match["every"]:
        return undecided._replace(type="SET")
    if match["step"]:
        day = shift(scene.today, "month", STEPS[match["step"]])
        return _part_of_month(part, nth, day.year, day.month) if scene.knows("month") else undecided
    month = month_number(match["month"]) if match["month"] else 12 if nth < 0 else 1

    def in_year(year: int) -> Reading:
        return _part_of_month(part, nth, year, month)

    if words := match["year"] or match["year_alone"]:
        year = year_named(words, scene)
        return in_year(year) if year else undecided
    if nth == 5 and part != "day":  # most years have none
        return undecided
    return choose_year(in_year, scene, match["which"]) or undecided


RULES = (
    EnRule(
        "place in a month",
        [*WEEKDAYS, "week", "weekend", "day"],
        rf"(?:the |(?!last))(?P<nth>{any_of(_PLACES)})"
        rf" (?P<part>{WEEKDAY}|weekend|week|day) (?:of|in) "
        rf"(?:(?:(?P<which>this|last|next) )?(?P<month>{MONTH})(?:(?:{COMMA}| of )(?P<year>{ANY_YEAR}))?"
        rf"|(?P<step>this|last|next) month|(?P<every>each|every|the) month|(?P<year_alone>{ANY_YEAR}))",
        _position,
        {
            "The fair will open on the last Friday of June 2014.": "2014-06-27",
            "They will vote on the first Tuesday in May.": "2011-05-03",
            "It will shut on the 2nd Friday in April.": "2011-04-08",
            "It sank on the second Sunday of last month.": "2011-02-13",
            "It opens on the third Monday of January next year.": "2012-01-16",
            "It will shut on the last day of February 2012.": "2012-02-29",
            "They meet on the first Monday of each month.": "XXXX-XX-XX",
            "Bids are due in the first week of April.": "2011-W14",
            "It will rain on the second weekend in July.": "2011-W27-WE",
            "It ships in the first week of 2015.": "2015-W01",
        },
        ["the first day of the trial"],
        needs=[ANY_NUMBER, *_PLACES],
    ),
)
