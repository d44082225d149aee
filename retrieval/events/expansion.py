"""Query expansion (sections 2.1 and 3.1): year expressions, temporal modifiers and context terms."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, Self

from ...core.errors import UsageError
from ...language.events import grammar
from ...language.registry import model_file
from ..query.syntax import parse, word_count

Side = Literal["future", "past"]
SIDES: tuple[Side, ...] = ("past", "future")
TermKind = Literal["TM", "CT"]
KINDS: tuple[TermKind, ...] = ("TM", "CT")

CONSECUTIVE_YEARS = 11
ROUND_YEARS = 4
TERMS_FILE = "expansion.json"
PER_CALL = {"TM": 5, "CT": 10}


@dataclass(frozen=True)
class ExpansionTerm:
    kind: TermKind
    side: Side
    call: int
    """1, or 2 for the terms that a dynamic search changes to."""
    term: str
    ratio: float | None
    """SF(side) / SF(all). The paper does not give its own."""
    sentences: int | None
    all_sentences: int | None
    language: str


@cache
def shipped_terms(language: str) -> tuple[ExpansionTerm, ...]:
    uncounted = dict.fromkeys(("ratio", "sentences", "all_sentences"))
    rows = json.loads(model_file(language, TERMS_FILE).read_bytes())
    return tuple(ExpansionTerm(**uncounted | row | {"language": language}) for row in rows)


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


class Vocabulary(NamedTuple):
    """What a query is expanded with in one language, when the year is `now`."""

    language: str
    now: int
    terms: Sequence[ExpansionTerm]

    def alternatives(self, kind: str, side: Side, call: int) -> list[str]:
        """The set K of equation 1, most useful first."""
        language, now, terms = self
        expander = grammar(language).expander
        if kind == "YE":
            if side == "past":
                raise UsageError("Year expressions (YE) serve only a search of the future. Add --future.")
            years = [now + 1] * (call == 2 and expander.repeats_next_year) + year_expressions(now, call)
            return [expander.year_term.format(year) for year in years]
        chosen = [t.term for t in terms if (t.language, t.kind, t.side, t.call) == (language, kind, side, call)]
        if kind == "CT":
            return [f'"{term}"' if " " in term else term for term in chosen]
        centuries = (now // 100, now // 100 - 1) if side == "past" else ((now + 1) // 100, (now + 30) // 100)
        return expander.modifier_terms(chosen, list(dict.fromkeys(centuries)))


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
        max(spare, key=lambda group: (not group[0].lstrip('"')[0].isdigit(), words(group))).pop()
    # Spelt out again, a topic with an open quote or bracket cannot swallow what follows it.
    return " AND ".join([str(parse(topic)), *(f"({' OR '.join(group)})" for group in kept)])
