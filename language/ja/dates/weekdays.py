"""Days of the week. Japanese news dates events by number, so a weekday alone names no day."""

import re
from datetime import timedelta

from ...calendar.units import Reading, unit_at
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
        return unit_at("day", scene.today + timedelta((weekday - scene.today.weekday() - 1) % 7 + 1))
    return Reading(f"XXXX-WXX-{weekday + 1}", unit="weekday")


RULES = (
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
