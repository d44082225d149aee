"""Verdicts. Only a later report decides one: silence is never failure."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, NamedTuple, Self, cast

from ...core.records import Field, Figure, Modifier, Period, Verdict
from ...index.notes import Note
from ...index.snapshot import Snapshot
from ...retrieval.notes import is_known
from ...retrieval.reprints.printings import Printing
from .claims import Claim
from .shortlist import LaterSentence
from .timing import REPORTING_LAG, Timing

DECIDED = ("happened", "contradicted")


@dataclass(frozen=True)
class Quote:
    """A later sentence. `score` is its chance of showing the outcome, or the paper's link score."""

    article: str
    key: str
    published: str
    source: str | None
    title: str
    field: Field
    start: int
    end: int
    sentence: str
    score: float

    @classmethod
    def of(cls, report: LaterSentence, score: float) -> Self:
        citation = (report.article, report.key, report.published, report.source, report.title)
        return cls(*citation, *report.sentence[:3], report.text, round(score, 3))


@dataclass(frozen=True)
class Assessment:
    """What a method found for one claim. Without a verdict, the archive's coverage tells which kind of none."""

    checked_as: str | None = None
    not_checked: str | None = None
    verdict: Verdict | None = None
    timing: Timing | None = None
    evidence: tuple[Quote, ...] = ()
    leads: tuple[Quote, ...] = ()
    confidence: float | None = None
    figure: Figure | None = None
    actual: float | None = None
    error: float | None = None


@dataclass(frozen=True)
class Outcome:
    topic: str | None
    id: str
    article: str | None
    published: str
    source: str | None
    author: str | None
    speaker: str | None
    sentence: str
    earliest: date | None
    latest: date | None
    modifier: Modifier | None
    verdict: Verdict
    confidence: float | None = None
    timing: Timing | None = None
    """Of what happened, against the target period. None without one, or if the first evidence does not tell."""
    status: Literal["valid", "obsolete"] = "valid"
    """The paper's terms: a prediction is obsolete once its event is reported."""
    evidence: tuple[Quote, ...] = ()
    leads: tuple[Quote, ...] = ()
    """The likeliest later reports where there is no verdict. They prove nothing."""
    decided_by: Literal["machine", "person"] = "machine"
    decided_on: str | None = None
    """For happened and contradicted: the day of the best evidence, or that which the person gave."""
    machine_verdict: Verdict | None = None
    """Where a person gave the verdict."""
    note: str | None = None
    printings: tuple[Printing, ...] = ()
    checked_as: str | None = None
    """The prediction's core, as the past fact that later reports were read for."""
    not_checked: str | None = None
    """Why it has no such core."""
    figure: Figure | None = None
    """The forecast figure that `actual` belongs to."""
    actual: float | None = None
    """What a later report gives for the same quantity and period, in the figure's unit."""
    error: float | None = None
    """The actual less the forecast; 0 inside a range or bound."""

    @classmethod
    def of(cls, claim: Claim, verdict: Verdict) -> Self:
        cited = (claim.topic, claim.id, claim.article, str(claim.published), claim.source, claim.author, claim.speaker)
        earliest, latest, modifier = claim.target or (None, None, None)
        return cls(*cited, claim.text, earliest, latest, modifier, verdict, note=claim.note, printings=claim.printings)

    @classmethod
    def found(cls, claim: Claim, assessment: Assessment, coverage: "Coverage") -> Self:
        return replace(
            cls.of(claim, assessment.verdict or coverage.undecided(claim)),
            **{name: value for name, value in vars(assessment).items() if name != "verdict"},
            status="obsolete" if assessment.verdict == "happened" else "valid",
            decided_on=assessment.evidence[0].published if assessment.evidence else None,
        )

    def corrected(self, note: Note, as_of: date) -> Self:
        """A person's verdict wins. Before it could be known it leaves no trace, which would give it away."""
        if not is_known(note, (), as_of):
            return self
        verdict, is_decided = cast(Verdict, note.value), note.value in DECIDED
        own = replace(self, verdict=verdict, confidence=None, decided_by="person", machine_verdict=self.verdict)
        if verdict == self.verdict:
            return own
        return replace(
            own,
            timing=None,
            status="obsolete" if verdict == "happened" else "valid",
            evidence=(),
            leads=self.evidence + self.leads,
            decided_on=note.about if is_decided else None,
        )

    @property
    def target(self) -> Period | None:
        return Period(self.earliest, self.latest, self.modifier) if self.earliest and self.latest else None


class Coverage(NamedTuple):
    """The days by which the archive's articles had appeared, in order."""

    days: Sequence[date]

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        return cls(snapshot.table("SELECT DISTINCT last_day FROM articles ORDER BY 1")["last_day"].to_pylist())

    def has(self, first: date, last: date) -> bool:
        at = bisect_left(self.days, first)
        return at < len(self.days) and self.days[at] <= last

    def undecided(self, claim: Claim) -> Verdict:
        """Why there is no verdict. Unless the claim has an `as_of`, the reader stands at the newest article."""
        as_of = claim.as_of if claim.as_of < date.max else max(self.days[-1:], default=date.min)
        start = claim.published.last_day + timedelta(days=1)
        if as_of < claim.published.first_day:
            return "not_covered"  # made after the archive ends
        if claim.target is None:
            return "unresolved" if self.has(start, as_of) else "not_covered"
        first, last, _ = claim.target
        if last > as_of:
            return "not_due"
        reported_by = min(as_of, min(last, date.max - REPORTING_LAG) + REPORTING_LAG)
        return "unresolved" if self.has(max(start, first), reported_by) and self.has(last, as_of) else "not_covered"
