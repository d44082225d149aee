"""Temporal modifiers and context terms in English."""

import re
from collections.abc import Iterator, Sequence

from ...events import LONGEST_TERM, Expander
from ...tokens import split_words
from ..pos import CONTENT_POS, pos_of


def _modifier_terms(modifiers: Sequence[str], centuries: Sequence[int]) -> list[str]:
    """Query phrases for modifiers. English has no word for "year" there, so its first digits stand in."""
    return [f'"{modifier} {century}*"' for century in centuries for modifier in modifiers]


def _modifiers(text: str, start: int, _end: int) -> Iterator[str]:
    """The possible modifiers of a year. English puts them before it, where Japanese puts them after."""
    words = split_words(text[:start][-60:])[-LONGEST_TERM:]
    if words and pos_of(words[-1]) not in "N0":
        for size in range(1, len(words) + 1):
            if not re.fullmatch("[A-Za-z]+", words[-size]):
                return
            yield " ".join(words[-size:]).lower()


def _context_terms(text: str) -> Iterator[str]:
    """Sequences that begin and end with a content word. Names tell of a topic, not of time."""
    words = split_words(text)
    for first, word in enumerate(words):
        if len(word) > 2 and word.islower() and pos_of(word) in CONTENT_POS:
            for last in range(first, min(first + LONGEST_TERM, len(words))):
                if not (words[last].islower() and words[last].isalpha()):
                    break
                if pos_of(words[last]) in CONTENT_POS:
                    yield " ".join(words[first : last + 1])


def _held(text: str, year: int, modifiers: Sequence[str], contexts: Sequence[str]) -> tuple[list[str], list[str]]:
    line = f" {' '.join(split_words(text.lower()))} "
    return [term for term in modifiers if f" {term} {year}" in line], [term for term in contexts if f" {term} " in line]


# An archive, unlike the web, has little on the second call's distant years. It has most on the next year,
# which BM25 ranks last in the first call for being common.
EXPANDER = Expander("{}", True, _modifier_terms, _modifiers, _context_terms, _held)
