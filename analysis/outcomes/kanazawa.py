"""Kanazawa's prediction-event links (section IV): cosine, similar predictions and time density.

They find a prediction's topic in later reports. The paper tested only predictions that had come true,
so it never measured how often they call an open one obsolete.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from math import exp, log, sqrt

from ...index.snapshot import Snapshot
from .shortlist import Question, Report, any_of, fetch_reports, holders
from .verdicts import Coverage, Outcome, Quote

Vector = Mapping[str, float]

THRESHOLDS = {"cosine": 0.3, "similar": 0.2, "density": 0.2}
TOP = 10
LEAST_SIMILARITY = 0.1
"""Section IV.B: time density drops the candidates below it."""
THETA = 0.4
"""The cosine above which two predictions are similar. The paper does not give it."""
DECAY_DAYS = 3
"""The paper does not define TimeSim; ours is exp(-days apart / DECAY_DAYS)."""
CANDIDATES = 200
"""E and P are the sentences, and the predictions, that BM25 ranks best for the claim's words."""


def cosine(one: Vector, other: Vector) -> float:
    """Of vectors of length 1."""
    return sum(weight * other.get(term, 0) for term, weight in one.items())


def link_scores(
    method: str, claim: Vector, events: Sequence[tuple[Vector, date]], predictions: Sequence[Vector]
) -> list[float]:
    """PRLinkScore(p, e) for each event report e."""
    own = [cosine(claim, event) for event, _ in events]
    if method == "similar":
        similar = [other for other in predictions if cosine(claim, other) > THETA]
        return [
            score + sum(cosine(other, event) for other in similar)
            for score, (event, _) in zip(own, events, strict=True)
        ]
    if method == "density":
        kept = {i: day for i, (_, day) in enumerate(events) if own[i] >= LEAST_SIMILARITY}

        def around(i: int) -> float:
            return sum(own[j] * exp(-abs((day - kept[i]).days) / DECAY_DAYS) for j, day in kept.items() if j != i)

        return [own[i] + around(i) if i in kept else 0 for i in range(len(events))]
    return own


def link(snapshot: Snapshot, method: str, questions: Sequence[Question], coverage: Coverage) -> Iterator[Outcome]:
    vector = _vectorizer(snapshot)
    found = [_search(snapshot, question, with_predictions=method == "similar") for question in questions]
    fetched = fetch_reports(snapshot, (i for both in found for ids in both for i in ids))

    def visible(question: Question, ids: Sequence[int]) -> list[Report]:
        reports = (fetched[i] for i in ids if i in fetched and question.can_see(fetched[i]))
        distinct = {r.text: r for r in sorted(reports, key=lambda r: (r.first_day, r.key, r.position), reverse=True)}
        return [report for text, report in distinct.items() if text != question.claim.text]

    for question, (later, predicted) in zip(questions, found, strict=True):
        reports = visible(question, later)
        scores = link_scores(
            method,
            vector(question.statement.lemmas),
            [(vector(report.statement.lemmas), report.first_day) for report in reports],
            [vector(report.statement.lemmas) for report in visible(question, predicted)],
        )
        best = sorted(zip(reports, scores, strict=True), key=lambda pair: (-round(pair[1], 6), pair[0].first_day))[:TOP]
        outcome = Outcome.of(question.claim, coverage.undecided(question))
        if linked := tuple(Quote.of(*pair) for pair in best if pair[1] > THRESHOLDS[method]):
            yield replace(outcome, verdict="happened", status="obsolete", evidence=linked)
        else:
            yield replace(outcome, leads=tuple(Quote.of(*pair) for pair in best[:3] if pair[1]))


def _search(snapshot: Snapshot, question: Question, *, with_predictions: bool) -> tuple[list[int], list[int]]:
    index, weights = snapshot.indexes["sentences"], dict.fromkeys(sorted(question.statement.terms), 1.0)
    made, as_of = question.claim.published.last_day.toordinal(), question.as_of.toordinal()
    later = (
        index.best(any_of(index, ["text"], weights, index.within("day", made + 1, as_of)), CANDIDATES)
        if made < as_of
        else {}
    )
    if not with_predictions:
        return list(later), []
    known = index.within("day", 0, as_of).and_must_match(index.predictions_only())
    return list(later), list(index.best(any_of(index, ["text"], weights, known), CANDIDATES))


def _vectorizer(snapshot: Snapshot) -> Callable[[Sequence[str]], Vector]:
    """TF-IDF of content words. The paper does not say how it weighed terms."""
    index = snapshot.indexes["sentences"]
    rarity = cache(lambda term: log(1 + index.searcher.num_docs / (1 + holders(index, term))))

    def vector(lemmas: Sequence[str]) -> Vector:
        weights = {term: count * rarity(term) for term, count in Counter(filter(None, lemmas)).items()}
        length = sqrt(sum(weight**2 for weight in weights.values()))
        return {term: weight / length for term, weight in weights.items()}

    return vector
