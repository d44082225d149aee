"""Checking a topic's predictions, or the user's own claims, by any method."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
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
from . import kanazawa, machine
from .claims import Claim, claim_of, read_claims
from .scorecards import CAUTION, Scorecard, scorecards
from .threads import Thread, threads
from .verdicts import Coverage, Outcome

Summary = TypeVar("Summary")

METHODS = ("evidence", *kanazawa.THRESHOLDS)
CLAIMS_AT_ONCE = 100
"""Their later sentences are fetched in one pass over the tables."""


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
        cards = self._summary(scorecards(self, by))
        return replace(cards, remarks=[*cards.remarks, CAUTION])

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
    find = machine.findings if how.method == "evidence" else partial(kanazawa.findings, how.method)
    for at in range(0, len(claims), CLAIMS_AT_ONCE):
        how.progress(at / len(claims), at)
        some = [replace(claim, as_of=min(how.scope.as_of, claim.as_of)) for claim in claims[at : at + CLAIMS_AT_ONCE]]
        for claim, finding in zip(some, find(snapshot, some), strict=True):
            outcome = Outcome.found(claim, finding, coverage)
            yield outcome.corrected(note, claim.as_of) if (note := notes.get(claim.id)) else outcome
