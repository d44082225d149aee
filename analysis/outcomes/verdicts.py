"""Verdicts. Only a later report decides one: silence is never failure."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, NamedTuple, Self, cast

from ...core.records import Field, Modifier, Period, Verdict
from ...index.notes import Note
from ...index.snapshot import Snapshot
from ...retrieval.reprints.printings import Printing
from .claims import Claim
from .model import DECIDED, EvidenceModel
from .shortlist import Question, Report
from .weighing import Case, Dossier, cases

Timing = Literal["early", "on_time", "late"]

CONFIDENT = 0.42
"""The least confidence at which a verdict is given: where precision on the development claims is 0.8."""
SUPPORTING = 0.4
"""The least chance of a further report that is listed as evidence."""
WORTH_A_LOOK = 0.03
SHOWN = 3
REPORTING_LAG = timedelta(days=3)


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
    def of(cls, report: Report, score: float) -> Self:
        citation = (report.article, report.key, report.published, report.source, report.title)
        return cls(*citation, *report.sentence[:3], report.text, round(score, 3))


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
    """Of what happened, against the target period. None without one, or if the reports do not tell."""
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

    @classmethod
    def of(cls, claim: Claim, verdict: Verdict) -> Self:
        cited = (claim.topic, claim.id, claim.article, str(claim.published), claim.source, claim.author, claim.speaker)
        earliest, latest, modifier = claim.target or (None, None, None)
        return cls(*cited, claim.text, earliest, latest, modifier, verdict, note=claim.note, printings=claim.printings)

    def corrected(self, note: Note, as_of: date) -> Self:
        """A person's verdict wins. Before it could be known, a machine verdict that differs is still withheld."""
        verdict, is_decided = cast(Verdict, note.value), note.value in DECIDED
        if is_decided and note.about > str(as_of):
            if self.verdict == verdict or self.verdict not in DECIDED:
                return self
            verdict, is_decided = "unresolved", False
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

    def undecided(self, question: Question) -> Verdict:
        """Why there is no verdict."""
        claim, as_of = question.claim, question.as_of
        start = claim.published.last_day + timedelta(days=1)
        if not self.has(claim.published.first_day, date.max) and as_of < claim.published.first_day:
            return "not_covered"  # made after the archive ends
        if claim.target is None:
            return "unresolved" if self.has(start, as_of) else "not_covered"
        first, last, _ = claim.target
        if last > as_of:
            return "not_due"
        reported_by = min(as_of, min(last, date.max - REPORTING_LAG) + REPORTING_LAG)
        return "unresolved" if self.has(max(start, first), reported_by) and self.has(last, date.max) else "not_covered"


def judge(dossier: Dossier, model: EvidenceModel, coverage: Coverage) -> Outcome:
    claim = dossier.question.claim
    found = cases(dossier, model.chances(dossier.features))
    sure = [case for case in found if model.confidence(case.signals) >= CONFIDENT]
    if not sure:
        return replace(Outcome.of(claim, coverage.undecided(dossier.question)), leads=_leads(found))
    # What was put off and then done has happened; what was done and then undone is reported last too.
    case = max(sure, key=lambda case: (case.reports[0][0].first_day, case.signals[0]))
    shown = case.reports[:1] + [(report, chance) for report, chance in case.reports[1:SHOWN] if chance >= SUPPORTING]
    happened = case.verdict == "happened"
    return replace(
        Outcome.of(claim, case.verdict),
        confidence=model.confidence(case.signals),
        timing=_timing(claim, [report for report, _ in shown]) if happened else None,
        status="obsolete" if happened else "valid",
        evidence=tuple(Quote.of(*pair) for pair in shown),
    )


def _leads(found: Sequence[Case]) -> tuple[Quote, ...]:
    pairs = sorted((pair for case in found for pair in case.reports if pair[1] >= WORTH_A_LOOK), key=lambda p: -p[1])
    best = {report.key: Quote.of(report, chance) for report, chance in reversed(pairs)}
    return tuple(sorted(best.values(), key=lambda quote: (-quote.score, quote.key))[:SHOWN])


def _timing(claim: Claim, reports: Sequence[Report]) -> Timing | None:
    """By the first report's own date for the event. Without one, it only shows that the event was over by then."""
    if claim.target is None:
        return None
    first = min(reports, key=lambda report: report.first_day)
    when = _date_given(claim, first)
    over_by = min(when.last_day if when else date.max, first.last_day)
    due_from, due_by, modifier = claim.target
    if modifier == "after":
        return "early" if over_by <= due_by else "on_time" if when else None
    if modifier == "before":
        due_from, due_by = date.min, due_from - timedelta(days=1)
    if over_by < due_from:
        return "early"
    if when:
        return "on_time" if when.first_day <= due_by else "late"
    return "on_time" if first.last_day - REPORTING_LAG <= due_by else None


def _date_given(claim: Claim, report: Report) -> Period | None:
    """The report's first date since the claim, other than one that only recalls the deadline."""
    for time in report.sentence.times:
        before, after = (
            report.text[: time.start - report.sentence.start],
            report.text[time.end - report.sentence.start :],
        )
        is_candidate = time.role == "content" and not time.is_ahead and not report.statement.is_deadline(before, after)
        if is_candidate and time.period and time.period.last_day >= claim.published.first_day:
            return time.period
    return None
