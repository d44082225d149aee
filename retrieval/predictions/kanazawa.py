"""TIRT, TDRT, TDPT and their combination (Kanazawa, Jatowt and Tanaka 2011, section III).

F(S) is the mean CV(t) of a sentence's characteristic terms. Above 0, the sentence is more like the
future collection than the past one, and so a prediction.
"""

from collections import defaultdict
from functools import partial

from ...index.snapshot import Snapshot
from ...language.characteristic import TermWeight
from ..lookup import rows_with
from ..query.scope import Scope
from .collections import by_publication_time, topic_dependent, topic_independent, topic_languages, weights_of
from .topic import Ranking, Shown, Topic

METHODS = ("tirt", "tdrt", "tdpt")


def rank(method: str, topic: Topic) -> Ranking:
    topic.define_sentences()
    remarks = _define_weights(topic, method)
    sql = f"SELECT id, avg(weight) AS score, false AS in_context FROM {method} GROUP BY id HAVING score > 0"
    return Ranking(sql, partial(_explain, topic.snapshot, method), remarks)


def combined(topic: Topic) -> Ranking:
    """The mean of the three F(S), each divided by its root mean square over the topic.

    The paper suggests combining them but not how. Their scales differ by orders of magnitude.
    """
    topic.define_sentences()
    remarks = [remark for method in METHODS for remark in _define_weights(topic, method)]
    shares = " UNION ALL ".join(
        f"""SELECT id, term, weight / count(*) OVER (PARTITION BY id) / {len(METHODS)}
            / (SELECT sqrt(avg(f * f)) FROM (SELECT avg(weight) AS f FROM {method} GROUP BY id)) AS share
            FROM {method}"""
        for method in METHODS
    )
    summed = f"SELECT id, term, sum(share::DECIMAL(18, 8)) AS weight FROM ({shares}) WHERE isfinite(share) GROUP BY ALL"
    topic.snapshot.define("combined", summed)
    sql = "SELECT id, sum(weight) AS score, false AS in_context FROM combined GROUP BY id HAVING score > 0"
    return Ranking(sql, partial(_explain, topic.snapshot, "combined"), remarks)


def every_score(method: str, topic: Topic) -> str:
    """SQL for the `id` and `score` of each sentence with a characteristic term, those below 0 included."""
    if method == "combined":
        combined(topic)
        return "SELECT id, sum(weight) AS score FROM combined GROUP BY id"
    rank(method, topic)
    return f"SELECT id, avg(weight) AS score FROM {method} GROUP BY id"


def _define_weights(topic: Topic, method: str) -> list[str]:
    """Make a table, named after the method, of each sentence's characteristic terms."""
    snapshot = topic.snapshot
    remarks: list[str] = []
    if method == "tdpt":
        weights = by_publication_time(snapshot)
    elif method == "tdrt":
        collections, remarks = topic_dependent(snapshot)
        weights = weights_of(collections)
    else:
        known = Scope(as_of=topic.scope.as_of)  # TIRT learns from every article that the reader can see
        collections, remarks = topic_independent(snapshot, known, topic_languages(snapshot))
        weights = weights_of(collections)
    snapshot.db.register("weights", weights)
    # Decimals add up the same in any order, so a ranking does not depend on threads.
    sql = """SELECT id, term, weight::DECIMAL(18, 6) AS weight
        FROM (SELECT id, language, day, unnest(terms) AS term FROM topic) NATURAL JOIN weights WHERE weight != 0"""
    snapshot.define(method, sql)
    return remarks


def _explain(snapshot: Snapshot, table: str, shown: Shown) -> dict[int, list[TermWeight]]:
    terms = defaultdict(list)
    for row in rows_with(snapshot, table, "id, term, weight::DOUBLE AS weight", "id", list(shown)):
        terms[row["id"]].append(TermWeight(row["term"], row["weight"]))
    return terms
