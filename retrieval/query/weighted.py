"""Searching by weighted terms, with the answer that an archive cut at some day would give.

Tantivy's BM25 takes its statistics from the whole index, later articles included. Here a match scores the sum of the
weights that the caller gives, and rarity is counted among the visible articles alone.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from math import log

import tantivy
from tantivy import Occur, Query

from ...index.fulltext import Unit
from ...index.snapshot import Snapshot
from .matching import term_query

Weighted = Sequence[tuple[Iterable[str], float]]
"""Alternative terms, any of which earns a weight once."""

_STEP = 64
"""Weights are rounded to 1 / _STEP, so that their sums are exact in any order."""


class IndexAsOf:
    """One of the indexes, without the articles that had not wholly appeared by `as_of`."""

    def __init__(self, snapshot: Snapshot, unit: Unit, as_of: date) -> None:
        self.index = index = snapshot.indexes[unit]
        self._holders: dict[str, int] = {}
        self.visible: list[tantivy.Query] = []
        """The filters that hide later articles."""
        if as_of < date.max:
            # The index knows only the first day of an article that is dated to a month or a year.
            sql = "SELECT id FROM articles WHERE first_day <= $day AND last_day > $day"
            unfinished = snapshot.table(sql, {"day": as_of})["id"].to_pylist()
            known = index.within("day", 0, as_of.toordinal())
            self.visible = [known.and_must_not_match(self.of_articles(unfinished)) if unfinished else known]
        self.size = index.count(self._seen(Query.all_query()))

    def _seen(self, query: Query) -> Query:
        return query.and_must_match(*self.visible) if self.visible else query

    def of_articles(self, ids: Iterable[int]) -> Query:
        """A filter that adds nothing to a score."""
        return Query.const_score_query(Query.term_set_query(self.index.schema, "article", list(ids)), 0)

    def holders(self, term: str) -> int:
        """How many visible texts have the term."""
        if term not in self._holders:
            self._holders[term] = self.index.count(self._seen(term_query(term, self.index.schema, "text")))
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
        return self.index.best(self._seen(query), limit)
