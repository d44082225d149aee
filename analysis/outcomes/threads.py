"""Threads: the predictions of one event over time, how its deadline moved, and how it ended."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from ...core.records import Modifier, Period, Verdict
from ...index.snapshot import Snapshot
from .claims import Claim
from .grouping import courses
from .sameness import Saying, sayings
from .steps import Course, Step
from .verdicts import DECIDED, Coverage, Outcome, Quote

Check = Callable[[Sequence[Claim]], Iterable[Outcome]]


@dataclass(frozen=True)
class Deadline:
    """One date for an event, with the sentence that gives it."""

    published: str
    earliest: date
    latest: date
    modifier: Modifier | None
    id: str
    article: str | None
    source: str | None
    sentence: str

    @classmethod
    def of(cls, period: Period, claim: Claim) -> "Deadline":
        return cls(str(claim.published), *period, claim.id, claim.article, claim.source, claim.text)


@dataclass(frozen=True)
class Thread:
    topic: str | None
    sentence: str
    """The prediction that is quoted for its first deadline, or else the first."""
    deadlines: tuple[Deadline, ...]
    """In the order in which they held."""
    slipped_days: int
    """From the end of the first deadline to the end of the last."""
    verdict: Verdict
    """How the event ended. A date that was missed on the way does not count."""
    decided_by: str
    confidence: float | None
    evidence: tuple[Quote, ...]
    predictions: tuple[Outcome, ...]
    """Oldest first."""
    said: int
    """The number of its predictions. Reprints count once."""
    first_said: str
    first_by: str | None
    """The first prediction's speaker, or else its source."""


@dataclass(frozen=True)
class UncheckedThread:
    """A thread before its predictions are checked."""

    claims: Sequence[Claim]
    course: Course

    @property
    def order(self) -> tuple[int, int]:
        return -max(len(self.course.steps), 1), -len(self.claims)


def groups(snapshot: Snapshot, claims: Sequence[Claim]) -> list[UncheckedThread]:
    """Those whose deadline moved most often come first, then the longest. Every claim is in one."""
    found = courses(snapshot.root, sayings(snapshot, claims))
    moved = [UncheckedThread(_claims(course.sayings), course) for course in found if len(course.steps) > 1]
    placed = {claim.id for group in moved for claim in group.claims}
    others = []
    for course in found:
        if own := _claims(one for one in course.sayings if one.told.is_core and one.claim.id not in placed):
            others.append(UncheckedThread(own, course))
            placed.update(claim.id for claim in own)
    alone = [UncheckedThread([claim], Course()) for claim in claims if claim.id not in placed]
    rank = {claim.id: at for at, claim in enumerate(claims)}
    return sorted((*moved, *others, *alone), key=lambda own: (own.order, min(rank[claim.id] for claim in own.claims)))


def _claims(said: Iterable[Saying]) -> list[Claim]:
    return sorted({one.claim.id: one.claim for one in said}.values(), key=lambda claim: (claim.published, claim.id))


def threads(snapshot: Snapshot, found: Sequence[UncheckedThread], check: Check, as_of: date) -> list[Thread]:
    """Only the predictions of these groups are checked."""
    claims = list({claim.id: claim for group in found for claim in group.claims}.values())
    outcomes = {claim.id: outcome for claim, outcome in zip(claims, check(claims), strict=True)}
    coverage = Coverage.of(snapshot)
    whole = sorted((part for group in found for part in _occasions(group, outcomes)), key=lambda group: group.order)
    return [_thread(group, outcomes, coverage, as_of) for group in whole]


def threads_among(snapshot: Snapshot, claims: Sequence[Claim], outcomes: Sequence[Outcome]) -> list[Thread]:
    """Of claims that have been checked."""
    # The rows of a user's file may share an id.
    last = {claim.id: at for at, claim in enumerate(claims)}
    claims = [
        claim if last[claim.id] == at else replace(claim, id=f"{claim.id} ({at + 1})")
        for at, claim in enumerate(claims)
    ]
    known = {claim.id: outcome for claim, outcome in zip(claims, outcomes, strict=True)}
    as_of = max((claim.as_of for claim in claims), default=date.max)
    return threads(snapshot, groups(snapshot, claims), lambda some: [known[claim.id] for claim in some], as_of)


def _occasions(group: UncheckedThread, outcomes: Mapping[str, Outcome]) -> Iterator[UncheckedThread]:
    """What is foreseen after the event is reported to have taken place is another event."""
    steps = group.course.steps
    for at, (old, new) in enumerate(pairwise(steps), 1):
        reports = (q for o in _of_event([old], outcomes) if o.verdict == "happened" for q in o.evidence[:1])
        if not new.is_reported and any(quote.published < str(new.sayings[0].claim.published) for quote in reports):
            later = UncheckedThread(_claims((rest := Course(steps[at:])).sayings), rest)
            yield UncheckedThread(
                [claim for claim in group.claims if claim not in later.claims] or group.claims, Course(steps[:at])
            )
            yield from _occasions(later, outcomes)
            return
    yield group


def _of_event(steps: Sequence[Step], outcomes: Mapping[str, Outcome]) -> list[Outcome]:
    """Those that were checked as the event itself, and not as its postponement or something beside it."""
    own = (one for step in steps for one in step.sayings if one.told.is_core and one.told.is_firm)
    return [outcomes[claim.id] for claim in _claims(own) if claim.id in outcomes]


def _ending(group: UncheckedThread, outcomes: Mapping[str, Outcome]) -> Outcome | None:
    """The prediction whose verdict is the thread's. A failure counts only if it is that of the last deadline."""
    steps, every = group.course.steps, [outcomes[claim.id] for claim in group.claims]
    if len(steps) > 1:
        last = {one.claim.id for one in steps[-1].sayings}
        judged = [o for o in every if o.decided_by == "person" and (o.id in last or o.verdict == "happened")]
        read = [o for o in _of_event(steps, outcomes) if o.verdict == "happened" or o.id in last]
        every = judged + [o for o in read if o.verdict in DECIDED]
    by_people = [outcome for outcome in reversed(every) if outcome.decided_by == "person"]
    decided = [outcome for outcome in every if outcome.verdict in DECIDED]
    latest = max(by_people or decided, key=lambda o: (o.decided_on or "", o.confidence or 0), default=None)
    return latest or (every[-1] if every else None)


def _thread(group: UncheckedThread, outcomes: Mapping[str, Outcome], coverage: Coverage, as_of: date) -> Thread:
    first, steps = group.claims[0], group.course.steps
    if len(steps) > 1:
        deadlines = tuple(Deadline.of(step.period, step.source.claim) for step in steps)
    else:
        deadlines = tuple(Deadline.of(claim.target, claim) for claim in group.claims if claim.target)[:1]
    if (end := _ending(group, outcomes)) is None:
        last = replace(steps[-1].source.claim, target=steps[-1].period, as_of=as_of)
        end = Outcome.of(last, coverage.undecided(last))
    return Thread(
        first.topic,
        deadlines[0].sentence if len(deadlines) > 1 else first.text,
        deadlines,
        (deadlines[-1].latest - deadlines[0].latest).days if deadlines else 0,
        end.verdict,
        end.decided_by,
        end.confidence,
        end.evidence,
        tuple(outcomes[claim.id] for claim in group.claims),
        len(group.claims),
        str(first.published),
        first.speaker or first.source,
    )
