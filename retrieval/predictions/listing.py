"""A topic's predictions by any method: narrowed, ranked and made into rows that can be traced."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from ...errors import UsageError
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ...language.characteristic import TermWeight
from ...records import Field, Kind, Modifier, Period, Sentence, Target
from ..inspection import stored_sentences
from ..lookup import articles_by_id
from ..query import parse
from ..results import Results, row_limit
from ..scope import IN_SCOPE, Scope
from ..search import query_remarks
from . import baselines, detected, kanazawa
from .topic import Method, Topic

METHODS: dict[str, Method] = {
    "detector": detected.detector,
    **{name: partial(kanazawa.rank, name) for name in kanazawa.METHODS},
    "combined": kanazawa.combined,
    "keywords": baselines.keywords,
    "dated": baselines.dated,
}


@dataclass(frozen=True)
class Prediction:
    topic: str
    rank: int
    id: str
    """The article's key and the sentence's place in it, the same in every archive."""
    article: str
    key: str
    published: str
    source: str | None
    title: str
    url: str | None
    author: str | None
    field: Field
    """Whether `start` and `end` count in the article's title or its text."""
    start: int
    end: int
    sentence: str
    score: float
    probability: float
    """The detector's, whatever the method."""
    kind: Kind | None
    speaker: str | None
    earliest: date | None
    latest: date | None
    modifier: Modifier | None
    date_text: str | None
    """The words that gave `earliest` and `latest`."""
    in_context: bool
    """Whether the topic is named only in the headline or the sentence before."""
    terms: tuple[TermWeight, ...] | None
    """What made the score, strongest first, if that was asked for."""


@dataclass(frozen=True)
class Selection:
    """Which method to ask, and which of its predictions to keep."""

    method: str = "detector"
    dated: bool | None = None
    due: Period | None = None
    explain: bool = False

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise UsageError(f'"{self.method}" is not a method. Choose from {", ".join(METHODS)}.')
        if self.due and self.dated is False:
            raise UsageError("An undated prediction is never due. Leave out --due or --undated.")


def predictions(snapshot: Snapshot, topic: str, selection: Selection, scope: Scope, limit: int) -> Results[Prediction]:
    query = parse(topic)
    ranking = METHODS[selection.method](Topic(snapshot, query, scope))
    ranked = _ranked(snapshot, ranking.sql, selection, scope, limit)
    ids = [row["id"] for row in ranked]
    sentences = stored_sentences(snapshot, ids)
    articles = articles_by_id(snapshot, [identifier >> SENTENCE_BITS for identifier in ids], "author")
    terms = ranking.explain(sentences) if selection.explain and ids else {}
    rows = tuple(
        Prediction(
            topic,
            rank,
            score=row["score"],
            in_context=row["in_context"],
            terms=_strongest_first(terms.get(row["id"], ())) if selection.explain else None,
            **_about(*sentences[row["id"]], articles[row["id"] >> SENTENCE_BITS], selection.due),
        )
        for rank, row in enumerate(ranked, 1)
    )
    total = ranked[0]["total"] if ranked else 0
    return Results(rows, total, [*query_remarks(snapshot, query, scope), *ranking.remarks])


def _ranked(snapshot: Snapshot, scored: str, selection: Selection, scope: Scope, limit: int) -> list[dict[str, Any]]:
    parameters = scope.parameters | {"limit": row_limit(limit)}
    dated = "SELECT id FROM sentences WHERE earliest IS NOT NULL"
    condition = {None: "true", True: f"s.id IN ({dated})", False: f"s.id NOT IN ({dated})"}[selection.dated]
    if selection.due:
        ahead = "SELECT sentence_id FROM times WHERE direction = 'future' AND role = 'content'"
        overlaps = "AND earliest <= $due_last AND latest >= $due_first"
        condition = f"s.id IN ({dated} {overlaps} UNION {ahead} {overlaps})"
        parameters |= {"due_first": selection.due.first_day, "due_last": selection.due.last_day}
    return snapshot.rows(
        f"""SELECT s.id, round(s.score::DOUBLE, 6) AS score, in_context, count(*) OVER () AS total
        FROM ({scored}) s JOIN {IN_SCOPE} a ON a.id = s.id >> {SENTENCE_BITS}
        WHERE {condition} ORDER BY 2 DESC, a.key, s.id LIMIT $limit""",
        parameters,
    )


def _about(sentence: Sentence, text: str, article: dict[str, Any], due: Period | None) -> dict[str, Any]:
    time = sentence.refers_to
    if due and time and not time.period.overlaps(due):  # of several future dates, show the one asked for
        time = next(
            Target(*t[:2], t.period) for t in sentence.times if t.is_ahead and t.period and t.period.overlaps(due)
        )
    earliest, latest, modifier = (time and time.period) or (None, None, None)
    return article | {
        "id": f"{article['key']}:{'h' if sentence.field == 'title' else ''}{sentence.start}",
        "field": sentence.field,
        "start": sentence.start,
        "end": sentence.end,
        "sentence": text,
        "probability": sentence.score,
        "kind": sentence.kind,
        "speaker": sentence.speaker,
        "earliest": earliest,
        "latest": latest,
        "modifier": modifier,
        "date_text": time and text[time.start - sentence.start : time.end - sentence.start],
    }


def _strongest_first(terms: Sequence[TermWeight]) -> tuple[TermWeight, ...]:
    return tuple(sorted(terms, key=lambda term: (-abs(term.weight), term.term)))
