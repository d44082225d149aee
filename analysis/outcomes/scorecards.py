"""Who predicted reliably (Kanazawa, section I): verdicts counted by source, author or speaker."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from ...core.errors import UsageError
from ...core.records import VERDICTS
from ...index.names import usual_names
from .shortlist import wording
from .verdicts import DECIDED, Outcome

PREDICTORS = ("source", "author", "speaker")
FEWEST_DECIDED = 10
"""Nobody is ranked, and no share is given, on fewer."""
FAILURES_CAUGHT = 0.03
"""The share of failed predictions that the default method calls contradicted; see docs/method/outcomes.md."""
CAUTION = (
    f"The default method is measured to catch {FAILURES_CAUGHT:.0%} of the predictions that failed, and papers report "
    "what happened more than what did not, so every share is too high."
)
Z = 1.96


@dataclass(frozen=True)
class Scorecard:
    topic: str | None
    name: str | None
    """None gathers the predictions that name nobody."""
    rank: int | None
    predictions: int
    happened: int
    contradicted: int
    not_due: int
    not_covered: int
    unresolved: int
    late: int
    """Of those that happened."""
    share: float | None
    """happened / (happened + contradicted), with its 95% interval from `low` to `high`. None on too few."""
    low: float | None
    high: float | None


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    centre, spread = successes + Z**2 / 2, Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4)
    return max((centre - spread) / (trials + Z**2), 0), min((centre + spread) / (trials + Z**2), 1)


def scorecards(outcomes: Iterable[Outcome], by: str) -> list[Scorecard]:
    """Ranked by the interval's lower end, then the unranked by their number of predictions.

    Saying the same thing again for the same date, or being reprinted, counts once.
    """
    if by not in PREDICTORS:
        raise UsageError(f'Scorecards are by {", ".join(PREDICTORS)}, not "{by}".')
    ordered = sorted(outcomes, key=lambda outcome: (outcome.decided_by == "person", outcome.verdict in DECIDED))
    full_name = usual_names(Counter(name for outcome in ordered if (name := getattr(outcome, by))))
    once = {(full_name.get(name := getattr(o, by), name), o.latest, _gist(o)): o for o in ordered}
    counted: dict[str | None, dict[object, Outcome]] = defaultdict(dict)
    for (name, latest, gist), outcome in once.items():
        # Two wordings that one report settles are one claim.
        counted[name][latest, (outcome.evidence[0].key, outcome.verdict) if outcome.evidence else gist] = outcome
    cards = sorted(
        (_card(name, list(own.values())) for name, own in counted.items()),
        key=lambda card: (card.name is None, -card.predictions, card.name),
    )
    ranked = sorted(
        (c for c in cards if c.name and c.happened + c.contradicted >= FEWEST_DECIDED), key=lambda c: -(c.low or 0)
    )
    return [replace(card, rank=rank) for rank, card in enumerate(ranked, 1)] + [c for c in cards if c not in ranked]


def _gist(outcome: Outcome) -> frozenset[str]:
    return frozenset(wording(outcome.checked_as or outcome.sentence))


def _card(name: str | None, outcomes: Sequence[Outcome]) -> Scorecard:
    counts = Counter(outcome.verdict for outcome in outcomes)
    decided = counts["happened"] + counts["contradicted"]
    share = low = high = None
    if decided >= FEWEST_DECIDED:
        low, high = (round(end, 3) for end in wilson_interval(counts["happened"], decided))
        share = round(counts["happened"] / decided, 3)
    late = sum(outcome.timing == "late" for outcome in outcomes)
    by_verdict: dict[str, int] = {verdict: counts[verdict] for verdict in VERDICTS}
    return Scorecard(
        outcomes[0].topic, name, None, len(outcomes), **by_verdict, late=late, share=share, low=low, high=high
    )
