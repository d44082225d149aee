"""Decades and centuries."""

from datetime import date
from re import Match

from ....core.records import Period
from ...calendar.occurrences import nearest_year
from ...calendar.units import Reading, unit_at
from .numerals import ORDINAL, whole
from .rules import GAP, TENS, EnRule, any_of
from .scene import EnScene

_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()
_OWNERS = frozenset("his her their my your our its low high upper lower".split())
_WEATHER = frozenset("temperatures temperature degrees highs lows approval ratings rating aged".split())


def _decade(match: Match[str], scene: EnScene) -> Reading | None:
    year = int(match["year"])
    if year % 100 == 0 and year != 2000:
        return unit_at("century", date(year, 1, 1)) if match[0].startswith("the") or scene.part else None
    return unit_at("decade", date(year, 1, 1))


def _short_decade(match: Match[str], scene: EnScene) -> Reading | None:
    marked = scene.lower[match.start("tens") - 1 : match.start("tens")] == "'"
    vouched = marked or match[0].startswith("the") or scene.previous == "the" or scene.link()
    if not vouched or scene.previous in _OWNERS or scene.mentions(_WEATHER):
        return None
    word = match["tens"]
    tens = _DECADES.index(word) + 2 if word in _DECADES else int(word[0])
    year = nearest_year(tens * 10, scene.today.year, ahead=10 if scene.direction() == "future" else 0)
    return unit_at("decade", date(year, 1, 1))


def _century(match: Match[str], scene: EnScene) -> Reading | None:
    number = whole(match["nth"])
    if scene.following().lower() in ("fox", "bc", "b.c", "bce", "cures") or not 2 <= number <= 30:
        return None
    if number < 5 and not match[0].startswith("the"):
        return None
    return unit_at("century", date((number - 1) * 100, 1, 1))


def _point_in_century(match: Match[str], scene: EnScene) -> Reading | None:
    """The middle or the turn of the century, as the ten years around it."""
    direction, today = scene.direction(), scene.today.year
    if "turn" in match[0]:
        is_near = today % 100 >= 50 or (scene.previous == "by" and scene.tense().firm)
        ahead = "next" in match[0] or (
            is_near and direction != "past" and (direction == "future" or scene.previous == "by")
        )
        year = today // 100 * 100 + 100 * ahead
        if not ahead and today % 100 < 50:  # the last turn, or the one before it
            return Reading(str(year), lean="past")
    elif direction == "future" or (scene.previous == "by" and direction != "past"):
        year = today // 100 * 100 + 50 + 100 * ("next" in match[0])
        if year < today:
            return None
    else:
        return None
    return Reading(str(year), Period(date(year - 5, 1, 1), date(year + 5, 12, 31), "around"))


RULES = (
    EnRule(
        "decade",
        [TENS],
        r"(?:the )?(?<![$£])(?P<year>(?:1\d|2[01])\d0)'?s",
        _decade,
        {"in the late 1970s": "197", "by the 2030s": "203", "a mill from the 1800s": "18"},
    ),
    EnRule(
        "decade without its century",
        [TENS, *_DECADES],
        rf"(?:the )?'?(?P<tens>[2-9]0s|{any_of(_DECADES)})",
        _short_decade,
        {"music of the '80s": "198", "in the early sixties": "196"},
        ["a man in his 60s", "Temperatures are in the 90s."],
    ),
    EnRule(
        "century",
        ["century"],
        rf"(?:the )?(?P<nth>{ORDINAL}){GAP}century",
        _century,
        {"a 19th-century house": "18", "in the twenty-first century": "20"},
        ["20th Century Fox", "He hit his second century."],
    ),
    EnRule(
        "middle or turn of the century",
        ["century", "midcentury"],
        rf"midcentury|mid{GAP}century|the (?:middle|turn) of (?:the next|the|this) century",
        _point_in_century,
        {"Emissions must halve by mid-century.": "2050", "It was built at the turn of the century.": "2000"},
        ["She collected mid-century chairs.", "By mid-century, the circus was tame."],
    ),
)
