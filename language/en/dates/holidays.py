"""Feasts and public holidays. Those that differ between countries are the American ones."""

from collections.abc import Callable
from datetime import date, timedelta
from re import Match

from ...calendar.occurrences import nth_weekday
from ...calendar.units import Reading, unit_at
from .rules import EnRule, any_of
from .scene import EnScene
from .setting import CANADA, is_set_in
from .yearless import QUALIFIER, choose_year
from .years import ANY_YEAR, year_named

DayInYear = Callable[[int], date]


def _fixed(month: int, day: int) -> DayInYear:
    return lambda year: date(year, month, day)


def _movable(weekday: int, month: int, nth: int) -> DayInYear:
    return lambda year: nth_weekday(year, month, weekday, nth)


def _easter(year: int) -> date:
    """Western Easter: the Sunday after the paschal full moon of the Gregorian tables."""
    golden, century = year % 19, year // 100
    moon = (19 * golden + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    moon -= moon == 29 or (moon == 28 and golden > 10)
    full_moon = date(year, 3, 21) + timedelta(moon)
    return full_moon + timedelta(7 - full_moon.isoweekday() % 7)


HOLIDAYS: dict[str, DayInYear] = {
    "new year's day": _fixed(1, 1),
    "new year's eve": _fixed(12, 31),
    "valentine's day": _fixed(2, 14),
    "patrick's day": _fixed(3, 17),
    "good friday": lambda year: _easter(year) - timedelta(2),
    "easter": _easter,
    "easter sunday": _easter,
    "easter monday": lambda year: _easter(year) + timedelta(1),
    "memorial day": _movable(0, 5, -1),
    "labor day": _movable(0, 9, 1),
    "michaelmas": _fixed(9, 29),
    "halloween": _fixed(10, 31),
    "veterans day": _fixed(11, 11),
    "thanksgiving": _movable(3, 11, 4),
    "thanksgiving day": _movable(3, 11, 4),
    "christmas": _fixed(12, 25),
    "christmas eve": _fixed(12, 24),
    "christmas day": _fixed(12, 25),
    "boxing day": _fixed(12, 26),
}
_BEFORE_HOLIDAYS = frozenset("on by before after until till since at for through around over from".split())


def _holiday(match: Match[str], scene: EnScene) -> Reading | None:
    day_in = HOLIDAYS[" ".join(match["name"].split())]
    if not scene.is_capitalized(match.start("name")):
        return None
    if match["name"].startswith("thanksgiving") and is_set_in(CANADA, scene):
        return Reading("XXXX-XX-XX")
    if match["year"]:
        year = year_named(match["year"], scene)
        return unit_at("day", day_in(year)) if year else Reading("XXXX-XX-XX")
    if scene.previous == "for" and scene.direction() != "future" and not match["which"]:  # "dressed up for Halloween"
        return Reading("XXXX-XX-XX")
    if not (match["which"] or scene.previous in _BEFORE_HOLIDAYS) or scene.following().istitle():
        return None
    if scene.before[-2:] == ["war", "on"] or scene.following() in ("trees", "gifts", "presents", "cards"):
        return None
    return choose_year(lambda year: unit_at("day", day_in(year)), scene, match["which"]) or Reading("XXXX-XX-XX")


RULES = (
    EnRule(
        "holiday",
        "year valentine patrick friday easter memorial labor michaelmas halloween veterans thanksgiving "
        "christmas boxing".split(),
        rf"(?:(?P<which>{QUALIFIER}) )?(?:st\.? )?(?P<name>{any_of(HOLIDAYS)})"
        rf"(?:,? (?:of |in )?(?P<year>{ANY_YEAR}))?",
        _holiday,
        {
            "The troops will be home by Christmas.": "2011-12-25",
            "It closed last Thanksgiving.": "2010-11-25",
            "It will reopen at Easter.": "2011-04-24",
            "on Good Friday 1998": "1998-04-10",
        },
        ["a Christmas tree", "on Easter Island", "the Good Friday Agreement"],
        needs=[name.replace("'", " ").split()[0] for name in HOLIDAYS],
    ),
)
