"""A report of just the rows that a reader picked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ...core.errors import NotFoundError
from ...core.records import Published
from ...index.snapshot import Snapshot
from ...retrieval.forecasters.directory import forecasters_of
from ...retrieval.inspection import sentence_named
from ...retrieval.predictions.listing import Prediction
from ...retrieval.predictions.single import prediction
from ...retrieval.query.scope import Scope
from ..outcomes.checking import Checking, check_predictions
from ..outcomes.verdicts import Outcome
from .cited import CitedArticle, Imprint, cited_articles, printed_articles


class Picks(NamedTuple):
    predictions: Sequence[str]
    events: Sequence[str]
    """The sentence that tells of each, named as a prediction would be."""
    articles: Sequence[str]
    """Their keys."""


@dataclass(frozen=True)
class PickedReport:
    """Each kind of row is in the order of publication."""

    predictions: tuple[Prediction, ...]
    outcomes: tuple[Outcome, ...]
    """One for each prediction, if they were checked."""
    events: tuple[Prediction, ...]
    articles: tuple[CitedArticle, ...]
    citations: dict[Imprint, CitedArticle]
    """Every article picked or quoted, oldest first."""
    credited: Mapping[str, str | None]
    """By the id of each prediction, its forecaster's usual name."""
    as_of: date
    left_out: int
    """The picks that the archive does not hold, did not by `as_of`, or that a person has rejected."""


def picked_report(snapshot: Snapshot, picks: Picks, scope: Scope, *, check: bool) -> PickedReport:
    """Only `as_of` hides a pick. The scope's sources are cited where several printed the same article."""
    predictions, events = (
        tuple(sorted({row.id: row for row in _sentences(snapshot, names, scope)}.values(), key=_oldest_first))
        for names in (picks.predictions, picks.events)
    )
    articles = tuple(own[0] for own in printed_articles(snapshot, set(picks.articles), scope).values())
    outcomes = check_predictions(snapshot, predictions, Checking("evidence", scope)).rows if check else ()
    quoted = {(row.key, row.source) for row in (*predictions, *events)} | {(own.key, own.source) for own in articles}
    quoted |= {(quote.key, quote.source) for outcome in outcomes for quote in outcome.evidence[:1]}
    left_out = sum(len(set(names)) for names in picks) - len(predictions) - len(events) - len(articles)
    citations = cited_articles(snapshot, quoted)
    credited = forecasters_of(snapshot, [row.id for row in predictions], scope.as_of) if predictions else {}
    return PickedReport(predictions, outcomes, events, articles, citations, credited, scope.as_of, left_out)


def _oldest_first(row: Prediction) -> tuple[object, ...]:
    return row.published, row.key, row.field != "title", row.start


def _sentences(snapshot: Snapshot, names: Sequence[str], scope: Scope) -> Iterator[Prediction]:
    """Each at the printing that was picked, which need not be its first."""
    rejected = snapshot.rejected
    for name in dict.fromkeys(names):
        if not (sentence := sentence_named(snapshot, name)) or sentence["id"] in rejected:
            continue
        with suppress(NotFoundError):
            row = prediction(snapshot, name, Scope(scope.as_of, sources=scope.sources))
            if row.id != name and (picked := next((own for own in row.printings if own.id == name), None)):
                day = Published.fromisoformat(picked.published).first_day
                row = prediction(
                    snapshot, name, Scope(scope.as_of, day, sources=(picked.source,) if picked.source else ())
                )
            yield row
    snapshot.rejected = rejected  # looking one up sets the rejections aside
