"""Candidates ⟨s, q, y⟩ (section 2.3): a sentence that matches the query, once for each year that it names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...core.records import Period, Span, TimeExpression
from ...language.events import grammar
from ...language.marked import MARKS, OTHER_YEAR, QUERY, YEAR, Flags, Mark, Marked, Marks, firsts_of, runs
from ...language.tokens import Integers

Objects = NDArray[np.object_]


def objects(values: Iterable[Any]) -> Objects:
    """A column of any Python values, even tuples."""
    return np.fromiter(values, object)


@dataclass(frozen=True)
class Columnar:
    """Many records, with a column for each field. A common topic has too many for an object each."""

    def take(self, rows: Integers) -> Self:
        return type(self)(*(getattr(self, column.name).take(rows) for column in fields(self)))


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


@dataclass(frozen=True)
class YearMentions(Columnar):
    starts: Integers
    ends: Integers
    years: Integers
    periods: Objects
    ahead: Flags

    @classmethod
    def of(cls, each: Sequence[YearMention]) -> Self:
        starts, ends, years = np.array([one[:3] for one in each], np.int64).reshape(-1, 3).T
        ahead = np.array([one.is_ahead for one in each], bool)
        return cls(starts, ends, years, objects(one.period for one in each), ahead)

    def records(self) -> Iterator[YearMention]:
        return map(YearMention, *(getattr(self, column.name).tolist() for column in fields(self)))

    @cached_property
    def days(self) -> tuple[Integers, Integers]:
        """The first and last of each period, as ordinals."""
        first, last = (np.array([period[end].toordinal() for period in self.periods], np.int64) for end in (0, 1))
        return first, last


@dataclass(frozen=True)
class Candidates(Columnar):
    sentences: Objects
    titles: Objects
    languages: Objects
    topics: Objects
    dates: YearMentions
    marks: Marks

    @classmethod
    def of(cls, each: Sequence[Candidate]) -> Self:
        sentences, titles, languages, topics = (objects(one[at] for one in each) for at in range(4))
        dates, marks = YearMentions.of([one.mention for one in each]), Marks.of([one.marks for one in each])
        return cls(sentences, titles, languages, topics, dates, marks)

    def __len__(self) -> int:
        return len(self.sentences)


class Batch(NamedTuple):
    """Candidates of one language, with their words."""

    language: str
    positions: Integers
    """Where they stood among those of all languages."""
    candidates: Candidates
    marked: Marked
    archive: Path | None
    """The folder whose cache keeps their parses, if a filter asks for any."""

    def take(self, rows: Integers) -> "Batch":
        own = self.positions[rows], self.candidates.take(rows), self.marked.take(rows)
        return Batch(self.language, *own, self.archive)


def batches(found: Sequence[Candidate] | Candidates, archive: Path | None = None) -> Iterator[Batch]:
    every = found if isinstance(found, Candidates) else Candidates.of(found)
    for language in sorted(set(every.languages)):
        own = every.take(positions := np.flatnonzero(every.languages == language))
        yield Batch(language, positions, own, grammar(language).read(own.sentences.tolist(), own.marks), archive)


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
    """`by_year` for one sentence. `matches` are the places where the query stands."""
    places = Marks.of([[(start, end, QUERY) for start, end in matches]])
    nearest, marks = by_year(np.zeros(len(mentions), np.int64), YearMentions.of(mentions), places)
    for at, own in zip(nearest.tolist(), marks.lists(), strict=True):
        yield Candidate(*quoted, topic, mentions[at].year, mentions[at], own)


def by_year(rows: Integers, dates: YearMentions, places: Marks) -> tuple[Integers, Marks]:
    """A candidate for each distinct year of each sentence, in order: which of the dates it is about, and its marks.

    `rows` ascend, and give each date's sentence among those of the query's `places`.
    """

    def beside(sentences: Integers, offsets: Integers) -> tuple[Integers, Integers]:
        return runs(offsets[sentences], np.diff(offsets)[sentences])

    date, place = beside(rows, places.offsets)
    distances = np.full(len(rows), np.iinfo(np.int64).max)
    np.minimum.at(distances, date, abs(dates.starts[date] - places.starts[place]))
    _, opening, same = np.unique(rows << 32 | dates.years, return_index=True, return_inverse=True)
    order = np.lexsort((distances, opening[same]))
    nearest = order[firsts_of(same[order])]

    of_date, date = beside(rows[nearest], np.searchsorted(rows, np.arange(len(places.offsets))))
    of_place, place = beside(rows[nearest], places.offsets)
    is_own = dates.years[date] == dates.years[nearest][of_date]
    owners = np.append(of_date, of_place)
    starts, ends = np.append(dates.starts[date], places.starts[place]), np.append(dates.ends[date], places.ends[place])
    kinds = np.append(np.where(is_own, MARKS.index(YEAR), MARKS.index(OTHER_YEAR)), places.kinds[place])
    order = np.lexsort((ends * len(MARKS) + kinds, owners << 32 | starts))
    offsets = np.searchsorted(owners[order], np.arange(len(nearest) + 1))
    return nearest, Marks(starts[order], ends[order], kinds[order], offsets)
