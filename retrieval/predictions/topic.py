"""What every ranking method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...core.records import Sentence
from ...index.snapshot import Snapshot
from ...language.characteristic import TermWeight
from ..query.matching import to_tantivy
from ..query.scope import IN_SCOPE, Scope
from ..query.syntax import Query

Shown = Mapping[int, tuple[Sentence, str]]
"""The sentences that made the list, by id, with their text."""
Explainer = Callable[[Shown], Mapping[int, Sequence[TermWeight]]]


class Topic(NamedTuple):
    snapshot: Snapshot
    query: Query
    scope: Scope

    def define_sentences(self) -> None:
        """Make the table `topic`: every sentence in scope that itself matches the query."""
        index = self.snapshot.indexes["sentences"]
        self.snapshot.db.register("hits", index.ranked(to_tantivy(self.query, index, ["text"])))
        sql = f"""SELECT s.id, relevance, a.first_day AS day, a.language, collection, terms
            FROM hits JOIN sentences s USING (id) JOIN {IN_SCOPE} a ON a.id = s.article_id"""
        self.snapshot.define("topic", sql, self.scope.parameters)


class Ranking(NamedTuple):
    sql: str
    """Gives the `id` and `score` of each sentence that the method takes for a prediction, and `in_context`."""
    explain: Explainer
    remarks: Sequence[str] = ()
    settled_for: Query | None = None
    """The query for which `settling.py` reads the top of the list. None leaves the scores as they are."""


Ranker = Callable[[Topic], Ranking]
