"""Kanazawa's Figure 1 (section III.B.2): how far down a topic's sentences its predictions lie.

Every sentence of the topic is ranked, not only those that a method would list.
"""

import random
from dataclasses import dataclass

from ....core.errors import InputError
from ....index.snapshot import Snapshot
from ....retrieval.inspection import PREDICTION_ID_SQL
from ....retrieval.predictions import kanazawa
from ....retrieval.predictions.listing import METHODS
from ....retrieval.predictions.topic import Topic
from ....retrieval.query.syntax import parse
from ....retrieval.results import Results
from .design import ExperimentSetup, share
from .judgments import read_judgments

SAMPLE_SIZE = 100
STEPS = 20

_SENTENCES = f"""(
    SELECT s.id AS row, {PREDICTION_ID_SQL} AS id, published, s.text AS sentence
    FROM topic JOIN sentences s USING (id) JOIN articles a ON a.id = s.article_id
)"""
"""The topic's sentences, under the ids that `Prediction` gives them."""


@dataclass(frozen=True)
class Sampled:
    topic: str
    id: str
    published: str
    sentence: str
    prediction: None = None
    """Left empty for the judge to fill in."""


@dataclass(frozen=True)
class RecallAtDepth:
    method: str
    depth: float
    """The share of each topic's sentences read, best first."""
    found: int
    predictions: int
    """The number of predictions in the sample, over all topics."""
    recall: float | None


def sample(snapshot: Snapshot, design: ExperimentSetup) -> Results[Sampled]:
    """Sentences drawn at random from each topic, to be judged for `recall`. The draw is the same each time."""
    rows = []
    for topic in design.each_topic():
        Topic(snapshot, parse(topic), design.scope).define_sentences()
        every = snapshot.rows(f"SELECT id, published, sentence FROM {_SENTENCES} ORDER BY id")
        drawn = random.Random(0).sample(every, min(design.top or SAMPLE_SIZE, len(every)))
        rows += [Sampled(topic, **row) for row in drawn]
    return Results(tuple(rows), len(rows))


def recall(snapshot: Snapshot, design: ExperimentSetup) -> Results[RecallAtDepth]:
    judgments = read_judgments(design)
    places: dict[str, list[tuple[int, int]]] = {method: [] for method in design.methods_among(METHODS)}
    remarks = []
    for topic in design.each_topic():
        # A sentence drawn for one topic is no random draw from another that it happens to mention.
        judged = {j.id: j.is_prediction for j in judgments if j.topic in (None, topic)}
        for method, found in places.items():
            ranked = _ranked(method, Topic(snapshot, parse(topic), design.scope))
            found += [(rank, len(ranked)) for rank, sentence in enumerate(ranked, 1) if judged.get(sentence)]
        labels = [judged[sentence] for sentence in ranked if sentence in judged]
        remarks.append(f"{topic}: {len(labels):,} of {len(ranked):,} sentences judged, {sum(labels):,} as predictions.")
    if not any(places.values()):
        raise InputError(
            f"{design.labels} marks no sentence of these topics as a prediction. Judge a `sample` of them."
        )
    rows = []
    for method, found in places.items():
        for step in range(STEPS + 1):
            reached = sum(rank * STEPS <= step * size for rank, size in found)
            rows.append(RecallAtDepth(method, step / STEPS, reached, len(found), share(reached, len(found))))
    return Results(tuple(rows), len(rows), remarks)


def _ranked(method: str, topic: Topic) -> list[str]:
    """Sentences by score, where none counts as 0. A hash orders ties, which is random but repeatable."""
    if method == "detector":
        topic.define_sentences()
        scores = "SELECT id, score FROM topic JOIN sentences USING (id)"
    elif method in (*kanazawa.METHODS, "combined"):
        scores = kanazawa.every_score(method, topic)
    else:
        scores = METHODS[method](topic).sql
    sql = f"""SELECT t.id FROM {_SENTENCES} t LEFT JOIN ({scores}) s ON s.id = t.row
        ORDER BY round(coalesce(score, 0)::DOUBLE, 6) DESC, md5(t.id)"""
    return [row["id"] for row in topic.snapshot.rows(sql)]
