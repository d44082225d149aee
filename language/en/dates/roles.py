"""Dates that belong to the page and not to the story: datelines, time stamps and copyright years."""

import re
from functools import cache

from ....core.records import Role
from .scene import EnScene

LONGEST_PLACE = 48
"""Characters that can stand before the date in a dateline."""

_STAMPS = frozenset("published updated posted modified filed edited revised amended".split())
_COPYRIGHTS = frozenset(["copyright", "©", "(c)", "copr."])


@cache
def _place() -> re.Pattern[str]:
    return re.compile(r"\s*(?:[A-Z][\w.'/-]*+\s*+){1,4}(?:,\s*+(?:[A-Z][\w.'-]*+\s*+){1,3})?[,(]\s*")


@cache
def _closing() -> re.Pattern[str]:
    return re.compile(r"[.)]?\s*(?:\([\w /.-]{2,24}\)|/\w+|[-~:_](?!\s?\d)|$)")


@cache
def _photo_credit() -> re.Pattern[str]:
    return re.compile(r"reuters/|ap photo|getty images|file photo|/afp|afp/|photo by")


@cache
def _caption_label() -> re.Pattern[str]:
    return re.compile(r"\b(?:hide caption|(?:photos?|pictures?|gallery|caption):)")


@cache
def _photo() -> re.Pattern[str]:
    return re.compile(r",?\s+(?:[a-z-]+\s+)?(?:photo|photograph|image|picture|frame grab)\b")


@cache
def _signing() -> re.Pattern[str]:
    """What stands before the date under a letter or a notice: a place, a dash, or "Dated this"."""
    return re.compile(r"(?:^\W*|[A-Z][\w.'-]*\s*[,-]\s*|[—–]\s*|\b(?:[Dd]ated|hands?,?)\s+(?:on\s+)?)$")


def is_dateline(scene: EnScene) -> bool:
    """Whether the candidate follows a place that opens the sentence, and is closed by a dash or an agency."""
    if scene.start - scene.sentence_start > LONGEST_PLACE or scene.previous[-1:] not in (",", "("):
        return False
    opened = _place().fullmatch(scene.text, scene.sentence_start, scene.start)
    return bool(opened and _closing().match(scene.rest()))


def is_caption(scene: EnScene) -> bool:
    """Whether the sentence is labelled as a photograph's. Galleries go on growing after their page is published."""
    words = scene.lower[max(scene.sentence_start, scene.start - 300) : min(scene.end + 16, scene.sentence_end)]
    return ("caption" in words or ":" in words) and _caption_label().search(words) is not None


def shows_photo(scene: EnScene) -> bool:
    """Whether the candidate dates a picture, as in "In this June 3 file photo"."""
    pointed_at = scene.previous == "this" or scene.lower.startswith("this", scene.start)
    return pointed_at and _photo().match(scene.lower, scene.end, scene.sentence_end) is not None


def is_signature(scene: EnScene) -> bool:
    """Whether a full date only says when a letter or notice was written. Nobody dates one years ahead."""
    if scene.direction() == "future" and scene.tense().firm and not scene.tense().tentative:
        return False
    before = scene.text[max(scene.sentence_start, scene.start - 30) : scene.start]
    return _signing().search(before) is not None and not scene.following()[:1].islower()


def role_of(scene: EnScene, unit: str) -> Role:
    if unit == "year":
        marked = not _COPYRIGHTS.isdisjoint(scene.before[-2:]) or scene.previous.endswith("©")
        return "copyright" if marked and scene.previous not in ("in", "until", "by") else "content"
    if unit == "day" and scene.lower[scene.end - 1].isdigit():
        return "dateline" if is_dateline(scene) or _is_stamp(scene) or shows_photo(scene) else "content"
    return "content"


def _is_stamp(scene: EnScene) -> bool:
    """A date under "Updated", alone at the head of the text, or in a photograph's credit."""
    words = [word.strip(":(|") for word in scene.before[-4:] if word not in ("on", "at", ":")]
    if words and words[-1] in _STAMPS:
        at = scene.lower.rfind(words[-1], 0, scene.start)
        return scene.is_capitalized(at) or words[-2:-1] in (["last"], ["first"], ["originally"])
    if scene.previous.startswith("(@") or scene.before[-4:-2] == ["article", "was"]:
        return True  # an embedded post, or a note of correction
    if not words:
        return scene.start < 200 and not scene.headline and not scene.rest().strip(" .")
    dated = scene.lower[scene.end - 4 : scene.end].isdigit()
    return dated and _photo_credit().search(scene.lower, scene.end, scene.end + 50) is not None
