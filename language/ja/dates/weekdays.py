"""Days of the week. Japanese news dates events by number, so a weekday alone names no day."""

import re
from datetime import timedelta

from ...calendar.occurrences import next_weekday, nth_weekday
from ...calendar.units import Reading, unit_at
from .numerals import whole
from .rules import JaRule
from .scene import JaScene

WEEKDAYS = "月火水木金土日"

_NOTE = rf" ?\((?P<noted>[{WEEKDAYS}])(?:曜日?)?(?:[・、/,]?[祝休]日?)?\)"
_NOTED = re.compile(_NOTE)


def weekday_after(scene: JaScene) -> int | None:
    """The weekday in brackets after the candidate, from 0 for Monday."""
    note = _NOTED.match(scene.text, scene.end, scene.sentence_end)
    return WEEKDAYS.index(note["noted"]) if note else None


def _weekday(match: re.Match[str], scene: JaScene) -> Reading:
    weekday, outer = WEEKDAYS.index(match["weekday"]), scene.outer
    if outer and outer.unit == "day":
        return outer
    if outer and outer.period:
        return unit_at("day", outer.period.first_day + timedelta(weekday))
    if match["coming"] and scene.knows("day") and scene.direction() == "future":
        return unit_at("day", next_weekday(scene.today, weekday))
    return Reading(f"XXXX-WXX-{weekday + 1}", unit="weekday")


def _nth_weekday(match: re.Match[str], scene: JaScene) -> Reading:
    month = scene.outer and scene.outer.period
    if month is None:
        return Reading("XXXX-XX-XX", unit="day")
    nth, first = whole(match["nth"]) if match["nth"] else -1, month.first_day
    return unit_at("day", nth_weekday(first.year, first.month, WEEKDAYS.index(match["weekday"]), nth))


RULES = (
    JaRule(
        "place in a month",
        "",
        rf"(?:第(?P<nth>[1-5一二三四五])|最終|最後の)(?P<weekday>[{WEEKDAYS}])曜日?",
        _nth_weekday,
        {"来月の第2土曜日に開く。": "2011-04-09", "2012年6月の最終金曜": "2012-06-29"},
        narrows=("month",),
    ),
    JaRule(
        "weekday",
        WEEKDAYS + "今",
        rf"(?P<coming>今度の)?(?P<weekday>[{WEEKDAYS}])曜日?",
        _weekday,
        {"来週の金曜日": "2011-03-18", "今度の日曜に開く。": "2011-03-13", "月曜日は休む。": "XXXX-WXX-1"},
        narrows=("week", "day"),
    ),
    JaRule(
        "weekday in brackets",
        "",
        _NOTE,
        lambda _, scene: scene.outer,
        {"3月21日（月・祝）": "2011-03-21", "4月5日(月)の総会": "2010-04-05"},
        narrows=("day",),
    ),
)
