"""A timeline filtered, ordered and paged like any other list. The year of an event stands for its date."""

from dataclasses import replace

import pyarrow as pa

from ...core.records import Period, Published
from ...index.snapshot import Snapshot
from ..cache import NO_CACHE, ResultCache
from ..lookup import define_rows
from ..query.facets import Facet, count_facets
from ..query.filters import Filter
from ..query.paging import Paging, set_candidates
from ..query.scope import Scope
from .timeline import Found, Timeline, TimelineOptions, by_priority, find_events, year_totals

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

    In the order "best", a page holds the next events of `by_priority`, set out by year. In every order, the events
    of a year that are still ahead stand together, on the later side of those that are past.
    """

    def find(scope: Scope) -> Found:
        key = "events", topic, options, scope
        kept = NO_CACHE if options.filter else cache  # a user's filter cannot be part of a key
        return kept.get(snapshot, key, lambda: find_events(snapshot, topic, options, scope), _weight)

    whole, due = find(where.scope), where.due
    kept = [group for group in whole.groups if not due or due.first_day.year <= group.year <= due.last_day.year]
    years, page = year_totals(kept), slice(paging.first_rank - 1, paging.last_rank)
    if paging.sort == "best":
        shown = [kept[at] for at in sorted(by_priority(kept, years)[page])]
    elif paging.sort == "newest":
        shown = sorted(kept, key=lambda group: (-group.year, group.direction == "past"))[page]
    else:
        shown = kept[page]
    counts: dict[str, Facet] = {}
    if facets:
        _define_mentions(snapshot, whole)
        counts = count_facets(snapshot, Filter(due=due), "due")
        if (unfiltered := Scope(where.scope.as_of)) != where.scope:
            _define_mentions(snapshot, find(unfiltered))
        # Fewer reports are grouped differently, so these only tell which periods and sources there are.
        others = count_facets(snapshot, where, "published", "source")
        counts |= {name: facet._replace(is_exact=False) for name, facet in others.items()}
    return replace(whole.summary, rows=tuple(map(whole.event, shown)), total=len(kept), years=years, facets=counts)


def _weight(found: Found) -> int:
    return MENTION_WEIGHT * found.summary.accepted


def _define_mentions(snapshot: Snapshot, found: Found) -> None:
    groups, printed = found.groups, found.mentions.articles
    articles = [(at, group.year, printed[own]) for at, group in enumerate(groups) for own in group.mentions]
    days = {text: Published.fromisoformat(text) for text in {article["published"] for *_, article in articles}}
    published = {text: (day.first_day, day.last_day) for text, day in days.items()}
    years = {year: Period.of_year(year)[:2] for year in {group.year for group in groups}}
    rows = [
        (at, at, 0, 0, article["key"], article["source"], *published[article["published"]], *years[year])
        for at, year, article in articles
    ]
    define_rows(snapshot, "events", rows, _COLUMNS)
    set_candidates(snapshot, "FROM events")
