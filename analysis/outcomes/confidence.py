"""How far one reading can be trusted, given the other sentences that were read for its claim."""

from collections.abc import Iterable, Sequence
from math import expm1, fsum, log, log1p
from typing import NamedTuple

from ...core.records import Period
from ...language.cores import Core
from .cases import Case, Shortlisted
from .scorers import shipped_scorer
from .signals import Signals

LIKELY = 0.3
"""A reading with less is not weighed."""
SMALL_ARCHIVE = 2000
"""Articles. A small archive has few look-alikes, and often one report. In a large one, real events have many."""
FEW_ARTICLES = 6
"""On a subject with so few, a lone report is usual in any archive."""


class Point(NamedTuple):
    """What one sentence is read to show."""

    candidate: Shortlisted
    is_for: bool
    chance: float
    confidence: float = 0
    event: Period | None = None
    """When it says that the event took place."""
    is_event_named: bool = False

    @property
    def is_delay(self) -> bool:
        """ "It will not open this year" is one too."""
        entailment = self.candidate.entailment
        is_for_now = self.candidate.later.sentence.refers_to and self.candidate.later.sentence.prediction
        return not self.is_for and (entailment.put_off > entailment.failed or bool(is_for_now))


def points(case: Case) -> list[Point]:
    sides = ((one, one.entailment.happened, one.entailment.failed + one.entailment.put_off) for one in case.candidates)
    return [Point(one, pro >= contra, max(pro, contra)) for one, pro, contra in sides]


def _strongest(some: Iterable[Point]) -> float:
    return max((point.chance for point in some), default=0)


def confidence_signals(case: Case, core: Core, point: Point, every: Sequence[Point]) -> Signals:
    """A reading is surer where others agree with it, and less so where any disagrees."""
    own, claim = point.candidate, case.claim
    day, read = own.later.first_day, own.entailment
    agreeing = [other for other in every if other.is_for == point.is_for and other is not point]
    elsewhere = [other for other in agreeing if other.candidate.later.key != own.later.key]
    # A delay before a success does not speak against it.
    opposed = [other for other in every if other.is_for != point.is_for and not is_overtaken(other, point)]
    overdue = (day - (claim.target or claim.published).last_day).days
    return own.signals | {
        "reading": log((point.chance + 0.005) / (1.005 - point.chance)),
        "very sure": max(log((point.chance + 0.002) / (1.002 - point.chance)) - 2.5, 0),
        "other reading": log(0.005 + (read.failed + read.put_off if point.is_for else read.happened)),
        "promise": log(own.promise + 0.01),
        "is for": point.is_for,
        "is delay": point.is_delay,
        "support": log1p(fsum(other.chance**3 for other in agreeing)),
        "promising support": log1p(fsum(other.chance * other.candidate.promise for other in agreeing)),
        "support that week": _strongest(o for o in elsewhere if abs((o.candidate.later.first_day - day).days) <= 3),
        "support in the article": _strongest(o for o in agreeing if o.candidate.later.key == own.later.key),
        "opposition": log1p(fsum(other.chance**3 for other in opposed)),
        "promising opposition": log1p(fsum(other.chance * other.candidate.promise for other in opposed)),
        "opposition since": _strongest(other for other in opposed if other.candidate.later.first_day >= day),
        "core's length": log(len(core.fact.split())),
        "core's names": min(len(core.names), 4),
        "is hypothetical": core.is_hypothetical,
        "is negative": core.is_negative,
        "has deadline": core.has_deadline,
        "a year overdue": overdue > 365,
    }


def is_overtaken(point: Point, success: Point) -> bool:
    return point.is_delay and point.candidate.later.first_day <= success.candidate.later.first_day


def gates(signals: Signals) -> Signals:
    """Each signal has several weights, which count by these shares."""
    small = 1 / (1 + (expm1(signals["articles in all"]) / SMALL_ARCHIVE) ** 2)
    sparse = 1 / (1 + expm1(signals["articles on it"]) / FEW_ARTICLES)
    side = signals["is for"] - 0.5
    return {"always": 0.7, "by side": side, "if small": small, "if large": 1 - small, "if sparse": 2 * sparse}


def gated(signals: Signals) -> Signals:
    shares = gates(signals).items()
    return {
        f"{name}, {gate}": value * share
        for gate, share in shares
        for name, value in (signals | {"articles in all": 0, "base": 1}).items()
    }


def _between(signals: Signals) -> Signals:
    """The small archives that were learnt from hold short fictions. A longer story is weighed more like real news."""
    if expm1(signals["articles on it"]) < FEW_ARTICLES:
        return signals
    return signals | {"articles in all": max(signals["articles in all"], log1p(0.7 * SMALL_ARCHIVE))}


def weighed(case: Case) -> list[Point]:
    """The likely readings with their confidence, surest first."""
    if not isinstance(case.core, Core):
        return []
    every = points(case)
    likely = [point for point in every if point.chance >= LIKELY]
    rows = [gated(_between(confidence_signals(case, case.core, point, every))) for point in likely]
    chances = shipped_scorer("confidence").chances(rows)
    found = (point._replace(confidence=chance) for point, chance in zip(likely, chances, strict=True))
    return sorted(found, key=lambda point: (-point.confidence, point.candidate.later.order))
