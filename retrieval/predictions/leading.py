"""A page of the default method's list, made from only as many of a topic's predictions as decide it.

Tantivy filters, counts and picks the leading ones. They then become the `candidates` like any whole list, and the
page is the one that the whole list has.
"""

from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from tantivy import Query

from ...index.schema import SENTENCE_BITS
from ...index.searching import unscored
from ...index.snapshot import Snapshot
from ..forecasters.directory import define_speakers
from ..query import syntax
from ..query.filters import Filter
from ..query.paging import ORDERS, PageItem, Paging, count_results, select_page
from ..query.scope import Scope
from ..query.visible import index_in_scope, leading_scope
from ..reprints.printings import folded, folded_with_reprints
from . import detected
from .candidates import define_candidates, define_settled, find_matches, naming
from .settling import COMPARED, MOST_PRINTINGS, Settled, settle
from .topic import Ranking

FOLDED_WHOLE = 1000
"""Matching predictions. Of more, a page has only its own reprints looked for, and their number is an upper bound."""
LOOKED_AHEAD = 3
"""Times the length of the list, as some of its first sentences are printings of others."""
DEEPER = 4
"""Times as many are taken whenever some prove too few."""


class RankedPage(NamedTuple):
    items: list[PageItem]
    total: int
    is_exact: bool
    ranking: Ranking
    settled: list[Settled]


def is_available(snapshot: Snapshot) -> bool:
    """Whether the index holds all that is needed. Otherwise the whole list is made from the tables."""
    return (
        snapshot.is_level and snapshot.indexes["sentences"].has("kind") and not snapshot.lacking("sentences.substance")
    )


class TopicMatches:
    """The predictions about a topic, or with None about anything, as the index knows them."""

    def __init__(self, snapshot: Snapshot, query: syntax.Query | None, where: Filter, sort: str = "best") -> None:
        self._snapshot, self._query, self._where = snapshot, query, where
        self._detailed = sort == "due" or where.needs_details
        self._looked_up = np.zeros(0, np.int64)
        self._found: list[pa.Table] = []
        """What `find_matches` gave for those, so that none is read twice."""
        self._known = index_in_scope(snapshot, "sentences", Scope(where.scope.as_of))
        self._index = index_in_scope(snapshot, "sentences", where.scope)
        if where.speaker:
            define_speakers(snapshot, where.speaker, where.scope.as_of)
            theirs = snapshot.table("FROM by_speakers")["id"].to_numpy()
            self._index = self._index.restricted(also=theirs >> SENTENCE_BITS)
        self._any = detected.signalled(self._index, query)
        self._passing = self._any.and_must_match(*tests) if (tests := list(self._tests())) else self._any
        self.count = self._index.count(self._passing)
        """Those that may pass the filter. SQL has the last word on speakers, ids, rejections and `due`."""

    def _tests(self) -> Iterator[Query]:
        index, where = self._index, self._where
        if where.kind:
            yield unscored(Query.term_set_query(index.schema, "kind", list(where.kind)))
        if where.about:
            yield unscored(Query.empty_query().or_should_match(*(naming(index, name) for name in where.about)))
        if where.due:  # another of its dates may take the place of its target
            yield index.within("due_first", None, where.due.last_day.toordinal())
            yield index.within("due_last", where.due.first_day.toordinal(), None)
        elif where.deadline:
            yield index.within("latest", where.deadline.first_day.toordinal(), where.deadline.last_day.toordinal())
        elif where.dated is not None:
            dated = Query.exists_query("latest")
            yield unscored(dated if where.dated else Query.all_query().and_must_not_match(dated))

    def page(self, paging: Paging, *, fold: bool) -> RankedPage:
        """This replaces the snapshot's `candidates`."""
        where, ahead = self._where, LOOKED_AHEAD * paging.last_rank
        # The index would miscount these, or cannot tell which come first.
        is_partial = not (where.speaker or where.id or (where.due and (where.deadline or paging.sort == "due")))
        while is_partial and self.count > max(FOLDED_WHOLE, DEEPER * ahead):
            if page := self._from_leading(paging, ahead, fold):
                return page
            ahead *= DEEPER
        # An id may be that of a printing which the other filters take away.
        hits = self._known.hits(self._any, "substance") if where.id else self._index.hits(self._passing, "substance")
        ranking = self._ranking(self._define(hits, self._whole_groups(hits) if fold else ()))
        settled, items = self._settle(), select_page(self._snapshot, where, paging)
        return RankedPage(items, count_results(self._snapshot, where), True, ranking, settled)

    def total(self) -> int:
        """The exact length of the list. This replaces the snapshot's `candidates`."""
        self._define(hits := self._index.hits(self._passing, "substance"), self._whole_groups(hits))
        return count_results(self._snapshot, self._where)

    def _whole_groups(self, hits: pa.Table) -> list[list[int]]:
        """A printing that the filter takes away may still be what joins two others."""
        every = self._known.count(self._any) if self._where.in_force else len(hits)
        if every > FOLDED_WHOLE * DEEPER > len(hits) * DEEPER:
            return self._groups(hits["id"].to_pylist())
        return folded(self._snapshot, (hits if every == len(hits) else self._known.hits(self._any))["id"].to_pylist())

    def _groups(self, ids: Collection[int]) -> list[list[int]]:
        def among(articles: Collection[int]) -> list[int]:
            found: list[int] = self._known.restricted(also=articles).hits(self._any)["id"].to_pylist()
            return found

        return folded_with_reprints(self._snapshot, set(ids), among)

    def _from_leading(self, paging: Paging, ahead: int, fold: bool) -> RankedPage | None:
        """None if the first `ahead` in its order do not decide the page."""
        snapshot, where = self._snapshot, self._where
        best, floor = self._best(2 * (ahead + COMPARED))  # those that tie for the last place do not count
        first, is_first = self._first_by_date(paging.sort, ahead)
        hits = self._define(pa.concat_tables([best, *first]), ())
        kept, parameters = where.kept()
        sql = f"""SELECT count(*) FILTER (score > {floor}),
            count(DISTINCT score) FILTER (score > {floor} AND form IS DISTINCT FROM 'advertisement'),
            count(*) FILTER ({is_first}) FROM {kept}"""
        [(above, distinct, dated)] = snapshot.db.execute(sql, parameters).fetchall()
        if (distinct < COMPARED and above < MOST_PRINTINGS) or dated < ahead:
            return None
        settled = self._settle()
        if above < ahead + len(settled):  # those may all sink
            return None
        ids = snapshot.table(f"SELECT id FROM {kept} ORDER BY {ORDERS[paging.sort]} LIMIT {ahead}", parameters)
        groups = self._groups(ids["id"].to_pylist()) if fold else []
        printed = np.array([identifier for group in groups for identifier in group], np.int64)
        others = self._index.restricted(also=printed >> SENTENCE_BITS).hits(self._passing, "substance")
        ranking = self._ranking(self._define(pa.concat_tables([hits, others]), groups))
        define_settled(snapshot, {row.id: row.score for row in settled})
        snapshot.db.register("leading", ids)
        items = select_page(snapshot, where, paging, 'id IN (FROM "leading" UNION SELECT id FROM folds)')
        if len(items) < paging.limit or items[-1].position > ahead:
            return None
        reprints = sum(len(item.ids) - 1 for item in items)
        return RankedPage(items, self.count - reprints, not (fold or where.due or snapshot.rejected), ranking, settled)

    def _best(self, count: int) -> tuple[pa.Table, float]:
        """The `count` that score best, with their equals, and a score that no other exceeds.

        Tantivy can order by substance alone, so all are fetched whose signals could make up for less of it.
        """
        index, query = self._index, self._passing
        count = min(count, self.count)
        least = index.nth(query, "substance", count, highest=True)
        for _ in range(2):
            hits = index.hits(
                query.and_must_match(index.within("substance", least, None)), "substance", bound=self.count
            )
            odds = detected.log_odds(hits)
            cut = np.sort(odds)[-count]
            least = float(cut) - detected.most_signalled(self._query) - 1e-9
        return hits.filter(odds >= cut), 1 / (1 + np.exp(-cut)) + 1e-6

    def _first_by_date(self, sort: str, count: int) -> tuple[list[pa.Table], str]:
        """The first `count` in an order by date, and a test in SQL of those before which no other can come."""
        index, query = self._index, self._passing
        if sort == "due":
            last = index.nth(query, "latest", count, highest=False)
            first = index.hits(query.and_must_match(index.within("latest", 0, last)), "substance", bound=self.count)
            return [first], f"latest <= '{date.fromordinal(int(last))}'" if last else "true"
        if sort == "best":
            return [], "true"
        scope = leading_scope(index, query, self._where.scope, sort, count)
        first = index_in_scope(self._snapshot, "sentences", scope).hits(query, "substance")
        return [first], f"last_day >= '{scope.since}' AND first_day <= '{scope.until}'"

    def _ranking(self, hits: pa.Table) -> Ranking:
        return detected.of_hits(self._snapshot, hits, self._query)

    def _define(self, hits: pa.Table, groups: Collection[list[int]]) -> pa.Table:
        """Make these the candidates, each once."""
        hits = hits.take(np.unique(hits["id"].to_numpy(), return_index=True)[1])
        as_of, ids = self._where.scope.as_of, hits["id"].to_numpy()
        if (is_new := ~np.isin(ids, self._looked_up)).any() or not self._found:
            scored = self._ranking(hits.filter(is_new)).sql
            self._found.append(find_matches(self._snapshot, scored, as_of, detailed=self._detailed, ids=ids[is_new]))
            self._looked_up = np.append(self._looked_up, ids[is_new])
        matches = pa.concat_tables(own.filter(np.isin(own["id"].to_numpy(), ids)) for own in self._found)
        define_candidates(self._snapshot, matches, self._where, groups)
        return hits

    def _settle(self) -> list[Settled]:
        return settle(self._snapshot, self._query or syntax.NOTHING, self._where)
