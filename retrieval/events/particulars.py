"""What tells two events apart, however alike their sentences: a name, the thing meant, or the opposite act."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple, Self

from ...language.en.parts import CONTENT_PARTS, part_of
from ...language.en.stems import stem
from .candidates import Candidate

EMPTY_WORDS = frozenset(
    """new also more other now just many much very about all first one year time people not never be been being
    due set going expected scheduled planned likely still back up out""".split()
)
OPPOSITES = [
    ("open reopen", "close shut"),
    ("begin began start launch", "end finish retire"),
    ("rise rose risen grow grew increase raise", "fall fell fallen drop shrink decline cut lower"),
    ("win won", "lose lost"),
    ("buy bought acquire", "sell sold"),
    ("build built", "demolish"),
    ("born", "die died"),
    ("join", "leave left quit"),
]
DENIALS = frozenset(("not", "never", "won't", "won’t"))
NEARBY = 6
"""Tokens from the query or the date, within which a name is part of the event."""

_SUBJECT = re.compile(r"d?(N{1,3})(?:Q|[VDst])")


@lru_cache(maxsize=200_000)
def content_stem(token: str) -> str | None:
    """None for the query, dates and function words, which all of a year's reports share."""
    if part_of(token) not in CONTENT_PARTS + "0" or token.lower() in EMPTY_WORDS:
        return None
    return stem(token) or None


@cache
def _acts() -> dict[str, int]:
    """Opposite acts have opposite numbers."""
    sides = (
        (sign * n, words) for n, pair in enumerate(OPPOSITES, 1) for sign, words in zip((1, -1), pair, strict=True)
    )
    return {stem(word): act for act, words in sides for word in words.split()}


class Particulars(NamedTuple):
    stems: set[str]
    subjects: set[str]
    """The names that open the sentence."""
    names: set[str]
    numbers: set[str]
    """Those that are part of a name, as in "Apollo 11"."""
    heads: set[str]
    """The nouns that the query describes: "village" in "Olympic village"."""
    acts: set[int]
    denied: bool

    @classmethod
    def of(cls, report: Candidate) -> Self:
        tokens = report.tokens
        parts = "".join(map(part_of, tokens))
        marks = [at for at, part in enumerate(parts) if part in "QY"]
        near = {at for mark in marks for at in range(max(mark - NEARBY, 0), min(mark + NEARBY + 1, len(tokens)))}
        opening = _SUBJECT.match(parts)

        def stems(positions: Iterable[int]) -> set[str]:
            return set(filter(None, (content_stem(tokens[at]) for at in positions)))

        return cls(
            stems(range(len(tokens))),
            # Any word has a capital here, but "Officials" and "Engineers" are plural.
            stems(at for at in range(*opening.span(1)) if not tokens[at].endswith("s")) if opening else set(),
            stems(at for at in near if at and parts[at] == "N" and "S" not in parts[max(at - 2, 0) : at + 3]),
            stems(
                at for at in range(1, len(tokens)) if parts[at] == "0" and parts[at - 1] in "NQ" and len(tokens[at]) < 4
            ),
            stems(at for at in near if at and parts[at - 1 : at + 1] == "Qn"),
            {_acts()[word] for word in stems(near) if word in _acts()},
            any(tokens[at] in DENIALS for at in near) and "until" not in tokens,
        )

    def rule_out(self, other: Self) -> bool:
        for own, theirs in zip(self[1:5], other[1:5], strict=True):
            if own and theirs and own.isdisjoint(other.stems) and theirs.isdisjoint(self.stems):
                return True
        # Two long sentences can owe all their likeness to one word beside the query.
        is_thin = len(self.stems & other.stems) < min(len(self.stems), len(other.stems), 16) / 5
        opposed = self.acts.isdisjoint(other.acts) and any(-act in other.acts for act in self.acts)
        return is_thin or opposed or self.denied != other.denied
