"""What the page shows about a date: that it stands in a table, or that its writer follows another country's usage."""

import re
from functools import cache

from .scene import EnScene

LEAD = 400
"""Characters at the head of an article that say where it is set."""

SOUTH = frozenset(
    """australia australian sydney melbourne canberra brisbane adelaide queensland tasmania zealand auckland
    christchurch johannesburg pretoria durban zimbabwe argentina argentine buenos chile chilean uruguay paraguay
    brazil brazilian paulo antarctic antarctica austral hemisphere""".split()
)
CANADA = frozenset("canada canadian toronto ottawa montreal vancouver ontario quebec alberta".split())

_FIGURE_NEXT = re.compile(r" {1,30}(?:\d|--)")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
# Each pair of patterns shows the day first, then the month first. The first pair that tells them apart decides.
_ORDER_SIGNS = (
    (r"\b(?:1[3-9]|2\d|3[01])[-/][01]?\d[-/]\d\d", r"(?<![\d/-])[01]?\d[-/](?:1[3-9]|2\d|3[01])[-/]\d\d"),
    (rf"\b[0-3]?\d(?:st|nd|rd|th)? {_MONTH}\b(?!\.? \d\d?\b)", rf"\b{_MONTH}\.? [0-3]?\d(?:st|nd|rd|th)?\b"),
    (
        r"£|\b(?:organis|recognis|programme|centre|colour|labour|favour|neighbour|defence|theatre)",
        r"\b(?:center|color|labor\b|favor|neighbor|defense|theater)",
    ),
)


def is_set_in(places: frozenset[str], scene: EnScene) -> bool:
    """Whether the candidate's sentence, or the head of its article, names one of these places."""
    return scene.mentions(places) or not places.isdisjoint(scene.bare[:LEAD].split())


def in_table(scene: EnScene) -> bool:
    """Whether the candidate stands among bare figures, as a delivery month does among prices."""
    if not (_is_figure(scene.previous) or _FIGURE_NEXT.match(scene.lower, scene.end, scene.sentence_end)):
        return False
    cells = scene.before + scene.rest().split()
    words = scene.text[max(scene.sentence_start, scene.start - 36) : min(scene.end + 36, scene.sentence_end)].split()
    return sum(map(_is_figure, cells)) >= max(3, sum(word.isalpha() and word.islower() for word in words) + 2)


def _is_figure(word: str) -> bool:
    return word[-1:].isdigit() or word.startswith("--")


@cache
def _order_signs() -> list[list[re.Pattern[str]]]:
    return [[re.compile(sign) for sign in pair] for pair in _ORDER_SIGNS]


def writes_day_first(scene: EnScene) -> bool | None:
    """The order of an article's dates in digits, by its other dates or else its spelling. None if nothing shows it."""
    if not scene.day_first:
        counts = ([len(sign.findall(scene.lower)) for sign in pair] for pair in _order_signs())
        scene.day_first = (next((day > month for day, month in counts if min(day, month) * 2 < max(day, month)), None),)
    return scene.day_first[0]
