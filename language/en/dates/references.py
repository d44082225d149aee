"""Words for the present, past or future as a whole."""

from collections.abc import Callable
from re import Match

from ....core.records import Direction
from ...calendar.units import Reading
from .numerals import COUNT, VAGUE_COUNT
from .relative import UNIT
from .rules import EnRule
from .scene import EnScene
from .tense import is_past_form

_NO_UNIT_NEXT = rf"(?! (?:(?:{COUNT}|{VAGUE_COUNT})\b|(?:fiscal |financial )?{UNIT}\b|weekend))"


def _is_told(scene: EnScene) -> bool:
    """Whether "soon" is a step in a story, as in "they soon found"."""
    return (is_past_form(scene.following()) and scene.previous not in ("be", "is", "are")) or scene.previous in (
        "was",
        "were",
    )


def _reference(direction: Direction) -> Callable[[Match[str], EnScene], Reading | None]:
    reading = Reading(f"{direction.upper()}_REF", lean=direction)

    def read(match: Match[str], scene: EnScene) -> Reading | None:
        opens_remark = match[0] == "now" and not scene.previous and scene.rest(1) == ","
        if match[0] == "soon" and _is_told(scene):
            return None
        return None if opens_remark or scene.in_title(match.start()) else reading

    return read


RULES = (
    EnRule(
        "the present",
        ["now", "currently", "current", "presently", "nowadays", "present", "moment", "days", "time being"],
        r"right now|now|currently|presently|nowadays"
        r"|these days|at present|at the moment|the time being"
        rf"|(?<!then.)current(?! account){_NO_UNIT_NEXT}",
        _reference("present"),
        {"It is now a museum.": "PRESENT_REF", "the current rules": "PRESENT_REF"},
        ["Now, listen.", "the current account deficit"],
    ),
    EnRule(
        "the past",
        ["recently", "recent", "past", "lately"],
        rf"recently|lately|(?:(?<!most\s)recent|the (?:recent )?past){_NO_UNIT_NEXT}",
        _reference("past"),
        {"It was recently sold.": "PAST_REF", "It has failed in the past.": "PAST_REF"},
        ["They walked past."],
    ),
    EnRule(
        "the future",
        ["future", "soon", "someday", "near term", "short term", "long term", "later date", "later time"],
        r"(?:the (?:near |foreseeable |distant |immediate )?|(?<=in\s))future|someday|a later (?:date|time)"
        r"|the (?:near|short|long) term"
        r"|(?<!as\s)soon(?! after| as)|as soon as possible",
        _reference("future"),
        {"It may grow in the near future.": "FUTURE_REF", "It will open soon.": "FUTURE_REF"},
        ["oil futures", "He left soon after.", "They soon found it."],
    ),
)
