"""A timeline filtered, ordered and paged like any other list. The year of an event stands for its date."""

from dataclasses import replace

import pyarrow as pa

from ...core.records import Period, Published
from ...index.snapshot import Snapshot
from ..cache import NO_CACHE, ResultCache
from ..lookup import define_rows
from ..query.facets import Facet, count_facets
from ..query.filters import Filter
from ..query.paging import Paging, select_page, set_candidates
from ..query.scope import Scope
from .timeline import Timeline, TimelineOptions, by_priority, events, year_totals

MENTION_WEIGHT = 10
"""What a mention counts as in the cache, where a row of a table counts as 1."""

_COLUMNS = pa.schema(
    dict.fromkeys(("id", "item", "nth", "score"), pa.int64())
    | dict.fromkeys(("key", "source"), pa.string())
    | dict.fromkeys(("first_day", "last_day", "earliest", "latest"), pa.date32())
)


def list_events(
    snapshot: Snapshot,
    topic: str,
    options: TimelineOptions,
    where: Filter,
    paging: Paging,
    *,
    facets: bool = False,
    cache: ResultCache = NO_CACHE,
) -> Timeline:
    """The scope chooses the reports, before they are grouped into events; `due` then chooses among the events.

    In the order "best", a page holds the next events of `by_priority`, set out by year.
    """

    def timeline(scope: Scope) -> Timeline:
        key = "events", topic, options, scope
        kept = NO_CACHE if options.filter else cache  # a user's filter cannot be part of a key
        return kept.get(snapshot, key, lambda: events(snapshot, topic, options, scope), _weight)

    whole, by_year = timeline(where.scope), Filter(due=where.due)
    _define_events(snapshot, whole)
    kept = [item.ids[0] for item in select_page(snapshot, by_year, Paging(sort=paging.sort))]
    shown = kept[paging.first_rank - 1 : paging.last_rank]
    counts: dict[str, Facet] = {}
    if facets:
        _define_mentions(snapshot, whole)
        counts = count_facets(snapshot, by_year, "due")
        _define_mentions(snapshot, timeline(Scope(where.scope.as_of)))
        # Fewer reports are grouped differently, so these only tell which periods and sources there are.
        others = count_facets(snapshot, where, "published", "source")
        counts |= {name: facet._replace(is_exact=False) for name, facet in others.items()}
    rows = tuple(whole[at] for at in (sorted(shown) if paging.sort == "best" else shown))
    return replace(
        whole, rows=rows, total=len(kept), years=year_totals(whole[at] for at in sorted(kept)), facets=counts
    )


def _weight(timeline: Timeline) -> int:
    return MENTION_WEIGHT * timeline.accepted


def _define_events(snapshot: Snapshot, timeline: Timeline) -> None:
    priority = enumerate(by_priority(timeline.rows, timeline.years))
    rows = [(at, at, 0, -turn, "", None, *Period.of_year(timeline[at].year)[:2] * 2) for turn, at in priority]
    define_rows(snapshot, "events", rows, _COLUMNS)
    set_candidates(snapshot, "FROM events")


def _define_mentions(snapshot: Snapshot, timeline: Timeline) -> None:
    rows = [
        (at, at, 0, 0, mention.key, mention.source, day.first_day, day.last_day, *Period.of_year(event.year)[:2])
        for at, event in enumerate(timeline)
        for mention in event.mentions
        for day in [Published.fromisoformat(mention.published)]
    ]
    define_rows(snapshot, "events", rows, _COLUMNS)
    set_candidates(snapshot, "FROM events")
