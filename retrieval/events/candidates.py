"""Candidates ⟨s, q, y⟩ (section 2.3): a sentence that matches the query, once for each year that it names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...language.tokens import split_words
from ...records import Period, Span, TimeExpression
from ..matching import highlights
from ..query import Query

QUERY, YEAR, NUMBER = "[QUERY]", "[YEAR]", "[NUM]"
OTHER_YEAR = "[OTHER]"
"""A date in another year. The paper's patterns call it a number."""

_MARKS = {"\ue010": QUERY, "\ue011": YEAR, "\ue012": OTHER_YEAR}
_MARK_OF = {name: f" {mark} " for mark, name in _MARKS.items()}


class YearMention(NamedTuple):
    """A date in a sentence that falls in one year. Offsets count from the sentence's start."""

    start: int
    end: int
    year: int
    period: Period
    is_ahead: bool

    def is_written_in(self, sentence: str) -> bool:
        """Whether the year is written out, as the paper requires."""
        return str(self.year) in sentence[self.start : self.end]


class Candidate(NamedTuple):
    sentence: str
    title: str
    topic: str
    year: int
    mention: YearMention
    """Of the sentence's dates in that year, the one nearest the query."""
    tokens: list[str]
    """The sentence, with QUERY, YEAR and OTHER_YEAR in place of those words."""


def year_of(period: Period) -> int | None:
    """The one year that a period belongs to. A decade has none: choosing one would invent a date."""
    first, last, modifier = period
    if first.year == last.year or modifier == "within":
        return last.year
    # A week, winter or fiscal year that straddles New Year goes to the year that has most of it.
    return (first + (last - first) / 2).year if (last - first).days <= 366 else None


def year_mentions(times: Sequence[TimeExpression], offset: int = 0) -> list[YearMention]:
    """`offset` is where the sentence starts. Datelines and copyright years date no event."""
    return [
        YearMention(time.start - offset, time.end - offset, year, time.period, time.is_ahead)
        for time in times
        if time.period and time.role == "content" and (year := year_of(time.period))
    ]


def candidates(
    sentence: str, title: str, topic: str, query: Query, mentions: Sequence[YearMention]
) -> Iterator[Candidate]:
    """One for each distinct year, in the sentence's order."""
    return candidates_at(sentence, title, topic, highlights(query, sentence), mentions)


def candidates_at(
    sentence: str, title: str, topic: str, matches: Sequence[Span], mentions: Sequence[YearMention]
) -> Iterator[Candidate]:
    """As `candidates`, given the places where the query stands."""
    for year in dict.fromkeys(mention.year for mention in mentions):
        own = [mention for mention in mentions if mention.year == year]
        nearest = min(own, key=lambda m: min((abs(m.start - start) for start, _ in matches), default=0))
        marks = [(m.start, m.end, YEAR if m.year == year else OTHER_YEAR) for m in mentions]
        marks += [(start, end, QUERY) for start, end in matches]
        yield Candidate(sentence, title, topic, year, nearest, _tokens(sentence, marks))


def _tokens(sentence: str, marks: list[tuple[int, int, str]]) -> list[str]:
    pieces, at = [], 0
    for start, end, name in sorted(marks):
        pieces += [sentence[at:start], _MARK_OF[name]]
        at = max(at, end)
    return [_MARKS.get(token, token) for token in split_words("".join(pieces) + sentence[at:])]
