"""The default method: the detector's probability, stored at ingest, joined with relevance to the query."""

from collections.abc import Sequence

import pyarrow as pa

from ...language.characteristic import TermWeight
from ..query.matching import to_tantivy
from .topic import Ranking, Shown, Topic

RELEVANCE_SHARE = 0.2
"""How much of the score BM25, over a sentence and its context, can take. It favours short sentences, so it nudges."""
CONTEXT_FACTOR = 0.5
"""For a sentence whose topic is named only in the headline or the sentence before."""


def detector(topic: Topic) -> Ranking:
    direct, with_context = (_predictions(topic, fields) for fields in (["text"], ["text", "context"]))
    topic.snapshot.db.register("direct", direct)
    topic.snapshot.db.register("with_context", with_context)
    sql = f"""
        SELECT id, in_context, score * if(in_context, {CONTEXT_FACTOR}, 1)
            * (1 - {RELEVANCE_SHARE} / (1 + round(relevance, 4) / {_half_relevance(with_context)})) AS score
        FROM (SELECT id, direct.id IS NULL AS in_context, coalesce(with_context.score, direct.score) AS score,
                     coalesce(with_context.relevance, direct.relevance) AS relevance
              FROM direct FULL JOIN with_context USING (id))"""
    return Ranking(sql, _explain)


def _half_relevance(hits: pa.Table) -> float:
    """The topic's median BM25: a sentence with it loses half of RELEVANCE_SHARE."""
    ordered = hits["relevance"]  # best first
    return max(round(ordered[len(ordered) // 2].as_py(), 2), 0.01) if len(ordered) else 1.0


def _predictions(topic: Topic, fields: Sequence[str]) -> pa.Table:
    index = topic.snapshot.indexes["sentences"]
    return index.hits(to_tantivy(topic.query, index.schema, fields).and_must_match(index.predictions_only()), "score")


def _explain(shown: Shown) -> dict[int, list[TermWeight]]:
    from ...language.annotation import explain

    return dict(zip(shown, explain(list(shown.values())), strict=True))
