"""Searching the articles or the sentences of a snapshot, however many archives it has."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from typing import Literal, Self

import numpy as np
import pyarrow as pa
import tantivy
from tantivy import Query

from .fulltext import FullText
from .members import ARCHIVE_BITS, Ids, as_ids, own_ids
from .schema import SENTENCE_BITS

FastField = Literal["day", "substance", "size", "latest", "due_first", "due_last"]
Joined = Callable[[], tuple[FullText, Sequence[int]]]
"""Opens all the archives' indexes as one, and tells which archive each of its segments is from."""


class SearchIndex:
    """Each archive's index is asked in turn, under the filters that `restricted` has added. Ids are the snapshot's."""

    def __init__(self, parts: Sequence[FullText], joined: Joined) -> None:
        self.parts, self._joined = parts, joined
        self.schema, self.version, self.has = parts[0].schema, parts[0].version, parts[0].has
        self._bits = ARCHIVE_BITS + SENTENCE_BITS * (parts[0].unit == "sentences")
        self._filters: list[tuple[Query, ...]] = [()] * len(parts)
        self._joined_filters: tuple[Query, ...] = ()

    def restricted(
        self, kept: Query | None = None, also: Collection[int] | Ids = (), but: Collection[int] | Ids = ()
    ) -> Self:
        """Only what matches `kept` or is of the articles `also`, and is not of those in `but`. No score changes."""
        wanted, unwanted, narrower = as_ids(also), as_ids(but), copy(self)

        def test(own: Ids, others: Ids) -> Query:
            query = kept or Query.empty_query()
            query = query.or_should_match(self._of_articles(own)) if len(own) else query
            return unscored(query.and_must_not_match(self._of_articles(others)) if len(others) else query)

        narrower._filters = [
            (*filters, test(own_ids(wanted, at), own_ids(unwanted, at))) for at, filters in enumerate(self._filters)
        ]
        if len(self.parts) > 1:
            narrower._joined_filters += (test(wanted % (1 << ARCHIVE_BITS), unwanted[:0]),)
        return narrower

    def _of_articles(self, ids: Ids) -> Query:
        return Query.term_set_query(self.schema, "article", ids.tolist())

    def within(self, field: FastField, first: float | None, last: float | None) -> Query:
        """A filter that adds nothing to a score. A day is an ordinal, and `day` the first of publication."""
        kind = tantivy.FieldType.Float if field == "substance" else tantivy.FieldType.Integer
        return unscored(Query.range_query(self.schema, field, kind, first, last))

    def predictions_only(self) -> Query:
        """A filter of the sentence index that adds nothing to a score."""
        return unscored(Query.term_query(self.schema, "prediction", True))

    def _each(self, query: Query) -> Iterator[tuple[FullText, Query]]:
        for part, filters in zip(self.parts, self._filters, strict=True):
            yield part, query.and_must_match(*filters) if filters else query

    def count(self, query: Query) -> int:
        return sum(part.count(own) for part, own in self._each(query))

    def holders(self, field: str, term: str) -> int:
        """How many have a term, whatever the filters, and counting deleted ones that are not yet merged away."""
        return sum([part.searcher.doc_freq(field, term) for part in self.parts])

    def terms(self, beginning: str) -> dict[str, int]:
        """The terms of `text` that begin so, each with the number of texts that have it."""
        found: Counter[str] = Counter()
        for (part, visible), filters in zip(self._each(Query.all_query()), self._filters, strict=True):
            found.update(dict(part.searcher.terms_with_prefix("text", beginning, visible if filters else None)))
        return {term: count for term, count in sorted(found.items(), key=lambda own: (-own[1], own[0])) if count}

    def hits(self, query: Query, *fields: FastField, bound: int = 0) -> pa.Table:
        """The `id`, `relevance` and `fields` of every match. For BM25, ask `ranked`.

        A known `bound` on their number spares counting them, which takes as long as finding them.
        """
        found = (part.search(own, bound or part.count(own), "id", *fields)[:2] for part, own in self._each(query))
        return pa.concat_tables(_table(*own, fields, at << self._bits) for at, own in enumerate(found))

    def ranked(self, query: Query, limit: int | None = None) -> pa.Table:
        """The `id` and `relevance` of the best matches, best first, by BM25 with the statistics of all the archives.

        With several, it may hold some that the filters exclude.
        """
        if len(self.parts) == 1:
            [(index, query)], origins = self._each(query), None
        else:
            index, origins = self._joined()
            query = query.and_must_match(*self._joined_filters) if self._joined_filters else query
        scores, columns, addresses = index.search(query, limit or index.count(query), "id")
        moved = np.array([origins[own.segment_ord] for own in addresses], np.int64) << self._bits if origins else 0
        return _table(scores, columns, (), moved)

    def best(self, query: Query, limit: int) -> dict[int, float]:
        """The top matches' scores by id. The earlier day breaks a tie, and what still ties at the cut all goes."""
        ranked: list[tuple[float, int, int]] = []
        for at, (part, own) in enumerate(self._each(query)):
            wanted = 4 * limit + 1
            while (
                len((found := part.search(own, wanted, "id", "day"))[0]) == wanted and found[0][limit] == found[0][-1]
            ):
                wanted *= 8
            scores, (ids, days), _ = found
            ranked += zip((-score for score in scores), days, (i + (at << self._bits) for i in ids), strict=True)
        ranked.sort()
        cut = ranked[limit][:2] if len(ranked) > limit else None
        return {i: -score for score, day, i in ranked[:limit] if (score, day) != cut}

    def nth(self, query: Query, field: FastField, n: int, *, highest: bool) -> float | None:
        """The nth lowest or `highest` value of a field among the matches. None if fewer have one."""
        values = [value for part, own in self._each(query) for value in part.extremes(own, field, n, highest=highest)]
        return sorted(values, reverse=highest)[n - 1] if len(values) >= n else None


def unscored(query: Query) -> Query:
    return Query.const_score_query(query, 0)


def _table(
    scores: Sequence[float], columns: Sequence[Sequence[object]], fields: Sequence[str], moved: Ids | int
) -> pa.Table:
    ids, *rest = columns
    named = {name: pa.array(values, pa.float64()) for name, values in zip(fields, rest, strict=True)}
    return pa.table({"relevance": pa.array(scores, pa.float64()), "id": np.array(ids, np.int64) + moved, **named})
