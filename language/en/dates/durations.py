"""Lengths of time, and the days they span when they start or end at publication."""

import re
from re import Match

from ...calendar.lengths import duration
from ...calendar.units import Reading
from .numerals import COUNT, VAGUE_COUNT, amount
from .relative import ROUGHLY, UNIT
from .rules import GAP, EnRule, any_of
from .scene import EnScene
from .units import UNIT_WORDS
from .verbs import FUTURE_AUXILIARIES, MODALS

_ADJECTIVES = "more full straight consecutive successive additional long short business working trading fiscal"
_BETWEEN = rf"(?:{any_of(_ADJECTIVES.split())} )?"
_LENGTH = (
    rf"(?:(?:{COUNT}(?: to | or | ?- ?)(?!an? |one ))??"
    rf"(?P<count>{COUNT}){GAP}|(?P<vague>{VAGUE_COUNT}){GAP})?"
    rf"{_BETWEEN}(?P<unit>{UNIT})(?P<half> and a half)?"
)
_PLURALS = [word for word in UNIT_WORDS if word.endswith("s")]
_BEFORE_BARE_UNITS = frozenset("for in within take takes took taken spent after over of last lasted".split())
_RATE_WORDS = frozenset("once twice times barrels tonnes dlrs dollars hours days million billion mln".split())


def _count(match: Match[str]) -> float | None:
    if match["count"]:
        return amount(match["count"]) + (0.5 if match["half"] else 0)
    return None if match["vague"] or match["unit"].endswith("s") else 1


def _adjacent_length(match: Match[str], scene: EnScene) -> Reading | None:
    count, unit = _count(match), UNIT_WORDS[match["unit"]]
    if match["unit"] in ("second", "minute", "night") and not match["count"]:
        return None
    sign = 1 if match["way"] in ("next", "coming", "upcoming") else -1
    elsewhere = scene.following() == "of" or scene.previous in ("his", "her", "their", "its")
    is_verb = scene.previous == "to" or scene.previous in MODALS or scene.previous in FUTURE_AUXILIARIES
    if match[0].startswith("last") and (count == 1 or is_verb):
        return None
    if elsewhere or (match["way"] == "next" and _is_narrative(scene)):
        return duration(count, unit)
    return scene.reaching(count, unit, sign)


def _is_narrative(scene: EnScene) -> bool:
    """Whether "the next ten years" are counted from a time in a story."""
    direction, firm = scene.direction(), scene.tense().firm
    if direction != "past":
        return False
    anchor = scene.anchor_day("year")
    opens_sentence = scene.start - scene.sentence_start < 12
    long_ago = anchor is not None and anchor.year < scene.today.year - 1
    return firm or opens_sentence or long_ago or "spent" in scene.before


def _length(match: Match[str], scene: EnScene) -> Reading | None:
    if match[0] == "one day" and scene.direction() == "future" and scene.previous not in _BEFORE_BARE_UNITS:
        return Reading("FUTURE_REF", lean="future")
    if not _is_length(match, scene):
        return None
    count, unit = _count(match), UNIT_WORDS[match["unit"]]
    within = scene.previous == "within" and scene.following() not in ("of", "after", "from")
    if within and scene.direction() == "future":
        return scene.reaching(count, unit, 1)
    return duration(count, unit)


def _is_length(match: Match[str], scene: EnScene) -> bool:
    word, count = match["unit"], match["count"]
    if not count and not match["vague"]:
        bare = match.start() == match.start("unit")
        return (
            word.endswith("s")
            and (not bare or scene.previous in _BEFORE_BARE_UNITS or "-" in match[0])
            and word != "quarters"
        )
    if word in ("quarter", "second", "night") and (count or "a")[0].isalpha():
        return False
    if word == "quarters" and count == "three" and len(match[0].split()) <= 2:
        return False
    if count in ("a", "an") and not match["half"]:
        return not (scene.previous in _RATE_WORDS or scene.previous[-1:].isdigit() or _follows_count(scene))
    return True


def _follows_count(scene: EnScene) -> bool:
    """Whether "a week" makes a rate of what comes before it, as in "four flights a week"."""
    return scene.previous.endswith("s") and len(scene.before) > 1 and re.fullmatch(COUNT, scene.before[-2]) is not None


def _units_ahead(match: Match[str], scene: EnScene) -> Reading:
    return scene.reaching(None, UNIT_WORDS[match["unit"]], 1)


RULES = (
    EnRule(
        "the next or past N units",
        UNIT_WORDS,
        rf"(?:the |this )?(?P<way>next|coming|upcoming|last|past|recent) {_LENGTH}(?: or so)?",
        _adjacent_length,
        {
            "It will double over the next decade.": "P10Y",
            "Prices rose in the past three months.": "P3M",
            "in recent weeks": "PXW",
            "in the next few days": "PXD",
        },
        ["at the last minute"],
        needs=["next", "coming", "upcoming", "last", "past", "recent"],
    ),
    EnRule(
        "the units ahead",
        _PLURALS,
        rf"(?:the )?(?P<unit>{UNIT})(?<=s) (?:ahead(?! of)|to come)",
        _units_ahead,
        {"in the months ahead": "PXM", "for years to come": "PXY"},
        needs=["ahead", "come"],
    ),
    EnRule(
        "length of time",
        UNIT_WORDS,
        rf"(?:(?:{ROUGHLY}|the first|the latest|the|another) )?{_LENGTH}\b(?:-long)?(?!{GAP}olds?\b| of age)",
        _length,
        {
            "The strike lasted six weeks.": "P6W",
            "a five-year plan": "P5Y",
            "It took 2 1/2 years.": "P30M",
            "It will one day be a park.": "FUTURE_REF",
            "half an hour": "PT30M",
            "It must be paid within 90 days.": "P90D",
            "It went on for years.": "PXY",
        },
        [
            "a 45-year-old man",
            "She is ten years old.",
            "a quarter of voters",
            "a second term",
            "$5 a day",
            "six trains a day",
        ],
    ),
)
