"""Checking a topic's predictions, or the user's own claims, by any method."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TypeVar

from ...errors import UsageError
from ...index.snapshot import Snapshot
from ...records import Period
from ...retrieval.predictions.listing import Selection, predictions
from ...retrieval.results import Results
from ...retrieval.scope import Scope
from . import paper
from .claims import Claim, claim_of, read_claims
from .model import shipped_model
from .reports import Question
from .scorecards import Scorecard, scorecards
from .threads import Thread, threads
from .verdicts import Coverage, Outcome, judge
from .weighing import QUESTIONS_AT_ONCE, dossiers

Summary = TypeVar("Summary")

METHODS = ("evidence", *paper.THRESHOLDS)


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
        partial = f"From the best {len(self):,} of {self.total:,} predictions; --limit 0 checks them all."
        return Results(tuple(rows), len(rows), self.remarks + [partial] * (len(self) < self.total))


def check_topic(snapshot: Snapshot, topic: str, due: Period | None, how: Checking, limit: int) -> Outcomes:
    """The topic's best predictions, in their order."""
    found = predictions(snapshot, topic, Selection(due=due), how.scope, limit)
    return Outcomes(tuple(_check(snapshot, [claim_of(row) for row in found], how)), found.total, found.remarks)


def check_file(snapshot: Snapshot, path: Path, how: Checking) -> Outcomes:
    return check_claims(snapshot, read_claims(path), how)


def check_claims(snapshot: Snapshot, claims: Sequence[Claim], how: Checking) -> Outcomes:
    outcomes = tuple(_check(snapshot, claims, how))
    return Outcomes(outcomes, len(outcomes), how.scope.remarks(snapshot))


def _check(snapshot: Snapshot, claims: Sequence[Claim], how: Checking) -> Iterator[Outcome]:
    coverage = Coverage.of(snapshot)
    newest = coverage.days[-1] if coverage.days else date.min
    for at in range(0, len(claims), QUESTIONS_AT_ONCE):
        how.progress(at / len(claims), at)
        questions = [
            Question(claim, as_of if (as_of := min(how.scope.as_of, claim.as_of)) < date.max else newest, snapshot)
            for claim in claims[at : at + QUESTIONS_AT_ONCE]
        ]
        if how.method == "evidence":
            yield from (judge(dossier, shipped_model(), coverage) for dossier in dossiers(snapshot, questions))
        else:
            yield from paper.link(snapshot, how.method, questions, coverage)
