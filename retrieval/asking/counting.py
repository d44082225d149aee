"""What other queries would find. Nothing after `as_of` is counted or read."""

from dataclasses import replace
from functools import cached_property
from typing import Literal

import tantivy

from ...index.fulltext import Unit
from ...index.schema import SENTENCE_BITS
from ...index.searching import SearchIndex
from ...index.snapshot import Snapshot
from ..lookup import rows_with
from ..query.filters import Filter
from ..query.matching import to_tantivy
from ..query.syntax import Query
from ..query.visible import index_in_scope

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
        self._known: dict[Query | tantivy.Query, int] = {}

    def __call__(self, query: Query | tantivy.Query) -> int:
        if query not in self._known:
            self._known[query] = self._index.count(self._matching(query))
        return self._known[query]

    def listed(self, query: Query) -> tuple[int, str]:
        """The length of the query's list, as a number and in words. This replaces the snapshot's `candidates`."""
        from ..predictions.listing import count_predictions

        count = self(query)
        if self.counted != "predictions" or not count:
            return count, self.in_words(count)
        if count > COUNTED_EXACTLY:
            return count, f"up to {self.in_words(count)}"
        count = count_predictions(self.snapshot, query, self.where)
        return count, self.in_words(count)

    def in_words(self, count: int) -> str:
        noun = "sentences" if self.counted == "events" else self.counted
        return f"{count:,} {noun[:-1] if count == 1 else noun}"

    def terms(self, beginning: str) -> dict[str, int]:
        """The index terms that begin so, each with the number of texts in scope that have it."""
        return self._index.terms(beginning)

    def texts(self, query: Query | tantivy.Query, limit: int) -> list[str]:
        """The earliest matches, which are the same in any archive of the same articles."""
        last = self._index.nth(matching := self._matching(query), "day", limit, highest=False)
        self.snapshot.db.register(
            "sampled", hits := self._index.hits(matching.and_must_match(self._index.within("day", 0, last)))
        )
        shift = SENTENCE_BITS * (self._unit == "sentences")
        articles = self.snapshot.only("articles", "id", hits["id"].to_numpy() >> shift)
        sql = f"""SELECT s.id FROM sampled s JOIN {articles} a ON a.id = s.id >> {shift}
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
        return found

    @cached_property
    def _index(self) -> SearchIndex:
        return index_in_scope(self.snapshot, self._unit, self.scope)
