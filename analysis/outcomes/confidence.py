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
FEW_ARTICLES = 6
"""On a subject with so few, a lone report is usual. On a crowded one, what really happened is reported many times."""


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
        entailment = self.candidate.entailment
        return not self.is_for and entailment.put_off > entailment.failed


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
        "other reading": log(0.005 + (read.failed + read.put_off if point.is_for else read.happened)),
        "promise": log(own.promise + 0.01),
        "in the core's words": own.signals["subject"] * own.signals["act"] * (own.signals["rest"] if core.rest else 1),
        "is for": point.is_for,
        "is delay": point.is_delay,
        "support": log1p(fsum(other.chance**3 for other in agreeing)),
        "promising support": log1p(fsum(other.chance * other.candidate.promise for other in agreeing)),
        "support that week": _strongest(o for o in elsewhere if abs((o.candidate.later.first_day - day).days) <= 3),
        "support in the article": _strongest(o for o in agreeing if o.candidate.later.key == own.later.key),
        "opposition": log1p(fsum(other.chance**3 for other in opposed)),
        "promising opposition": log1p(fsum(other.chance * other.candidate.promise for other in opposed)),
        "opposition since": _strongest(other for other in opposed if other.candidate.later.first_day >= day),
        "is negative": core.is_negative,
        "has deadline": core.has_deadline,
        "a year overdue": overdue > 365,
    }


def is_overtaken(point: Point, success: Point) -> bool:
    return point.is_delay and point.candidate.later.first_day <= success.candidate.later.first_day


def gates(signals: Signals) -> Signals:
    """Each signal has three weights, which count by these shares."""
    sparsity = 1 / (1 + expm1(signals["articles on it"]) / FEW_ARTICLES)
    return {"always": 1, "by side": signals["is for"] - 0.5, "if sparse": 2 * sparsity}


def gated(signals: Signals) -> Signals:
    shares = gates(signals).items()
    return {
        f"{name}, {gate}": value * share for gate, share in shares for name, value in (signals | {"base": 1}).items()
    }


def weighed(case: Case) -> list[Point]:
    """The likely readings with their confidence, surest first."""
    if not isinstance(case.core, Core):
        return []
    every = points(case)
    likely = [point for point in every if point.chance >= LIKELY]
    rows = [gated(confidence_signals(case, case.core, point, every)) for point in likely]
    chances = shipped_scorer("confidence").chances(rows)
    found = (point._replace(confidence=chance) for point, chance in zip(likely, chances, strict=True))
    return sorted(found, key=lambda point: (-point.confidence, point.candidate.later.order))
