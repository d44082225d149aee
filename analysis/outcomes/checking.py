"""Checking a topic's predictions, or the user's own claims, by any method."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from ...core.errors import UsageError
from ...core.records import VERDICTS
from ...index.snapshot import Snapshot
from ...language.identification import unanalysed_remarks
from ...retrieval.forecasters.directory import forecasters_of
from ...retrieval.forecasters.identities import full_names
from ...retrieval.notes import open_with_notes, verdict_notes
from ...retrieval.predictions.listing import Prediction, Selection, predictions
from ...retrieval.query.filters import NO_FILTER, Filter, require_choices
from ...retrieval.query.paging import Paging
from ...retrieval.query.scope import Scope
from ...retrieval.results import Results
from . import kanazawa, machine
from .claims import Claim, claim_of, read_claims
from .scorecards import CAUTION, Scorecard, scorecards
from .threads import Thread, threads_among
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
    progress: Callable[[float, int], None] = lambda share, done: None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise UsageError(f'"{self.method}" is not a method. Choose from {", ".join(METHODS)}.')


@dataclass(frozen=True)
class Outcomes(Results[Outcome]):
    """`total` counts the predictions that a limit left unchecked too."""

    claims: Sequence[Claim] = field(kw_only=True, compare=False, repr=False)
    """What each row is the outcome of."""
    archives: Sequence[Path] = field(kw_only=True, compare=False, repr=False)

    def threads(self) -> Results[Thread]:
        with open_with_notes(self.archives) as snapshot:
            return self._summary(threads_among(snapshot, self.claims, self.rows))

    def scorecards(self, by: str) -> Results[Scorecard]:
        """By "source", "author" or "speaker"."""
        names = self._forecasters() if by == "speaker" and self.claims else {}
        credited = (replace(row, speaker=names.get(row.id, row.speaker)) for row in self)
        cards = self._summary(scorecards(credited, by))
        return replace(cards, remarks=[*cards.remarks, CAUTION])

    def _forecasters(self) -> Mapping[str, str | None]:
        """By id, who is credited with each. The archive knows the speakers of its own predictions."""
        if self.claims[0].key is None:
            return full_names({c.id: (c.speaker, c.published.first_day.year) for c in self.claims if c.speaker})
        with open_with_notes(self.archives) as snapshot:
            return forecasters_of(snapshot, [claim.id for claim in self.claims], self.claims[0].as_of)

    def _summary(self, rows: Sequence[Summary]) -> Results[Summary]:
        partial = f"From the first {len(self):,} of {self.counted} predictions; --limit 0 checks them all."
        remarks = self.remarks + [partial] * (len(self) < self.total)
        return Results(tuple(rows), len(rows), remarks, interpretation=self.interpretation)


def check_topic(snapshot: Snapshot, topic: str, where: Filter, paging: Paging, how: Checking) -> Outcomes:
    """Check one page of a topic's predictions, and keep those that have one of the filter's verdicts."""
    require_choices("verdict", where.verdict, VERDICTS)
    found = predictions(snapshot, topic, Selection(), replace(where, verdict=()), paging)
    checked = check_predictions(snapshot, found.rows, how)
    remarks = [*found.remarks, *checked.remarks]
    whole = replace(checked, total=found.total, remarks=remarks, is_exact=found.is_exact)
    return _with_verdicts(whole, where.verdict)


def check_file(snapshot: Snapshot, path: Path, how: Checking, where: Filter = NO_FILTER) -> Outcomes:
    """Check every claim in a file, and keep those that have one of the filter's verdicts."""
    require_choices("verdict", where.verdict, VERDICTS)
    if not {"published", "source", "verdict"}.issuperset(where.in_force):
        raise UsageError("Every claim in a file is checked, so only a verdict can choose among them.")
    return _with_verdicts(check_claims(snapshot, read_claims(path), how), where.verdict)


def _with_verdicts(checked: Outcomes, verdicts: Sequence[str]) -> Outcomes:
    if not verdicts:
        return checked
    kept = tuple(outcome for outcome in checked if outcome.verdict in verdicts)
    remark = f"Checked {len(checked):,} of {checked.counted} predictions, and kept {len(kept):,} by their verdict."
    more = " A higher --limit checks more, and --limit 0 checks them all." * (len(checked) < checked.total)
    claims = [claim for claim, outcome in zip(checked.claims, checked, strict=True) if outcome.verdict in verdicts]
    remarks = [*checked.remarks, remark + more]
    return replace(checked, rows=kept, total=len(kept), remarks=remarks, is_exact=True, claims=claims)


def check_claims(snapshot: Snapshot, claims: Sequence[Claim], how: Checking) -> Outcomes:
    return _checked(snapshot, claims, how, how.scope.remarks(snapshot))


def check_predictions(snapshot: Snapshot, rows: Sequence[Prediction], how: Checking) -> Outcomes:
    """The outcome of each row, in order. A person's verdict wins over the machine's."""
    return _checked(snapshot, list(map(claim_of, rows)), how, snapshot.lacking("figures"))


def _checked(snapshot: Snapshot, claims: Sequence[Claim], how: Checking, remarks: list[str]) -> Outcomes:
    claims = [replace(claim, as_of=min(how.scope.as_of, claim.as_of)) for claim in claims]
    unread = unanalysed_remarks((f"{claim.title}\n{claim.text}" for claim in claims), "claims")
    outcomes = tuple(_check(snapshot, claims, how))
    return Outcomes(
        outcomes, len(outcomes), remarks + unread, claims=claims, archives=[own.root for own in snapshot.members]
    )


def _check(snapshot: Snapshot, claims: Sequence[Claim], how: Checking) -> Iterator[Outcome]:
    coverage = Coverage.of(snapshot)
    notes = verdict_notes(snapshot)
    find = machine.assess if how.method == "evidence" else partial(kanazawa.assess, how.method)
    for at in range(0, len(claims), CLAIMS_AT_ONCE):
        how.progress(at / len(claims), at)
        some = claims[at : at + CLAIMS_AT_ONCE]
        for claim, assessment in zip(some, find(snapshot, some), strict=True):
            outcome = Outcome.found(claim, assessment, coverage)
            yield outcome.corrected(note, claim.as_of) if (note := notes.get(claim.id)) else outcome
