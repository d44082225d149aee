"""Candidates ⟨s, q, y⟩ (section 2.3): a sentence that matches the query, once for each year that it names."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...core.records import Period, Span, TimeExpression
from ...language.events import grammar
from ...language.marked import OTHER_YEAR, QUERY, YEAR, Mark, Marked


class YearMention(NamedTuple):
    """A date in a sentence that falls in one year. Offsets count from the sentence's start."""

    start: int
    end: int
    year: int
    period: Period
    is_ahead: bool

    def is_written_in(self, sentence: str, language: str) -> bool:
        """Whether the year is written out, as the paper requires."""
        return grammar(language).is_written(sentence[self.start : self.end], self.year)


class Quoted(NamedTuple):
    """A sentence, with its article's title and language."""

    sentence: str
    title: str
    language: str


class Candidate(NamedTuple):
    sentence: str
    title: str
    language: str
    topic: str
    year: int
    mention: YearMention
    """Of the sentence's dates in that year, the one nearest the query."""
    marks: list[Mark]
    """Where the query and the dates stand, in order."""


class Batch(NamedTuple):
    """Candidates of one language, with their words."""

    language: str
    positions: list[int]
    """Where they stood among those of all languages."""
    candidates: list[Candidate]
    marked: Marked
    archive: Path | None
    """The folder whose cache keeps their parses, if a filter asks for any."""

    def take(self, rows: Sequence[int]) -> "Batch":
        marked = self.marked.take(np.array(rows, np.int64))
        positions, own = [self.positions[i] for i in rows], [self.candidates[i] for i in rows]
        return Batch(self.language, positions, own, marked, self.archive)


def batches(found: Sequence[Candidate], archive: Path | None = None) -> Iterator[Batch]:
    for language in sorted({candidate.language for candidate in found}):
        positions = [i for i, candidate in enumerate(found) if candidate.language == language]
        own = [found[i] for i in positions]
        marked = grammar(language).read([c.sentence for c in own], [c.marks for c in own])
        yield Batch(language, positions, own, marked, archive)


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
    quoted: Quoted, topic: str, matches: Sequence[Span], mentions: Sequence[YearMention]
) -> Iterator[Candidate]:
    """One for each distinct year, in the sentence's order. `matches` are the places where the query stands."""
    places = [(start, end, QUERY) for start, end in matches]
    if len(mentions) == 1:  # the usual case, in half the time
        [only] = mentions
        yield Candidate(*quoted, topic, only.year, only, sorted([*places, (only.start, only.end, YEAR)]))
        return
    for year in dict.fromkeys([mention.year for mention in mentions]):
        nearest, *more = [mention for mention in mentions if mention.year == year]
        if more:
            nearest = min(nearest, *more, key=lambda m: min((abs(m.start - at) for at, _ in matches), default=0))
        dates = [(m.start, m.end, YEAR if m.year == year else OTHER_YEAR) for m in mentions]
        yield Candidate(*quoted, topic, year, nearest, sorted(dates + places))
