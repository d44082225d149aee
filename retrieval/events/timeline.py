"""A topic's timeline: search, extract, filter, cluster, and rank by year and attention (Figure 1)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Self

from ...core.errors import UsageError
from ...core.memory import no_cycle_collection
from ...index.snapshot import Snapshot
from ...language.registry import DEFAULT, is_analysed, language_name
from ..query.paging import Paging
from ..query.scope import Scope
from ..query.syntax import parse
from ..reprints.stories import reprints
from ..results import Results
from ..search import Hit, query_remarks, search
from ..search_api import PAPER_SETTINGS, ApiSettings, Call
from . import strategies
from .attention import oldest_first, with_reprints_marked
from .candidates import batches
from .clustering import cluster
from .expansion import SIDES, Expansion, ExpansionTerm, Side, Vocabulary, shipped_terms
from .filter import EventFilter, filter_for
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


@no_cycle_collection()
def events(snapshot: Snapshot, topic: str, options: TimelineOptions, scope: Scope) -> Timeline:
    """Every event that the reports in scope tell of."""
    remarks = query_remarks(snapshot, parse(topic), scope)
    as_of = scope.as_of if scope.as_of < date.max else snapshot.value("SELECT max(last_day) FROM articles")
    if as_of is None:
        return Timeline((), 0, remarks)
    found, calls = _collect(snapshot, topic, options, scope, as_of)
    languages = sorted({f.candidate.language for f in found})
    remarks += _language_remarks(languages, options.filter)
    if not all(map(is_analysed, languages)):
        found = [f for f in found if is_analysed(f.candidate.language)]
    # This order, and so every tie below, is the same in any archive of the same articles.
    found.sort(key=lambda f: oldest_first(f.mention))
    accepted = list(_groups(found, options.filter))
    sided = ((_side(group, as_of), group) for group in accepted)
    groups = [(side, group) for side, group in sided if options.direction in (None, side)]
    compared = {f.article_id for _, group in groups if len(group) > 1 for f in group if f.article_id}
    printings = reprints(snapshot, compared)
    every = sorted((_event(side, group, printings) for side, group in groups), key=_timeline_order)
    kept = sum(map(len, accepted))
    return Timeline(tuple(every), len(every), remarks, as_of, year_totals(every), calls, len(found), kept)


def _language_remarks(languages: Sequence[str], own: EventFilter | None) -> Iterator[str]:
    for code in languages:
        name = language_name(code)
        if not is_analysed(code):
            yield f"Matches in {name} are left out. Install the {code} extra to have them."
        elif own and filter_for(code, own) is not own:
            yield f"Your filter was not trained on {name}, so the shipped one judged those sentences."


def _side(reports: Sequence[CandidateMention], as_of: date) -> Side:
    """The year of `as_of` is past, as in section 3.1.2, but for a prediction not yet due or reported."""
    year = reports[0].candidate.year
    is_awaited = all(found.mention.foreseen for found in reports) and any(
        found.is_prediction and found.mention.latest >= as_of for found in reports
    )
    return "future" if year > as_of.year or (year == as_of.year and is_awaited) else "past"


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


def _groups(found: Sequence[CandidateMention], own: EventFilter | None) -> Iterator[list[CandidateMention]]:
    """What the filter accepts, by event. Reports in two languages are never one event."""
    for batch in batches([f.candidate for f in found]):
        if rows := (filter_for(batch.language, own).margins(batch) > 0).nonzero()[0].tolist():
            accepted = batch.take(rows)
            yield from ([found[accepted.positions[i]] for i in group] for group in cluster(accepted))


def _event(side: Side, group: Sequence[CandidateMention], printings: Mapping[int, set[int]]) -> Event:
    """`group` has its most central report first. One that says it took place is shown before a forecast."""
    shown = next((found for found in group if not found.mention.foreseen), group[0]).mention
    mentions = with_reprints_marked(group, printings) if len(group) > 1 else (shown,)
    return Event(
        group[0].candidate.topic,
        group[0].candidate.year,
        side,
        len({mention.key for mention in mentions if not mention.reprint}),
        shown.foreseen,
        shown.sentence,
        shown.date_text,
        shown.article,
        shown.published,
        shown.source,
        mentions,
    )


def _timeline_order(event: Event) -> tuple[object, ...]:
    return event.year, event.direction == "future", -event.attention, event.foreseen, oldest_first(event.mentions[0])


def year_totals(events: Iterable[Event]) -> dict[tuple[int, Side], YearTotal]:
    attention: dict[tuple[int, Side], list[int]] = defaultdict(list)
    for event in events:
        attention[event.year, event.direction].append(event.attention)
    return {place: YearTotal(len(same), sum(same)) for place, same in attention.items()}


def by_priority(every: Sequence[Event], years: Mapping[tuple[int, Side], YearTotal]) -> list[int]:
    """The events' indexes, each year's first before any year's second, so that a limit keeps the timeline's span.

    Years of most attention come first, past and future in turn.
    """
    taken: Counter[object] = Counter()

    def turn(group: object) -> int:
        taken[group] += 1
        return taken[group]

    standing = {place: turn(place[1]) for place in sorted(years, key=lambda place: -years[place].attention)}
    priority = [(turn(place := (event.year, event.direction)), standing[place]) for event in every]
    return sorted(range(len(every)), key=priority.__getitem__)
