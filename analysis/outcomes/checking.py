"""Checking a topic's predictions, or the user's own claims, by any method."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TypeVar

from ...core.errors import UsageError
from ...core.records import Period
from ...index.snapshot import Snapshot
from ...language.identification import unanalysed_remarks
from ...retrieval.notes import verdict_notes
from ...retrieval.predictions.listing import Prediction, Selection, predictions
from ...retrieval.query.scope import Scope
from ...retrieval.results import Results
from . import kanazawa
from .claims import Claim, claim_of, read_claims
from .model import shipped_model
from .scorecards import Scorecard, scorecards
from .shortlist import Question
from .threads import Thread, threads
from .verdicts import Coverage, Outcome, judge
from .weighing import QUESTIONS_AT_ONCE, dossiers

Summary = TypeVar("Summary")

METHODS = ("evidence", *kanazawa.THRESHOLDS)


@dataclass(frozen=True)
class Checking:
    """How to check. `scope` chooses the predictions; of it, only `as_of` hides evidence."""

    method: str
    scope: Scope
    progress: Callable[[float, int], None]

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise UsageError(f'"{self.method}" is not a method. Choose from {", ".join(METHODS)}.')


class Outcomes(Results[Outcome]):
    """`total` counts the predictions that a limit left unchecked too."""

    def threads(self) -> Results[Thread]:
        return self._summary(threads(self))

    def scorecards(self, by: str) -> Results[Scorecard]:
        """By "source", "author" or "speaker"."""
        return self._summary(scorecards(self, by))

    def _summary(self, rows: Sequence[Summary]) -> Results[Summary]:
        partial = f"From the best {len(self):,} of {self.counted} predictions; --limit 0 checks them all."
        return Results(tuple(rows), len(rows), self.remarks + [partial] * (len(self) < self.total))


def check_topic(snapshot: Snapshot, topic: str, due: Period | None, how: Checking, limit: int) -> Outcomes:
    """The topic's best predictions, in their order."""
    found = predictions(snapshot, topic, Selection(due=due), how.scope, limit)
    claims = [claim_of(row) for row in found]
    return Outcomes(
        tuple(_check(snapshot, claims, how)), found.total, [*found.remarks, *_unread(claims)], is_exact=found.is_exact
    )


def check_file(snapshot: Snapshot, path: Path, how: Checking) -> Outcomes:
    return check_claims(snapshot, read_claims(path), how)


def check_claims(snapshot: Snapshot, claims: Sequence[Claim], how: Checking) -> Outcomes:
    outcomes = tuple(_check(snapshot, claims, how))
    return Outcomes(outcomes, len(outcomes), how.scope.remarks(snapshot) + _unread(claims))


def check_by_machine(snapshot: Snapshot, rows: Sequence[Prediction], how: Checking) -> Outcomes:
    """Without people's verdicts, so that the answer holds however those change."""
    claims = [claim_of(row) for row in rows]
    return Outcomes(tuple(_check(snapshot, claims, how, corrected=False)), len(rows), _unread(claims))


def _unread(claims: Sequence[Claim]) -> list[str]:
    return unanalysed_remarks((f"{claim.title}\n{claim.text}" for claim in claims), "claims")


def _check(snapshot: Snapshot, claims: Sequence[Claim], how: Checking, *, corrected: bool = True) -> Iterator[Outcome]:
    coverage = Coverage.of(snapshot)
    notes = verdict_notes(snapshot) if corrected else {}
    newest = coverage.days[-1] if coverage.days else date.min
    for at in range(0, len(claims), QUESTIONS_AT_ONCE):
        how.progress(at / len(claims), at)
        questions = [
            Question(claim, as_of if (as_of := min(how.scope.as_of, claim.as_of)) < date.max else newest, snapshot)
            for claim in claims[at : at + QUESTIONS_AT_ONCE]
        ]
        for question, outcome in zip(questions, _by_machine(snapshot, questions, how.method, coverage), strict=True):
            dated = replace(outcome, decided_on=outcome.evidence[0].published) if outcome.evidence else outcome
            as_of = min(how.scope.as_of, question.claim.as_of)
            yield dated.corrected(note, as_of) if (note := notes.get(outcome.id)) else dated


def _by_machine(snapshot: Snapshot, questions: list[Question], method: str, coverage: Coverage) -> Iterable[Outcome]:
    if method == "evidence":
        return (judge(dossier, shipped_model(), coverage) for dossier in dossiers(snapshot, questions))
    return kanazawa.link(snapshot, method, questions, coverage)
