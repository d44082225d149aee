"""Times of day, and their union with a day written beside them."""

from re import Match

from ...calendar.units import Reading
from .numerals import whole
from .rules import DIGIT_GROUPS, FOUR_DIGITS, GLUED_HOUR, EnRule, any_of
from .scene import EnScene

_ZONES = [
    *(f"{region}{season}t" for region in "ecmp" for season in ("", "s", "d")),
    *"gmt utc bst cest cet aest jst eastern".split(),
    *(f"{place} time" for place in ("local", "eastern", "pacific")),
]
_ZONE = any_of(_ZONES)
_ZONE_LAST = rf"(?: \(?{_ZONE}\b\)?)?"
_JOINERS = frozenset(["", ",", "on", "at", ", at", ", on", "at about", "at around", "around", "by"])
CLOCK = "clock"
"""The unit of a time of day that has no day beside it."""


def _at(hour: int, minute: int, scene: EnScene) -> Reading | None:
    """A time of day on the day last named, or today. That is enough for a value, but too unsure for a period."""
    if hour > 24 or minute > 59:
        return None
    day = scene.anchor_day("day") or scene.from_today("day", 0).value
    return Reading(f"{day}T{hour:02}:{minute:02}", unit=CLOCK, type="TIME")


def _twelve_hour(match: Match[str], scene: EnScene) -> Reading | None:
    hour = whole(match["hour"])
    if not 1 <= hour <= 12:
        return None
    later = match["half"].startswith("p") or match["half"].endswith(("noon", "evening", "night"))
    return _at(hour % 12 + 12 * later, int(match["minute"] or 0), scene)


def _twenty_four_hour(match: Match[str], scene: EnScene) -> Reading | None:
    return _at(int(match["hour"]), int(match["minute"]), scene)


def _noon_or_midnight(match: Match[str], scene: EnScene) -> Reading | None:
    if scene.in_title(match.start()) or scene.previous in ("the", "a", "high"):
        return None
    return _at(24 if match["word"] == "midnight" else 12, 0, scene)


def joined(first: Reading, between: str, second: Reading) -> Reading | None:
    """One reading for "9 a.m. Monday" or "Monday at 9 a.m.", or None if these are no such pair."""
    clock, day = (first, second) if first.unit == CLOCK else (second, first)
    if clock.unit != CLOCK or day.unit != "day" or " ".join(between.split()) not in _JOINERS:
        return None
    return day._replace(value=day.value[:10] + clock.value[10:], type="TIME")


RULES = (
    EnRule(
        "time of day",
        [GLUED_HOUR, DIGIT_GROUPS, "a m", "p m", "a  m", "p  m", "am", "pm", "clock"],
        r"(?<![\d$£][.,:])(?P<hour>\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
        r"(?:[:.](?P<minute>\d\d)(?::\d\d)?)? ?(?P<half>(?:a|p)\. ?m\b\.?|(?<!one\s)am|pm"
        rf"|o'clock (?:in the|at) (?:morning|afternoon|evening|night)){_ZONE_LAST}",
        _twelve_hour,
        {
            "Polls shut at 7:30 p.m. EST.": "2011-03-09T19:30",
            "It will open at 9am on Friday.": "2011-03-11T09:00",
            "It fell on Monday at 4 p.m.": "2011-03-07T16:00",
        },
        ["I for one am glad."],
    ),
    EnRule(
        "time on the 24-hour clock",
        [DIGIT_GROUPS, FOUR_DIGITS],
        rf"(?<!:)(?P<hour>\d\d?)[:.]?(?P<minute>\d\d)(?::\d\d)? (?:(?:hrs )?{_ZONE}|hrs)",
        _twenty_four_hour,
        {"It landed at 1430 GMT yesterday.": "2011-03-08T14:30", "at 06:05 UTC": "2011-03-09T06:05"},
        ["John 3:16", "a time of 2:05"],
        needs=["hrs", *(zone.split()[0] for zone in _ZONES)],
    ),
    EnRule(
        "noon or midnight",
        ["noon", "midday", "midnight"],
        rf"(?:12 )?(?P<word>noon|midday|midnight){_ZONE_LAST}",
        _noon_or_midnight,
        {"The offer expires at midnight Friday.": "2011-03-11T24:00"},
        ["burning the midnight oil"],
    ),
)
