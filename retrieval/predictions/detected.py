"""The default method's first pass, over the whole list: each prediction's substance, and where it names the topic.

Their log-odds add up, and the score is the chance that results. It uses no BM25, whose word weights come from the
whole index and so from articles after `as_of`. `settling.py` then reads the top of the list.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from tantivy import Occur, Query

from ...index.schema import SENTENCE_BITS
from ...index.searching import SearchIndex, unscored
from ...index.snapshot import Snapshot
from ...language.characteristic import TermWeight
from ...language.substance import Printed, explain_substance, shipped_ranking
from ..lookup import rows_with
from ..query import syntax
from ..query.matching import to_tantivy
from .topic import Ranking, Shown, Topic

SIGNALS = {
    "topic in the sentence": "text",
    "a word of the topic": "text",
    "topic as a phrase": "text",
    "topic in the context": "context",
    "topic in the opening": "opening",
    "topic as the subject": "subject",
    "topic near the verb": "clause",
}
"""Each with the field that it is looked for in. The context is the headline and the sentence before."""

CUES_EXPLAINED = 3
_NAMES_ITS_TOPIC = 0b11
"""The signals that every prediction is given when there is no topic."""

_UNWEIGHED = "2 * score - 4.2 + CASE kind WHEN 'scheduled' THEN -1.4 WHEN 'planned' THEN -0.7 ELSE 0 END"
"""What stands in for the substance of a prediction that was stored without one."""


def sought(signal: str, query: syntax.Query) -> syntax.Query:
    """What has to stand in a signal's field: the query, any of its words, or its words in a row."""
    if signal == "a word of the topic":
        return syntax.Or(tuple(phrase for phrase, negated in syntax.phrases(query) if not negated))
    if signal == "topic as a phrase" and isinstance(query, syntax.And):
        parts = [part for part in query.parts if isinstance(part, syntax.QueryPhrase) and not part.prefix]
        return syntax.QueryPhrase(sum((part.words for part in parts), ())) if len(parts) > 1 else query
    return query


def signalled(index: SearchIndex, query: syntax.Query | None) -> Query:
    """Finds a topic's predictions. Each signal scores a power of two, so a match's relevance tells which it has."""
    if query is None:
        return Query.const_score_query(index.predictions_only(), _NAMES_ITS_TOPIC)
    own, both = (to_tantivy(query, index, fields) for fields in (["text"], ["text", "context"]))
    required = (index.predictions_only(), unscored(own.or_should_match(both)))
    signals = [
        Query.const_score_query(to_tantivy(sought(name, query), index, [field]), 1 << bit)
        for bit, (name, field) in enumerate(SIGNALS.items())
        if index.has(field)
    ]
    return Query.boolean_query([*((Occur.Must, part) for part in required), *((Occur.Should, s) for s in signals)])


def detector(topic: Topic) -> Ranking:
    index = topic.snapshot.indexes["sentences"]
    return of_hits(topic.snapshot, index.hits(signalled(index, topic.query), "substance"), topic.query)


def of_hits(snapshot: Snapshot, hits: pa.Table, query: syntax.Query | None) -> Ranking:
    """The ranking of some matches of `signalled`."""
    snapshot.db.register("signalled", hits)
    is_whole = snapshot.indexes["sentences"].has("substance") and not snapshot.lacking("sentences.substance")
    found = "signalled" if is_whole else f"(SELECT id, relevance FROM signalled) JOIN {_stored(snapshot)} USING (id)"
    weighed = f"SELECT id, substance, relevance::INTEGER AS signals FROM {found}"
    return _ranking(snapshot, weighed, query or syntax.NOTHING)


def log_odds(hits: pa.Table) -> NDArray[np.float64]:
    """Of the score that `of_hits` gives each."""
    odds: NDArray[np.float64] = hits["substance"].to_numpy() + _signal_odds()[hits["relevance"].to_numpy().astype(int)]
    return odds


def most_signalled(query: syntax.Query | None) -> float:
    """The most that signals add to the log-odds of a match."""
    return float(_signal_odds()[_NAMES_ITS_TOPIC] if query is None else _signal_odds().max())


@cache
def _signal_odds() -> NDArray[np.float64]:
    """By a match's relevance."""
    weights = [shipped_ranking()["signals"][name] for name in SIGNALS]
    return np.array([sum(w for bit, w in enumerate(weights) if held >> bit & 1) for held in range(1 << len(weights))])


def every_prediction(snapshot: Snapshot) -> Ranking:
    """The ranking when there is no topic."""
    return _ranking(
        snapshot, f"SELECT id, substance, {_NAMES_ITS_TOPIC} AS signals FROM {_stored(snapshot)}", syntax.NOTHING
    )


def _stored(snapshot: Snapshot) -> str:
    value = f"coalesce(substance, {_UNWEIGHED})" if snapshot.lacking("sentences.substance") else "substance"
    return f"(SELECT id, {value} AS substance FROM sentences WHERE prediction)"


def _ranking(snapshot: Snapshot, weighed: str, query: syntax.Query) -> Ranking:
    weights = shipped_ranking()["signals"]
    odds = " + ".join(f"(signals >> {bit} & 1) * {weights[name]}" for bit, name in enumerate(SIGNALS))
    sql = f"SELECT id, 1 / (1 + exp(-(substance + {odds}))) AS score, signals & 1 = 0 AS in_context FROM ({weighed})"
    return Ranking(sql, partial(_explain, snapshot, weighed, query != syntax.NOTHING), _remarks(snapshot), query)


def _remarks(snapshot: Snapshot) -> Sequence[str]:
    articles = sum(segment.articles for segment in snapshot.segments if segment.lacks("sentences.substance"))
    remark = f"{articles:,} articles were read by an earlier version. `chronoseek reannotate` improves their order."
    return [remark] * bool(articles)


def _explain(snapshot: Snapshot, weighed: str, has_topic: bool, shown: Shown) -> dict[int, list[TermWeight]]:
    """The parts of each sentence's log-odds."""
    explained, weights = _parts_of_substance(snapshot, shown), shipped_ranking()["signals"]
    snapshot.db.execute(f"CREATE OR REPLACE TEMP VIEW weighed AS {weighed}")
    for row in rows_with(snapshot, "weighed", "*", "id", list(shown)):
        parts = explained[row["id"]]
        if abs(sum(parts.values()) - row["substance"]) > 0.001:
            parts = explained[row["id"]] = defaultdict(float, {"[as an earlier version read it]": row["substance"]})
        for bit, name in enumerate(SIGNALS):
            parts[f"[{name}]" if has_topic else "[base]"] += (row["signals"] >> bit & 1) * weights[name]
    return {
        identifier: [TermWeight(name, round(weight, 2)) for name, weight in parts.items() if round(weight, 2)]
        for identifier, parts in explained.items()
    }


def _parts_of_substance(snapshot: Snapshot, shown: Shown) -> dict[int, defaultdict[str, float]]:
    """The part that the detector's probability has is shared among the words that raised it most."""
    from ...language.annotation import explain

    rows = rows_with(snapshot, "articles", "id, first_day, language", "id", [i >> SENTENCE_BITS for i in shown])
    articles = {row["id"]: (row["first_day"], row["language"]) for row in rows}
    printed = [Printed(*shown[i], *articles[i >> SENTENCE_BITS]) for i in shown]
    explained = [defaultdict(float, parts) for parts in explain_substance(printed)]
    for parts, terms in zip(explained, explain(list(shown.values())), strict=True):
        if cues := [term for term in terms if term.weight > 0][:CUES_EXPLAINED]:
            share = parts.pop("[probability]") / sum(cue.weight for cue in cues)
            for cue in cues:
                parts[cue.term] += share * cue.weight
    return dict(zip(shown, explained, strict=True))
