"""A scope as a filter of the indexes, so that Tantivy can count and choose among what a reader may see."""

from datetime import date
from weakref import WeakKeyDictionary

from tantivy import Query

from ...index.fulltext import Unit
from ...index.members import Ids
from ...index.searching import SearchIndex
from ...index.snapshot import Snapshot
from .scope import EVERYTHING, IN_SCOPE, Scope

_known: WeakKeyDictionary[Snapshot, dict[Scope, tuple[Ids, Ids]]] = WeakKeyDictionary()


def index_in_scope(snapshot: Snapshot, unit: Unit, scope: Scope) -> SearchIndex:
    """It finds exactly the articles that are `IN_SCOPE`, or their sentences."""
    index = snapshot.indexes[unit]
    if scope == EVERYTHING:
        return index
    known = _known.setdefault(snapshot, {})
    if scope not in known:
        known[scope] = _by_id(snapshot, scope)
    days = index.within("day", scope.since.toordinal(), min(scope.until, scope.as_of).toordinal())
    is_by_day = not scope.sources and scope.since <= scope.as_of
    return index.restricted(days if is_by_day else None, *known[scope])


def _by_id(snapshot: Snapshot, scope: Scope) -> tuple[Ids, Ids]:
    """The articles to let in and to keep out by id, as the indexes know no source, and only the first day of each."""
    if scope.sources:
        ids: Ids = snapshot.table(f"SELECT id FROM {IN_SCOPE}", scope.parameters)["id"].to_numpy()
        return ids, ids[:0]
    # One that is dated to a month or a year can lie on both sides of a day.
    index, ends = snapshot.indexes["articles"], [day for day in (scope.since, scope.as_of) if date.min < day < date.max]
    firsts = {first.toordinal() for day in ends for first in (day.replace(day=1), day.replace(month=1, day=1))}
    opening = index.hits(Query.empty_query().or_should_match(*(index.within("day", day, day) for day in firsts)))
    sql = f"""SELECT id, last_day <= $as_of AND last_day >= $since AND first_day <= $until AS is_seen
        FROM {snapshot.only("articles", "id", opening["id"].to_numpy())} WHERE first_day < last_day"""
    found = snapshot.table(sql, {"as_of": scope.as_of, "since": scope.since, "until": scope.until})
    ids, is_seen = found["id"].to_numpy(), found["is_seen"].to_numpy().astype(bool)
    return ids[is_seen], ids[~is_seen]


def leading_scope(index: SearchIndex, query: Query, scope: Scope, sort: str, count: int) -> Scope:
    """The scope cut to the days of the "oldest" or "newest" `count` matches. Whatever it loses sorts after those."""
    if (ordinal := index.nth(query, "day", count, highest=sort == "newest")) is None:
        return scope
    day = date.fromordinal(int(ordinal))
    if sort == "newest":
        return Scope(scope.as_of, max(scope.since, day), scope.until, scope.sources)
    # An article that began before `since` reaches it, so `until` need not fall below that.
    return Scope(scope.as_of, scope.since, max(scope.since, min(scope.until, day)), scope.sources)
