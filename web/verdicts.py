"""Verdicts as far as they are known. Checking takes time, so it is done a slice at a time, when asked for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..archive import Archive, Scope
from .labels import NOT_CHECKED

if TYPE_CHECKING:
    from ..analysis.outcomes.verdicts import Outcome
    from ..retrieval.predictions.listing import Prediction
    from ..retrieval.reviews import Reviewed

SLICE = 50
"""Predictions checked by one request: a second or two."""


@dataclass(frozen=True)
class Finding:
    """A prediction, with people's latest word on it."""

    row: Prediction
    verdict: str
    decided_by: str | None
    outcome: Outcome | None
    """None until it is checked, though a person may have given its verdict."""


@dataclass
class Checked:
    """The machine's verdicts on one topic, which all requests add to."""

    outcomes: dict[str, Outcome] = field(default_factory=dict)
    remarks: Sequence[str] = ()
    """Those of the first slice that had any."""


class Verdicts:
    """One request's view of them. It holds still while other requests check more."""

    def __init__(self, archive: Archive, scope: Scope, shared: Checked, reviews: Mapping[str, Reviewed]) -> None:
        self._archive, self._scope, self._shared = archive, scope, shared
        self._machine = shared.outcomes.copy()
        self.reviews = reviews
        self._known: dict[str, str] = {name: outcome.verdict for name, outcome in self._machine.items()}
        self._known |= self._corrections()

    @property
    def remarks(self) -> Sequence[str]:
        return self._shared.remarks

    def of(self, name: str) -> str:
        return self._known.get(name, NOT_CHECKED)

    def is_checked(self, name: str) -> bool:
        return name in self._machine

    def check(self, rows: Iterable[Prediction]) -> None:
        """Those of them that have not been."""
        if wanted := [row for row in rows if row.id not in self._machine]:
            if missing := [row for row in wanted if row.id not in self._shared.outcomes]:
                found = self._archive.check(missing, self._scope)
                self._shared.outcomes.update({outcome.id: outcome for outcome in found})
                self._shared.remarks = self._shared.remarks or found.remarks
            self._machine |= {row.id: self._shared.outcomes[row.id] for row in wanted}
            self._known |= {row.id: self._machine[row.id].verdict for row in wanted} | self._corrections()

    def outcome(self, name: str) -> Outcome | None:
        outcome, review = self._machine.get(name), self.reviews.get(name)
        if outcome and review and review.verdict:
            outcome = outcome.corrected(review.verdict, self._scope.as_of)
        note = review.note if review else None
        return replace(outcome, note=note) if outcome and outcome.note != note else outcome

    def finding(self, row: Prediction) -> Finding:
        review, outcome = self.reviews.get(row.id), self.outcome(row.id)
        note = review.note if review else None
        decided_by = outcome.decided_by if outcome else "person" if row.id in self._known else None
        return Finding(row if row.note == note else replace(row, note=note), self.of(row.id), decided_by, outcome)

    def _corrections(self) -> dict[str, str]:
        corrections: dict[str, str] = {}
        for name, review in self.reviews.items():
            if review.verdict and (outcome := self.outcome(name)):
                corrections[name] = outcome.verdict
            elif review.verdict and could_be_known(review, self._scope):
                corrections[name] = review.verdict.value
        return corrections


def could_be_known(review: Reviewed, scope: Scope) -> bool:
    """Whether a person's verdict stands as of that day."""
    note = review.verdict
    return note is not None and (note.value not in ("happened", "contradicted") or note.about <= str(scope.as_of))
