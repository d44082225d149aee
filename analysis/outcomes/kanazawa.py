"""Kanazawa's prediction-event links (section IV): cosine, similar predictions and time density.

They find a prediction's topic in later reports. The paper tested only predictions that had come true,
so it never measured how often they call an open one obsolete.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cache, partial
from math import exp, sqrt

from ...index.snapshot import Snapshot
from ...language.identification import analysed_language
from ...language.statements import Statement, read_statement, reading
from ...language.tokens import mask_stored
from ...retrieval.query.weighted import IndexAsOf
from .claims import Claim
from .shortlist import LaterSentence, fetch
from .verdicts import Assessment, Quote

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
"""E and P are the sentences, and the predictions, that hold most of the claim's words, by rarity."""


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


def assess(method: str, snapshot: Snapshot, claims: Sequence[Claim]) -> Iterator[Assessment]:
    index = cache(partial(IndexAsOf, snapshot, "sentences"))
    languages = [analysed_language(f"{claim.title}\n{claim.text}") for claim in claims]
    said = [
        read_statement(language, claim.text, claim.published, is_headline=claim.text == claim.title)
        for claim, language in zip(claims, languages, strict=True)
    ]
    found = [_search(index(claim.as_of), claim, own, method) for claim, own in zip(claims, said, strict=True)]
    fetched = fetch(snapshot, (i for both in found for ids in both for i in ids))
    for claim, language, statement, both in zip(claims, languages, said, found, strict=True):
        reports, predictions = (_distinct(claim, language, (fetched[i] for i in ids if i in fetched)) for ids in both)
        vector = partial(_vector, index(claim.as_of))
        scores = link_scores(
            method,
            vector(statement.lemmas),
            [(vector(_lemmas(report)), report.first_day) for report in reports],
            [vector(_lemmas(prediction)) for prediction in predictions],
        )
        best = sorted(zip(reports, scores, strict=True), key=lambda pair: (-round(pair[1], 6), pair[0].first_day))[:TOP]
        if linked := tuple(Quote.of(*pair) for pair in best if pair[1] > THRESHOLDS[method]):
            yield Assessment(verdict="happened", evidence=linked)
        else:
            yield Assessment(leads=tuple(Quote.of(*pair) for pair in best[:3] if pair[1]))


def _search(index: IndexAsOf, claim: Claim, statement: Statement, method: str) -> tuple[list[int], list[int]]:
    """E, and for the method that uses it P."""
    query = index.query([([term], index.rarity(term)) for term in sorted(statement.terms)])
    later = index.best(query, CANDIDATES, claim.published.last_day + timedelta(days=1))
    predicted = (
        index.best(query.and_must_match(index.index.predictions_only()), CANDIDATES) if method == "similar" else {}
    )
    return list(later), list(predicted)


def _distinct(claim: Claim, language: str, found: Iterable[LaterSentence]) -> list[LaterSentence]:
    """The first printing of each sentence in the claim's language, other than the claim."""
    first = {later.text: later for later in sorted(found, key=lambda later: later.order, reverse=True)}
    return [later for text, later in first.items() if later.language == language and text != claim.text]


def _lemmas(later: LaterSentence) -> list[str]:
    masked = mask_stored(later.sentence, later.text)
    return reading(later.language)(masked, is_headline=later.sentence.field == "title").lemmas


def _vector(index: IndexAsOf, lemmas: Sequence[str]) -> Vector:
    """TF-IDF of content words. The paper does not say how it weighed terms."""
    weights = {term: count * index.rarity(term) for term, count in Counter(filter(None, lemmas)).items()}
    length = sqrt(sum(weight**2 for weight in weights.values()))
    return {term: weight / length for term, weight in weights.items()}
