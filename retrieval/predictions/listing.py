"""A topic's predictions by any method: ranked, filtered and made into rows that can be traced."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any, Self

import pyarrow as pa

from ...core.errors import UsageError
from ...core.records import Field, Figure, Form, Kind, Modifier, Period, Sentence, SpeakerType, Target
from ...index.notes import Note
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ...language.characteristic import TermWeight
from ..cache import ResultCache
from ..forecasters.directory import speaker_remarks
from ..inspection import prediction_id, stored_sentences
from ..lookup import articles_by_id, as_printed, rows_with
from ..notes import note_on
from ..query.filters import Filter, require_choices
from ..query.paging import PageItem, Paging, count_results, select_page
from ..query.scope import Scope
from ..query.syntax import Query, parse
from ..reprints.printings import Printing
from ..results import Results
from ..search import query_remarks
from . import baselines, detected, kanazawa, leading
from .candidates import define_candidates, find_matches, fold_all
from .settling import Settled, settle
from .topic import Explainer, Ranker, Ranking, Shown, Topic

METHODS: dict[str, Ranker] = {
    "detector": detected.detector,
    **{name: partial(kanazawa.rank, name) for name in kanazawa.METHODS},
    "combined": kanazawa.combined,
    "keywords": baselines.keywords,
    "dated": baselines.dated,
}


@dataclass(frozen=True)
class Prediction:
    topic: str
    """Empty in a list without a query."""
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
    """The detector's probability that it is a prediction, whatever the method."""
    kind: Kind | None
    speaker: str | None
    """As its article names them, or as a person has corrected it. `forecasters` joins the names of all articles."""
    speaker_type: SpeakerType | None
    speaks_for: str | None
    """The body of a spokesperson."""
    earliest: date | None
    latest: date | None
    modifier: Modifier | None
    date_text: str | None
    """The words that gave `earliest` and `latest`."""
    date_rule: str | None
    """The name of the rule that read them."""
    figures: tuple[Figure, ...]
    """The numbers that it forecasts."""
    in_context: bool
    """Whether the topic is named only in the headline or the sentence before."""
    terms: tuple[TermWeight, ...] | None
    """What made the score, strongest first, if that was asked for."""
    printings: tuple[Printing, ...]
    """Oldest first. The first is this one, and the rest are its reprints."""
    note: str | None
    """What a person has noted about it."""


@dataclass(frozen=True)
class Selection:
    """How predictions are found and made into rows."""

    method: str = "detector"
    explain: bool = False
    fold: bool = True
    """Whether a prediction and its reprints are one row."""


def predictions(
    snapshot: Snapshot, topic: str, selection: Selection, where: Filter, paging: Paging
) -> Results[Prediction]:
    """One page of a topic's predictions, or with an empty topic of the whole archive's."""
    if selection.method == "detector" and leading.is_available(snapshot):
        matches = leading.TopicMatches(snapshot, parse(topic) if topic.strip() else None, where, paging.sort)
        page = matches.page(paging, fold=selection.fold)
    else:
        page = _page_of_all(snapshot, topic, selection, where, paging)
    listing = PredictionList(snapshot, topic, where, [*_remarks(snapshot, topic, where), *page.ranking.remarks])
    explain = partial(_explain, page.ranking, page.settled) if selection.explain else None
    rows = listing.rows(page.items, paging.first_rank, explain)
    return Results(rows, page.total, listing.remarks, is_exact=page.is_exact)


def count_predictions(snapshot: Snapshot, query: Query, where: Filter) -> int:
    """The exact length of the default method's list. This replaces the snapshot's `candidates`."""
    if leading.is_available(snapshot):
        return leading.TopicMatches(snapshot, query, where).total()
    sql = detected.detector(Topic(snapshot, query, Scope(where.scope.as_of))).sql
    matches = find_matches(snapshot, sql, where.scope.as_of, detailed=where.needs_details)
    define_candidates(snapshot, matches, where, fold_all(snapshot, matches))
    return count_results(snapshot, where)


def _page_of_all(
    snapshot: Snapshot, topic: str, selection: Selection, where: Filter, paging: Paging
) -> leading.RankedPage:
    ranking = _rank(snapshot, topic, selection.method, where.scope.as_of)
    matches = find_matches(
        snapshot, ranking.sql, where.scope.as_of, detailed=paging.sort == "due" or where.needs_details
    )
    define_candidates(snapshot, matches, where, fold_all(snapshot, matches) if selection.fold else ())
    settled, items = settle(snapshot, ranking.settled_for, where), select_page(snapshot, where, paging)
    return leading.RankedPage(items, count_results(snapshot, where), True, ranking, settled)


@dataclass(frozen=True)
class PredictionList:
    """The predictions that are now the snapshot's `candidates`, and the way to fetch their rows."""

    snapshot: Snapshot
    topic: str
    where: Filter
    remarks: list[str]

    @classmethod
    def of(cls, snapshot: Snapshot, topic: str, method: str, where: Filter, cache: ResultCache) -> Self:
        """With every reprint folded and every column filled, as exact counts and facets need."""
        as_of = where.scope.as_of

        def find() -> tuple[pa.Table, list[list[int]], Sequence[str], Query | None]:
            ranking = _rank(snapshot, topic, method, as_of)
            matches = find_matches(snapshot, ranking.sql, as_of, detailed=True)
            return matches, fold_all(snapshot, matches), ranking.remarks, ranking.settled_for

        key = "predictions", topic, method, as_of
        matches, groups, remarks, query = cache.get(snapshot, key, find, lambda found: len(found[0]))
        define_candidates(snapshot, matches, where, groups)
        settle(snapshot, query, where)
        return cls(snapshot, topic, where, [*_remarks(snapshot, topic, where), *remarks])

    def rows(
        self, items: Sequence[PageItem], first_rank: int = 1, explain: Explainer | None = None
    ) -> tuple[Prediction, ...]:
        """Read the text and citation of these items, and of no others."""
        snapshot, shown = self.snapshot, [item.ids[0] for item in items]
        sentences = stored_sentences(snapshot, ids := [identifier for item in items for identifier in item.ids])
        articles = articles_by_id(snapshot, [i >> SENTENCE_BITS for i in ids], "author", "page", "form")
        printed = as_printed(snapshot, articles.values(), self.where.scope)
        in_context = {r["id"]: r["in_context"] for r in rows_with(snapshot, "matches", "id, in_context", "id", shown)}
        terms = {}
        if explain and shown:  # a row has the score of its best printing, so that one is explained
            scores = {row["id"]: row["score"] for row in rows_with(snapshot, "candidates", "id, score", "id", ids)}
            best = {max(item.ids, key=scores.__getitem__): item.ids[0] for item in items}
            terms = {best[i]: own for i, own in explain({i: sentences[i] for i in best}).items()}

        def sources(identifier: int) -> list[dict[str, Any]]:
            return printed[articles[identifier >> SENTENCE_BITS]["key"]]

        return tuple(
            Prediction(
                self.topic,
                rank,
                score=item.score,
                in_context=in_context[first],
                terms=_strongest_first(terms.get(first, ())) if explain else None,
                printings=tuple(_printing(sentences[i][0], article) for i in item.ids for article in sources(i)),
                note=note.value if (note := note_on(snapshot, first, "note", self.where.scope.as_of)) else None,
                **_about(*sentences[first], sources(first)[0], self.where.due),
                **_speaker(sentences[first][0], note_on(snapshot, first, "speaker")),
            )
            for rank, (first, item) in enumerate(zip(shown, items, strict=True), first_rank)
        )


def _rank(snapshot: Snapshot, topic: str, method: str, as_of: date) -> Ranking:
    require_choices("method", [method], METHODS)
    if topic.strip():
        return METHODS[method](Topic(snapshot, parse(topic), Scope(as_of)))
    if method != "detector":
        raise UsageError(f"The method {method} ranks the sentences of a topic. Give a query, or leave out the method.")
    return detected.every_prediction(snapshot)


def _explain(ranking: Ranking, settled: Sequence[Settled], shown: Shown) -> dict[int, Sequence[TermWeight]]:
    terms = dict(ranking.explain(shown))
    return terms | {row.id: [*terms[row.id], *row.terms] for row in settled if row.id in terms}


def _remarks(snapshot: Snapshot, topic: str, where: Filter) -> list[str]:
    remarks = query_remarks(snapshot, parse(topic), where.scope) if topic.strip() else where.scope.remarks(snapshot)
    return remarks + (speaker_remarks(snapshot, where.speaker, where.scope.as_of) if where.speaker else [])


def _printing(sentence: Sentence, article: dict[str, Any]) -> Printing:
    cited = (article[name] for name in ("article", "published", "source", "page", "url"))
    return Printing(prediction_id(article["key"], sentence.field, sentence.start), *cited)


def _about(sentence: Sentence, text: str, article: dict[str, Any], due: Period | None) -> dict[str, Any]:
    time = sentence.refers_to
    if due and not (time and time.period.overlaps(due)):  # of several future dates, show the one asked for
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
        "figures": sentence.figures,
        "earliest": earliest,
        "latest": latest,
        "modifier": modifier,
        "date_text": time and text[time.start - sentence.start : time.end - sentence.start],
        "date_rule": time and next((t.rule for t in sentence.times if t.start < time.end and t.end > time.start), None),
    }


def _speaker(sentence: Sentence, corrected: Note | None) -> dict[str, Any]:
    found = (
        (corrected.value, None, None) if corrected else (sentence.speaker, sentence.speaker_type, sentence.speaks_for)
    )
    return dict(zip(("speaker", "speaker_type", "speaks_for"), found, strict=True))


def _strongest_first(terms: Sequence[TermWeight]) -> tuple[TermWeight, ...]:
    return tuple(sorted(terms, key=lambda term: (-abs(term.weight), term.term)))
