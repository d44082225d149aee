"""Query expansion (sections 2.1 and 3.1): year expressions, temporal modifiers and context terms."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, Self

from ...errors import UsageError
from ...language.en.shipped import EXPANSION_TERMS
from ..query import parse, word_count

Side = Literal["future", "past"]
SIDES: tuple[Side, ...] = ("past", "future")
TermKind = Literal["TM", "CT"]
KINDS: tuple[TermKind, ...] = ("TM", "CT")

CONSECUTIVE_YEARS = 11
ROUND_YEARS = 4
PER_CALL = {"TM": 5, "CT": 10}


@dataclass(frozen=True)
class ExpansionTerm:
    kind: TermKind
    side: Side
    call: int
    """1, or 2 for the terms that a dynamic search changes to."""
    term: str
    ratio: float
    """SF(side) / SF(all)."""
    sentences: int
    all_sentences: int


@cache
def shipped_terms() -> tuple[ExpansionTerm, ...]:
    return tuple(ExpansionTerm(**row) for row in json.loads(EXPANSION_TERMS.read_bytes()))


class Expansion(NamedTuple):
    """In the paper's notation, `[YE]*CT` joins years and context terms, and changes the years for the second call."""

    kinds: tuple[str, ...]
    changed: frozenset[str]

    @classmethod
    def parse(cls, notation: str) -> Self:
        parts = re.split(r"[*+,]", notation.upper().replace(" ", ""))
        kinds = tuple(part.strip("[]") for part in parts)
        if not set(kinds) <= {"YE", "TM", "CT"} or len(set(kinds)) < len(kinds):
            raise UsageError(f'"{notation}" is not an expansion. Join YE, TM or CT with *, as in "[YE]*CT".')
        return cls(kinds, frozenset(kind for kind, part in zip(kinds, parts, strict=True) if part != kind))


BEST: dict[Side, Expansion] = {"future": Expansion.parse("[YE]*CT"), "past": Expansion.parse("TM*[CT]")}
"""Section 3.3. A static search ignores the brackets."""


def year_expressions(now: int, call: int) -> list[int]:
    """Table 1, counted from the year `now` instead of 2009."""
    run = range(now + 1, now + 1 + CONSECUTIVE_YEARS)
    fives = [(run[-1] // 5 + i + 1) * 5 for i in range(ROUND_YEARS)]
    if call == 2:
        return [year for year in range(run[-1] + 1, fives[-1]) if year % 5]
    half_century = (fives[-1] // 50 + 1) * 50
    return [*run, *fives, half_century, (half_century // 100 + 1) * 100]


def alternatives(kind: str, side: Side, call: int, now: int, terms: Sequence[ExpansionTerm]) -> list[str]:
    """The set K of equation 1, most useful first."""
    if kind == "YE":
        if side == "past":
            raise UsageError("Year expressions (YE) serve only a search of the future. Add --future.")
        # An archive, unlike the web, has little on the second call's distant years. It has most on the
        # next year, which BM25 ranks last in the first call for being common.
        return [str(year) for year in [now + 1] * (call == 2) + year_expressions(now, call)]
    chosen = [term.term for term in terms if (term.kind, term.side, term.call) == (kind, side, call)]
    if kind == "CT":
        return [f'"{term}"' if " " in term else term for term in chosen]
    # The paper's modifiers include the word for "year". English has none, so a year's first digits stand in.
    centuries = (now // 100, now // 100 - 1) if side == "past" else ((now + 1) // 100, (now + 30) // 100)
    return [f'"{term} {century}*"' for century in dict.fromkeys(centuries) for term in chosen]


def expanded(topic: str, groups: Sequence[Sequence[str]], most_words: int) -> str:
    """Equations 1 and 2: q AND (k1 OR k2 ...) AND (k'1 OR ...), within the word limit.

    Terms are dropped from the end of the longest group, but years only when nothing else can go.
    """
    kept = [list(group) for group in groups if group]
    room = most_words - word_count(parse(topic))

    def words(group: Sequence[str]) -> int:
        return sum(len(term.split()) for term in group)

    while sum(map(words, kept)) > room:
        spare = [group for group in kept if len(group) > 1]
        if not spare:
            raise UsageError(f'"{topic}" leaves no room for expansion in the search API\'s {most_words} words.')
        max(spare, key=lambda group: (not group[0].isdigit(), words(group))).pop()
    # Spelt out again, a topic with an open quote or bracket cannot swallow what follows it.
    return " AND ".join([str(parse(topic)), *(f"({' OR '.join(group)})" for group in kept)])
