"""Searching by weighted terms, with the answer that an archive cut at some day would give.

Tantivy's BM25 takes its statistics from the whole index, later articles included. Here a match scores the sum of the
weights that the caller gives, and rarity is counted among the visible articles alone.
"""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from math import log

from tantivy import Occur, Query

from ...index.fulltext import Unit
from ...index.snapshot import Snapshot
from .matching import term_query
from .scope import Scope
from .visible import index_in_scope

Weighted = Sequence[tuple[Iterable[str], float]]
"""Alternative terms, any of which earns a weight once."""

_STEP = 64
"""Weights are rounded to 1 / _STEP, so that their sums are exact in any order."""


class IndexAsOf:
    """One of the indexes, without the articles that had not wholly appeared by `as_of`."""

    def __init__(self, snapshot: Snapshot, unit: Unit, as_of: date) -> None:
        self.index = index_in_scope(snapshot, unit, Scope(as_of))
        self._holders: dict[str, int] = {}
        self.size = self.index.count(Query.all_query())

    def holders(self, term: str) -> int:
        """How many visible texts have the term."""
        if term not in self._holders:
            self._holders[term] = self.index.count(term_query(term, self.index.schema, "text"))
        return self._holders[term]

    def rarity(self, term: str) -> float:
        return log(1 + self.size / (1 + self.holders(term)))

    def query(self, weighted: Weighted, fields: Sequence[str] = ("text",)) -> Query:
        """Matches whatever has one of the terms."""
        schema, clauses = self.index.schema, []
        for terms, weight in weighted:
            forms = [term_query(term, schema, field) for term in sorted(terms) for field in fields]
            any_form = forms[0] if len(forms) == 1 else Query.boolean_query([(Occur.Should, form) for form in forms])
            clauses.append((Occur.Should, Query.const_score_query(any_form, round(weight * _STEP) / _STEP)))
        return Query.boolean_query(clauses) if clauses else Query.empty_query()

    def best(self, query: Query, limit: int, first: date = date.min, last: date = date.max) -> dict[int, float]:
        """The scores, by id, of the top matches published from `first` to `last`. Of equals, the earlier win."""
        if (first, last) != (date.min, date.max):
            query = query.and_must_match(self.index.within("day", first.toordinal(), last.toordinal()))
        return self.index.best(query, limit)

    def scores(self, query: Query, articles: Collection[int]) -> dict[int, float]:
        """By id, the score of each match in some articles."""
        found = self.index.restricted(also=articles).hits(query)
        return dict(zip(found["id"].to_pylist(), found["relevance"].to_pylist(), strict=True))
