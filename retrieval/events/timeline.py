"""A topic's timeline: search, extract, filter, cluster, and rank by year and attention (Figure 1)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

from ...core.errors import UsageError
from ...core.memory import no_cycle_collection
from ...index.snapshot import Snapshot
from ...language.registry import DEFAULT, is_analysed, language_name
from ..query.paging import Paging
from ..query.scope import Scope
from ..query.syntax import parse
from ..reprints.stories import stories
from ..results import Results
from ..search import Hit, query_remarks, search
from ..search_api import PAPER_SETTINGS, ApiSettings, Call
from . import strategies
from .attention import reprint_flags
from .candidates import batches
from .clustering import cluster
from .expansion import SIDES, Expansion, ExpansionTerm, Side, Vocabulary, shipped_terms
from .filter import EventFilter, batch_margins
from .mentions import CandidateMention, Mention, from_index, from_snippets, languages_of, without_recuts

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
    """The position of the mention that is quoted."""
    mentions: Sequence[CandidateMention]
    reprints: Sequence[bool]

    def event(self) -> Event:
        mentions = tuple(found.mention(reprint=flag) for found, flag in zip(self.mentions, self.reprints, strict=True))
        shown = mentions[self.shown]
        return Event(
            self.mentions[0].candidate.topic,
            self.year,
            self.direction,
            self.attention,
            shown.foreseen,
            shown.sentence,
            shown.date_text,
            shown.article,
            shown.published,
            shown.source,
            mentions,
        )


class Found(NamedTuple):
    groups: Sequence[Group]
    """In the timeline's order."""
    summary: Timeline
    """The timeline without its rows."""


def events(snapshot: Snapshot, topic: str, options: TimelineOptions, scope: Scope) -> Timeline:
    """Every event that the reports in scope tell of."""
    groups, summary = find_events(snapshot, topic, options, scope)
    return replace(summary, rows=tuple(map(Group.event, groups)), total=len(groups), years=year_totals(groups))


@no_cycle_collection()
def find_events(snapshot: Snapshot, topic: str, options: TimelineOptions, scope: Scope) -> Found:
    remarks = query_remarks(snapshot, parse(topic), scope)
    as_of = scope.as_of if scope.as_of < date.max else snapshot.value("SELECT max(last_day) FROM articles")
    if as_of is None:
        return Found((), Timeline((), 0, remarks))
    found, calls = _collect(snapshot, topic, options, scope, as_of)
    languages = sorted({f.candidate.language for f in found})
    remarks += _language_remarks(languages, options.filter)
    if not all(map(is_analysed, languages)):
        found = [f for f in found if is_analysed(f.candidate.language)]
    # This order, and so every tie below, is the same in any archive of the same articles.
    found.sort(key=CandidateMention.oldest_first)
    accepted = list(_clusters(found, options, snapshot.root))
    story = stories(snapshot, {found[at].article_id or -1 for own in accepted if len(own) > 1 for at in own} - {-1})
    groups = (_group(found, own, as_of, story) for own in sorted(accepted, key=min))
    wanted = sorted((group for group in groups if options.direction in (None, group.direction)), key=_timeline_order)
    return Found(wanted, Timeline((), 0, remarks, as_of, {}, calls, len(found), sum(map(len, accepted))))


def _language_remarks(languages: Sequence[str], own: EventFilter | None) -> Iterator[str]:
    for code in languages:
        name = language_name(code)
        if not is_analysed(code):
            yield f"Matches in {name} are left out. Install the {code} extra to have them."
        elif own and not own.knows(code):
            yield f"Your filter was not trained on {name}, so the shipped one judged those sentences."


def _side(reports: Sequence[CandidateMention], as_of: date) -> Side:
    """The year of `as_of` is past, as in section 3.1.2, but for what is not yet due or reported."""
    if (year := reports[0].candidate.year) != as_of.year:
        return "future" if year > as_of.year else "past"
    times = [(found.candidate.mention, found.is_prediction) for found in reports]
    is_awaited = all(time.is_ahead for time, _ in times) and any(
        time.period.first_day > as_of or (is_prediction and time.period.last_day >= as_of)
        for time, is_prediction in times
    )
    return "future" if is_awaited else "past"


def _collect(
    snapshot: Snapshot, topic: str, options: TimelineOptions, scope: Scope, as_of: date
) -> tuple[list[CandidateMention], tuple[Call, ...]]:
    query = parse(topic)
    if options.strategy == "exhaustive":
        every = from_index(snapshot, topic, query, scope)
        unwanted = {"future": range(as_of.year), "past": range(as_of.year + 1, date.max.year + 1), None: ()}
        return [f for f in every if f.candidate.year not in unwanted[options.direction]], ()
    found: list[CandidateMention] = []
    calls: list[Call] = []
    for wanted, (hits, made) in _searches(snapshot, topic, options, scope, as_of):
        found += (f for f in from_snippets(snapshot, hits, topic, query) if _side([f], as_of) in wanted)
        calls += made
    return without_recuts(found), tuple(calls)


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


def _clusters(found: Sequence[CandidateMention], options: TimelineOptions, archive: Path) -> Iterator[list[int]]:
    """The positions of what the filter accepts, by event. Reports in two languages are never one event."""
    for batch in batches([f.candidate for f in found], archive):
        # A lead has no query in it for a filter to judge.
        is_lead = [found[at].is_lead for at in batch.positions]
        if rows := ((batch_margins(batch, options.filter) > 0) | is_lead).nonzero()[0].tolist():
            accepted = batch.take(rows)
            clusters = cluster(accepted, k_means=options.strategy != "exhaustive")
            yield from ([accepted.positions[i] for i in own] for own in clusters)


def _group(found: Sequence[CandidateMention], own: Sequence[int], as_of: date, story: Mapping[int, int]) -> Group:
    """`own` has its most central report first. One that says it took place is shown before a forecast."""
    if len(own) == 1:
        mentions = [found[own[0]]]
        return Group(mentions[0].candidate.year, _side(mentions, as_of), 1, 0, mentions, (False,))
    shown, in_order = next((at for at in own if not found[at].candidate.mention.is_ahead), own[0]), sorted(own)
    mentions = [found[at] for at in in_order]
    reprints = list(reprint_flags(mentions, story))
    attention = len({one.article["key"] for one, is_reprint in zip(mentions, reprints, strict=True) if not is_reprint})
    year = mentions[0].candidate.year
    return Group(year, _side(mentions, as_of), attention, in_order.index(shown), mentions, reprints)


def _timeline_order(group: Group) -> tuple[object, ...]:
    is_foreseen = group.mentions[group.shown].candidate.mention.is_ahead
    return group.year, group.direction == "future", -group.attention, is_foreseen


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
