"""What other queries would find. Nothing after `as_of` is counted or read."""

from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Literal

import tantivy

from ...index.fulltext import Unit
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ..lookup import rows_with
from ..query.filters import Filter
from ..query.matching import to_tantivy
from ..query.paging import Paging, count_results
from ..query.scope import IN_SCOPE, Scope
from ..query.syntax import Query
from ..query.weighted import IndexAsOf

Counted = Literal["articles", "predictions", "sentences", "events"]
"""What a list is drawn from. For events, sentences are counted."""
COUNTED_EXACTLY = 1000
"""Matching predictions. To fold the reprints of more would slow the answer."""


class Counts:
    """Counts the articles, predictions or sentences in a filter's scope, by the index alone: a reprint counts again."""

    def __init__(self, snapshot: Snapshot, counted: Counted, where: Filter) -> None:
        self.snapshot, self.counted, self.scope = snapshot, counted, where.scope
        self.where = replace(where, verdict=(), id=())
        self._unit: Unit = "articles" if counted == "articles" else "sentences"
        self._index = snapshot.indexes[self._unit]
        self._known: dict[Query | tantivy.Query, int] = {}

    def __call__(self, query: Query | tantivy.Query) -> int:
        if query not in self._known:
            self._known[query] = self._index.count(self._matching(query))
        return self._known[query]

    def listed(self, query: Query) -> tuple[int, str]:
        """The length of the query's list, as a number and in words. This replaces the snapshot's `candidates`."""
        from ..predictions.candidates import define_candidates, find_matches, fold_for_page
        from ..predictions.detected import detector
        from ..predictions.topic import Topic

        snapshot, as_of, count = self.snapshot, self.scope.as_of, self(query)
        if self.counted != "predictions" or not count:
            return count, self.in_words(count)
        if count > COUNTED_EXACTLY:
            return count, f"up to {self.in_words(count)}"
        sql = detector(Topic(snapshot, query, Scope(as_of))).sql
        matches = find_matches(snapshot, sql, as_of, detailed=self.where.needs_details)
        define_candidates(snapshot, matches, self.where, ())
        fold_for_page(snapshot, matches, self.where, Paging(1))
        count = count_results(snapshot, self.where)
        return count, self.in_words(count)

    def in_words(self, count: int) -> str:
        noun = "sentences" if self.counted == "events" else self.counted
        return f"{count:,} {noun[:-1] if count == 1 else noun}"

    def terms(self, beginning: str) -> dict[str, int]:
        """The index terms that begin so, each with the number of texts in scope that have it."""
        visible = tantivy.Query.all_query().and_must_match(*self._filters) if self._filters else None
        found = self._index.searcher.terms_with_prefix("text", beginning, visible)
        return {term: count for term, count in found if count}

    def texts(self, query: Query | tantivy.Query, limit: int) -> list[str]:
        """The earliest matches, which are the same in any archive of the same articles."""
        self.snapshot.db.register("sampled", self._index.hits(self._matching(query)))
        shift = SENTENCE_BITS * (self._unit == "sentences")
        sql = f"""SELECT s.id FROM sampled s JOIN articles a ON a.id = s.id >> {shift}
            ORDER BY first_day, key, s.id LIMIT {limit}"""
        ids = self.snapshot.table(sql)["id"].to_pylist()
        return sorted(row["text"] for row in rows_with(self.snapshot, self._unit, "text", "id", ids))

    def _matching(self, query: Query | tantivy.Query) -> tantivy.Query:
        index = self._index
        if isinstance(query, tantivy.Query):
            found = query
        elif self.counted == "predictions":
            own, in_context = (to_tantivy(query, index, fields) for fields in (["text"], ["text", "context"]))
            found = own.or_should_match(in_context).and_must_match(index.predictions_only())
        else:
            found = to_tantivy(query, index, ["title", "text"] if self.counted == "articles" else ["text"])
        return found.and_must_match(*self._filters) if self._filters else found

    @cached_property
    def _filters(self) -> list[tantivy.Query]:
        scope, snapshot = self.scope, self.snapshot
        seen = IndexAsOf(snapshot, self._unit, scope.as_of)
        if not scope.sources and (scope.since, scope.until) == (date.min, date.max):
            return seen.visible
        # The index knows only an article's first day, and not its source.
        sql = f"SELECT id FROM {IN_SCOPE} {'' if scope.sources else 'WHERE first_day < $since'}"
        listed = seen.of_articles(snapshot.table(sql, scope.parameters)["id"].to_pylist())
        days = self._index.within("day", scope.since.toordinal(), scope.until.toordinal())
        return [listed] if scope.sources else [*seen.visible, days.or_should_match(listed)]
