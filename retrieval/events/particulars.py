"""What tells two events apart, however alike their sentences: a name, the thing meant, or the opposite act."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from ...index.analyzer import analyzer
from .candidates import QUERY, YEAR, Candidate
from .clauses import CONTENT_PARTS, part_of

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
NEARBY = 6
"""Tokens from the query or the date, within which a name is part of the event."""


@lru_cache(maxsize=200_000)
def content_stem(token: str) -> str | None:
    """None for the query, dates and function words, which all of a year's reports share."""
    if part_of(token) not in CONTENT_PARTS + "0" or token.lower() in EMPTY_WORDS:
        return None
    return "".join(analyzer().analyze(token)) or None


@cache
def _acts() -> dict[str, int]:
    """Opposite acts have opposite numbers."""
    sides = (
        (sign * n, words) for n, pair in enumerate(OPPOSITES, 1) for sign, words in zip((1, -1), pair, strict=True)
    )
    return {stem: act for act, words in sides for stem in analyzer().analyze(words)}


class Particulars(NamedTuple):
    stems: set[str | None]
    names: set[str | None]
    heads: set[str | None]
    """The nouns that the query describes: "village" in "Olympic village"."""
    acts: set[int]

    @classmethod
    def of(cls, report: Candidate) -> Self:
        tokens = report.tokens
        marks = [at for at, token in enumerate(tokens) if token in (QUERY, YEAR)]
        near = {at for mark in marks for at in range(max(mark - NEARBY, 0), min(mark + NEARBY + 1, len(tokens)))}
        # A name that opens the sentence may be any word, and one beside a verb of saying is the speaker.
        names = {tokens[at] for at in near if at and part_of(tokens[at]) == "N" and not _speaks(tokens, at)}
        heads = {word for before, word in pairwise(tokens) if before == QUERY and part_of(word) == "n"}
        acts = {_acts().get(content_stem(tokens[at]) or "", 0) for at in near}
        stems = (set(map(content_stem, words)) - {None} for words in (tokens, names, heads))
        return cls(next(stems), next(stems), next(stems), acts - {0})

    def rule_out(self, other: Self) -> bool:
        for own, theirs in ((self.names, other.names), (self.heads, other.heads)):
            if own and theirs and own.isdisjoint(other.stems) and theirs.isdisjoint(self.stems):
                return True
        return self.acts.isdisjoint(other.acts) and any(-act in other.acts for act in self.acts)


def _speaks(tokens: list[str], at: int) -> bool:
    return "S" in map(part_of, tokens[max(at - 2, 0) : at + 3])
