"""A topic's predictions by any method: narrowed, ranked and made into rows that can be traced."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any

from ...core.errors import UsageError
from ...core.records import Field, Form, Kind, Modifier, Period, Sentence, Target
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ...language.characteristic import TermWeight
from ..inspection import prediction_id, stored_sentences
from ..lookup import articles_by_id
from ..notes import note_on
from ..query.scope import IN_SCOPE, Scope
from ..query.syntax import parse
from ..reprints.printings import Printing, other_sources, printings_of
from ..results import Results
from ..search import query_remarks
from . import baselines, detected, kanazawa
from .choosing import choose
from .topic import Ranker, Ranking, Topic

METHODS: dict[str, Ranker] = {
    "detector": detected.detector,
    **{name: partial(kanazawa.rank, name) for name in kanazawa.METHODS},
    "combined": kanazawa.combined,
    "keywords": baselines.keywords,
    "dated": baselines.dated,
}
ADVERTISEMENT_FACTOR = 0.1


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
    page: str | None
    form: Form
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
    date_rule: str | None
    """The name of the rule that read them."""
    in_context: bool
    """Whether the topic is named only in the headline or the sentence before."""
    terms: tuple[TermWeight, ...] | None
    """What made the score, strongest first, if that was asked for."""
    printings: tuple[Printing, ...]
    """Oldest first. The first is this one, and the rest are its reprints."""
    note: str | None
    """A person's."""


@dataclass(frozen=True)
class Selection:
    """Which method to ask, and which of its predictions to keep."""

    method: str = "detector"
    dated: bool | None = None
    due: Period | None = None
    explain: bool = False
    fold: bool = True
    """Whether a prediction and its reprints are one row."""

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise UsageError(f'"{self.method}" is not a method. Choose from {", ".join(METHODS)}.')
        if self.due and self.dated is False:
            raise UsageError("An undated prediction is never due. Leave out --due or --undated.")


def predictions(snapshot: Snapshot, topic: str, selection: Selection, scope: Scope, limit: int) -> Results[Prediction]:
    query = parse(topic)
    ranking = METHODS[selection.method](Topic(snapshot, query, scope))
    found = listed(snapshot, topic, ranking, selection, scope, limit)
    return replace(found, remarks=[*query_remarks(snapshot, query, scope), *ranking.remarks])


def listed(
    snapshot: Snapshot, topic: str, ranking: Ranking, selection: Selection, scope: Scope, limit: int
) -> Results[Prediction]:
    _define_ranked(snapshot, ranking.sql, selection, scope)
    best, groups, total, is_exact = choose(snapshot, selection.fold, limit)
    ids = [identifier for row in best for identifier in groups.get(row["id"], [row["id"]])]
    sentences = stored_sentences(snapshot, ids)
    articles = articles_by_id(snapshot, [identifier >> SENTENCE_BITS for identifier in ids], "author", "page", "form")
    copies = other_sources(snapshot, {article["key"] for article in articles.values()})
    terms = ranking.explain({row["id"]: sentences[row["id"]] for row in best}) if selection.explain and ids else {}

    def printings(identifier: int) -> list[Printing]:
        sentence, article = sentences[identifier][0], articles[identifier >> SENTENCE_BITS]
        return printings_of(prediction_id(article["key"], *sentence[:2]), article, copies.get(article["key"], ()))

    rows = tuple(
        Prediction(
            topic,
            rank,
            score=row["score"],
            in_context=row["in_context"],
            terms=_strongest_first(terms.get(row["id"], ())) if selection.explain else None,
            printings=tuple(one for each in groups.get(row["id"], [row["id"]]) for one in printings(each)),
            note=note.value if (note := note_on(snapshot, row["id"], "note")) else None,
            **_about(*sentences[row["id"]], articles[row["id"] >> SENTENCE_BITS], selection.due),
        )
        for rank, row in enumerate(best, 1)
    )
    return Results(rows, total, is_exact=is_exact)


def _define_ranked(snapshot: Snapshot, scored: str, selection: Selection, scope: Scope) -> None:
    parameters = scope.parameters
    dated = "SELECT id FROM sentences WHERE earliest IS NOT NULL"
    condition = {None: "true", True: f"s.id IN ({dated})", False: f"s.id NOT IN ({dated})"}[selection.dated]
    if selection.due:
        ahead = "SELECT sentence_id FROM times WHERE direction = 'future' AND role = 'content'"
        overlaps = "AND earliest <= $due_last AND latest >= $due_first"
        condition = f"s.id IN ({dated} {overlaps} UNION {ahead} {overlaps})"
        parameters |= {"due_first": selection.due.first_day, "due_last": selection.due.last_day}
    if snapshot.rejected:
        condition += " AND s.id NOT IN (FROM rejected)"
    sql = f"""SELECT s.id, a.key, in_context,
            round(s.score::DOUBLE * if(form = 'advertisement' AND s.score > 0, {ADVERTISEMENT_FACTOR}, 1), 6) AS score
        FROM ({scored}) s JOIN {IN_SCOPE} a ON a.id = s.id >> {SENTENCE_BITS} WHERE {condition}"""
    snapshot.define("ranked", sql, parameters)


def _about(sentence: Sentence, text: str, article: dict[str, Any], due: Period | None) -> dict[str, Any]:
    time = sentence.refers_to
    if due and time and not time.period.overlaps(due):  # of several future dates, show the one asked for
        time = next(
            Target(*t[:2], t.period) for t in sentence.times if t.is_ahead and t.period and t.period.overlaps(due)
        )
    earliest, latest, modifier = (time and time.period) or (None, None, None)
    return article | {
        "id": prediction_id(article["key"], sentence.field, sentence.start),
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
        "date_rule": time and next((t.rule for t in sentence.times if t.start < time.end and t.end > time.start), None),
    }


def _strongest_first(terms: Sequence[TermWeight]) -> tuple[TermWeight, ...]:
    return tuple(sorted(terms, key=lambda term: (-abs(term.weight), term.term)))
