"""The default method: the detector's probability, stored at ingest, times a factor for where the topic is named.

It uses no BM25, whose word weights come from the whole index and so from articles after `as_of`.
"""

from tantivy import Occur, Query

from ...language.characteristic import TermWeight
from ..query.matching import to_tantivy
from .topic import Ranking, Shown, Topic

MATCHED, IN_SENTENCE, IN_CONTEXT = 0.4, 0.5, 0.1
"""The parts of the factor. A sentence's context is its headline and the sentence before it."""


def detector(topic: Topic) -> Ranking:
    index = topic.snapshot.indexes["sentences"]
    own, context, both = (
        to_tantivy(topic.query, index, fields) for fields in (["text"], ["context"], ["text", "context"])
    )
    clauses = [
        (Occur.Must, index.predictions_only()),
        (Occur.Must, Query.const_score_query(own.or_should_match(both), MATCHED)),
        (Occur.Should, Query.const_score_query(own, IN_SENTENCE)),
        (Occur.Should, Query.const_score_query(context, IN_CONTEXT)),
    ]
    topic.snapshot.db.register("hits", index.hits(Query.boolean_query(clauses), "score"))
    factor = "round(relevance, 2)"
    sql = f"SELECT id, score * {factor} AS score, {factor} < {MATCHED + IN_SENTENCE} AS in_context FROM hits"
    return Ranking(sql, _explain)


def every_prediction() -> Ranking:
    """The ranking when there is no topic: the detector's probability alone."""
    return Ranking("SELECT id, score, false AS in_context FROM sentences WHERE prediction", _explain)


def _explain(shown: Shown) -> dict[int, list[TermWeight]]:
    from ...language.annotation import explain

    return dict(zip(shown, explain(list(shown.values())), strict=True))
