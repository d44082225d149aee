"""A topic's timeline: search, extract, filter, cluster, and rank by year and attention (Figure 1)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ...core.errors import UsageError
from ...core.memory import no_cycle_collection
from ...index.snapshot import Snapshot
from ...language.marked import Features, Flags, firsts_of, numbered
from ...language.registry import DEFAULT, is_analysed, language_name
from ...language.tokens import Integers
from ..query.paging import Paging
from ..query.scope import Scope
from ..query.syntax import parse
from ..results import Results
from ..search import Hit, query_remarks, search
from ..search_api import PAPER_SETTINGS, ApiSettings, Call
from . import strategies
from .attention import reprint_flags
from .candidates import batches
from .clustering import cluster
from .expansion import SIDES, Expansion, ExpansionTerm, Side, Vocabulary, shipped_terms
from .filter import EventFilter, batch_margins
from .mentions import (
    CandidateMentions,
    Mention,
    SnippetMention,
    from_index,
    from_snippets,
    languages_of,
    without_recuts,
)

STRATEGIES = ("exhaustive", "plain", "static", "dynamic")


@dataclass(frozen=True)
class Event:
    """One event, with its most central report. `direction` is seen from `as_of`."""

    topic: str
    year: int
    direction: Side
    attention: int
    """The number of independent reports."""
    foreseen: bool
    """Whether every report came beforehand, so that none says that it took place."""
    sentence: str
    date_text: str
    article: str
    published: str
    source: str | None
    mentions: tuple[Mention, ...]
    """Every mention, reprints included, oldest first."""


@dataclass(frozen=True)
class YearTotal:
    events: int
    attention: int


@dataclass(frozen=True)
class Timeline(Results[Event]):
    """Events by year, and within a year by attention. `years` also counts what a limit left out."""

    as_of: date | None = None
    years: Mapping[tuple[int, Side], YearTotal] = field(default_factory=dict)
    calls: tuple[Call, ...] = ()
    candidates: int = 0
    accepted: int = 0


@dataclass(frozen=True)
class TimelineOptions:
    """How to look for events. What is left out is the paper's best, or what was shipped."""

    direction: Side | None = None
    strategy: str = "exhaustive"
    expansion: Expansion | None = None
    terms: tuple[ExpansionTerm, ...] | None = None
    filter: EventFilter | None = None
    api: ApiSettings = PAPER_SETTINGS

    def __post_init__(self) -> None:
        if self.strategy not in STRATEGIES:
            raise UsageError(f'"{self.strategy}" is not a strategy. Choose from {", ".join(STRATEGIES)}.')
        if self.direction not in (None, *SIDES):
            raise UsageError('The direction is "future" or "past".')
        if (self.expansion or self.terms is not None) and self.strategy not in ("static", "dynamic"):
            raise UsageError("Only the static and dynamic strategies expand a query.")

    @classmethod
    def of(
        cls,
        direction: Side | None,
        strategy: str,
        expansion: str | None,
        terms: Iterable[ExpansionTerm] | None,
        filter: Path | None,
        api: ApiSettings,
    ) -> Self:
        """From an expansion in the paper's notation, and the file of a filter."""
        parsed, own = Expansion.parse(expansion) if expansion else None, EventFilter.load(filter) if filter else None
        return cls(direction, strategy, parsed, None if terms is None else tuple(terms), own, api)


class Group(NamedTuple):
    """An event before its mentions are written out, which is done only for those that are shown."""

    year: int
    direction: Side
    attention: int
    shown: int
    """The mention that is quoted."""
    mentions: range
    """Positions among those that were `Found`."""


class Found(NamedTuple):
    groups: Sequence[Group]
    """In the timeline's order."""
    mentions: CandidateMentions
    reprints: Flags
    summary: Timeline
    """The timeline without its rows."""

    def event(self, group: Group) -> Event:
        mentions = tuple(self.mentions.mention(at, reprint=bool(self.reprints[at])) for at in group.mentions)
        shown = mentions[group.shown - group.mentions.start]
        return Event(
            self.mentions.candidates.topics[group.shown],
            group.year,
            group.direction,
            group.attention,
            shown.foreseen,
            shown.sentence,
            shown.date_text,
            shown.article,
            shown.published,
            shown.source,
            mentions,
        )


def events(snapshot: Snapshot, topic: str, options: TimelineOptions, scope: Scope) -> Timeline:
    """Every event that the reports in scope tell of."""
    found = find_events(snapshot, topic, options, scope)
    rows = tuple(map(found.event, found.groups))
    return replace(found.summary, rows=rows, total=len(rows), years=year_totals(rows))


@no_cycle_collection()
def find_events(snapshot: Snapshot, topic: str, options: TimelineOptions, scope: Scope) -> Found:
    remarks = query_remarks(snapshot, parse(topic), scope)
    as_of = scope.as_of if scope.as_of < date.max else snapshot.value("SELECT max(last_day) FROM articles")
    if as_of is None:
        return Found((), CandidateMentions.of(()), np.zeros(0, bool), Timeline((), 0, remarks))
    found, calls = _collect(snapshot, topic, options, scope, as_of)
    languages = sorted(set(found.candidates.languages))
    remarks += _language_remarks(languages, options.filter)
    is_read = np.isin(found.candidates.languages, list(filter(is_analysed, languages)))
    # This order, and so every tie below, is the same in any archive of the same articles.
    order = found.oldest_first()
    found = found.take(order[is_read[order]])
    positions, offsets, ranks = _clusters(found, options, snapshot.root)
    accepted = found.take(positions)
    reprints = reprint_flags(snapshot, accepted, offsets)
    groups = _groups(accepted, offsets, ranks, reprints, as_of)
    wanted = [group for group in groups if options.direction in (None, group.direction)]
    return Found(wanted, accepted, reprints, Timeline((), 0, remarks, as_of, {}, calls, len(found), len(accepted)))


def _language_remarks(languages: Sequence[str], own: EventFilter | None) -> Iterator[str]:
    for code in languages:
        name = language_name(code)
        if not is_analysed(code):
            yield f"Matches in {name} are left out. Install the {code} extra to have them."
        elif own and not own.knows(code):
            yield f"Your filter was not trained on {name}, so the shipped one judged those sentences."


def _are_future(found: CandidateMentions, firsts: Integers, as_of: date) -> Flags:
    """For the events whose mentions start at `firsts`.

    The year of `as_of` is past, as in section 3.1.2, but for what is not yet due or reported.
    """
    dates, today = found.candidates.dates, as_of.toordinal()
    (first_days, last_days), years = dates.days, dates.years[firsts]
    is_due_later = (first_days > today) | (found.is_prediction & (last_days >= today))
    is_awaited = np.logical_and.reduceat(dates.ahead, firsts) & np.logical_or.reduceat(is_due_later, firsts)
    return np.where(years == as_of.year, is_awaited, years > as_of.year)


def _collect(
    snapshot: Snapshot, topic: str, options: TimelineOptions, scope: Scope, as_of: date
) -> tuple[CandidateMentions, tuple[Call, ...]]:
    query = parse(topic)
    if options.strategy == "exhaustive":
        every = from_index(snapshot, topic, query, scope)
        if options.direction is None:
            return every, ()
        years = every.candidates.dates.years
        is_wanted = years >= as_of.year if options.direction == "future" else years <= as_of.year
        return every.take(np.flatnonzero(is_wanted)), ()
    found: list[SnippetMention] = []
    calls: list[Call] = []
    for wanted, (hits, made) in _searches(snapshot, topic, options, scope, as_of):
        own = list(from_snippets(snapshot, hits, topic, query))
        are_future = _are_future(CandidateMentions.of(own), np.arange(len(own)), as_of)
        found += compress(own, (SIDES[is_future] in wanted for is_future in are_future.tolist()))
        calls += made
    return CandidateMentions.of(sorted(without_recuts(found), key=lambda one: one.candidate.sentence)), tuple(calls)


def _searches(
    snapshot: Snapshot, topic: str, options: TimelineOptions, scope: Scope, as_of: date
) -> Iterator[tuple[Sequence[Side], strategies.Searched]]:
    """As in the paper, the future and the past have two calls each. So has each language that writes of the topic."""

    def engine(query: str, rank: int, size: int, window: int) -> Results[Hit]:
        return search(snapshot, query, scope, Paging(size, first_rank=rank), window=window)

    sides, dynamic = [options.direction] if options.direction else SIDES, options.strategy == "dynamic"
    if options.strategy == "plain":
        yield sides, strategies.plain(engine, options.api, topic)
        return
    for language in list(filter(is_analysed, languages_of(snapshot, parse(topic), scope))) or [DEFAULT]:
        vocabulary = Vocabulary(
            language, as_of.year, shipped_terms(language) if options.terms is None else options.terms
        )
        for side in sides:
            yield (
                [side],
                strategies.expanding(engine, options.api, topic, side, vocabulary, options.expansion, dynamic=dynamic),
            )


def _clusters(found: CandidateMentions, options: TimelineOptions, archive: Path) -> tuple[Integers, Integers, Integers]:
    """The positions of what the filter accepts, event by event; each event's offset among them; and their ranks.

    Events come in the order of their first reports. Reports in two languages are never one event.
    """
    first_reports, ranks = np.full((2, len(found)), -1)
    for batch in batches(found.candidates, archive):
        # A lead has no query in it for a filter to judge.
        if len(rows := np.flatnonzero((batch_margins(batch, options.filter) > 0) | found.is_lead[batch.positions])):
            accepted = batch.take(rows)
            numbers, ranks[accepted.positions] = cluster(accepted, k_means=options.strategy != "exhaustive")
            _, firsts, same = np.unique(numbers, return_index=True, return_inverse=True)
            first_reports[accepted.positions] = accepted.positions[firsts][same]
    positions = np.argsort(first_reports, kind="stable")[np.count_nonzero(first_reports < 0) :]
    return positions, np.append(firsts_of(first_reports[positions]), len(positions)), ranks[positions]


def _groups(found: CandidateMentions, offsets: Integers, ranks: Integers, reprints: Flags, as_of: date) -> list[Group]:
    """In the timeline's order. The most central report is shown, and one that says it took place before a forecast."""
    dates, firsts = found.candidates.dates, offsets[:-1]
    owners = np.repeat(np.arange(len(firsts)), np.diff(offsets))
    shown = np.lexsort((ranks, dates.ahead, owners))[firsts]
    articles, _ = numbered(article["key"] for article in found.articles)
    attention = np.bincount(Features.distinct(owners[~reprints], articles[~reprints], ()).rows, minlength=len(firsts))
    years, are_future = dates.years[firsts], _are_future(found, firsts, as_of)
    order = np.lexsort((dates.ahead[shown], -attention, are_future, years))
    columns = (column[order].tolist() for column in (years, are_future, attention, shown, firsts, offsets[1:]))
    return [
        Group(year, SIDES[is_future], reports, at, range(first, end))
        for year, is_future, reports, at, first, end in zip(*columns, strict=True)
    ]


def year_totals(events: Iterable[Event | Group]) -> dict[tuple[int, Side], YearTotal]:
    attention: dict[tuple[int, Side], list[int]] = defaultdict(list)
    for event in events:
        attention[event.year, event.direction].append(event.attention)
    return {place: YearTotal(len(same), sum(same)) for place, same in attention.items()}


def by_priority(every: Sequence[Event | Group], years: Mapping[tuple[int, Side], YearTotal]) -> list[int]:
    """The events' indexes, each year's first before any year's second, so that a limit keeps the timeline's span.

    Years of most attention come first, past and future in turn.
    """
    by_attention = sorted(years, key=lambda place: -years[place].attention)
    standing = {
        place: turn for side in SIDES for turn, place in enumerate(own for own in by_attention if own[1] == side)
    }
    turns = {place: count(turn, len(years)) for place, turn in standing.items()}
    priority = [next(turns[event.year, event.direction]) for event in every]
    return sorted(range(len(every)), key=priority.__getitem__)
