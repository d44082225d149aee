"""Precision and recall from a judged pool. Each judged sentence stands for its share of its stratum."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...retrieval.results import Results
from .judgments import Judgments
from .measures import Floats
from .pooling import STRATA, KeyItem
from .resampling import PERCENTILES, USUAL, Resampling
from .scoring import rounded


@dataclass(frozen=True)
class Estimate:
    """One method's figures over all topics. A figure is None where the judgments cannot give it."""

    method: str
    top_judged: int
    top_unjudged: int
    top_precision: float | None
    """Precision among the judged sentences of the method's top, counted and not estimated."""
    top_recall: float | None = None
    precision: float | None = None
    """Estimated precision of all that the method accepts."""
    precision_low: float | None = None
    precision_high: float | None = None
    recall: float | None = None
    recall_low: float | None = None
    recall_high: float | None = None


def estimate(judgments: Judgments, resampling: Resampling = USUAL) -> Results[Estimate]:
    """Each method's precision and recall. Intervals cover sampling within these topics, not other topics."""
    strata: dict[tuple[str, str], list[KeyItem]] = defaultdict(list)
    for item in judgments.key:
        strata[item.topic, item.stratum] += [item] * (item.item in judgments.labels)
    empty = [f'"{topic}" ({stratum})' for (topic, stratum), items in strata.items() if not items]
    judged = [item for items in strata.values() for item in items]
    weights = None if empty else _weights(list(strata.values()), resampling)
    rows = tuple(_estimate(method, judgments, judged, weights) for method in judgments.key[0].ranks)
    return Results(rows, len(rows), list(_remarks(judgments, judged, empty)))


def _weights(strata: Sequence[Sequence[KeyItem]], resampling: Resampling) -> Floats:
    """A column for each judged item. The first row is the sample itself, and the others are bootstrap draws."""
    random, blocks = np.random.default_rng(resampling.seed), []
    for items in strata:
        judged, population = len(items), items[0].population
        counts = random.multinomial(judged, [1 / judged] * judged, resampling.resamples)
        # The more of a stratum was judged, the less is left to chance (Rao and Wu 1988).
        spread = np.sqrt(max(1 - judged / population, 0) * judged / max(judged - 1, 1))
        blocks.append(np.vstack([np.ones(judged), np.maximum(1 + spread * (counts - 1), 0)]) * population / judged)
    return np.hstack(blocks)


def _estimate(method: str, judgments: Judgments, judged: Sequence[KeyItem], weights: Floats | None) -> Estimate:
    def in_top(item: KeyItem) -> bool:
        return 0 < (item.ranks[method] or 0) <= item.depth

    top = [judgments.labels[item.item] for item in judged if in_top(item)]
    counted = (method, len(top), sum(map(in_top, judgments.unjudged)), rounded(sum(top) / len(top))[0] if top else None)
    if weights is None:
        return Estimate(*counted)
    right = np.array([judgments.labels[item.item] for item in judged])
    said = np.array([item.ranks[method] is not None for item in judged])
    wanted, found = weights @ right, weights @ (right & said)
    top_recall, _, _ = _share(weights @ (right & np.array([in_top(item) for item in judged])), wanted)
    return Estimate(*counted, top_recall, *_share(found, weights @ said), *_share(found, wanted))


def _share(part: Floats, whole: Floats) -> tuple[float | None, float | None, float | None]:
    """The sample's ratio, and the interval of the draws."""
    if not whole[0]:
        return None, None, None
    shares = part[whole > 0] / whole[whole > 0]
    value, low, high = rounded(shares[0], *np.percentile(shares, PERCENTILES))
    return value, low, high


def _remarks(judgments: Judgments, judged: Sequence[KeyItem], empty: Sequence[str]) -> Iterator[str]:
    if unjudged := judgments.unjudged:
        counts = ", ".join(f"{sum(item.stratum == stratum for item in unjudged):,} {stratum}" for stratum in STRATA)
        items = ", ".join(str(item.item) for item in unjudged[:10]) + " …" * (len(unjudged) > 10)
        yield f"{len(unjudged):,} of {len(judgments.key):,} rows are unjudged ({counts}) and left out: items {items}."
    rejected = [item for item in judged if item.stratum == "rejected"]
    unseen = sum({item.topic: item.population for item in rejected}.values()) - len(rejected)
    if empty:
        yield f"No estimates, as nothing is judged in {', '.join(empty[:5])}{' …' * (len(empty) > 5)}."
    elif unseen and not any(judgments.labels[item.item] for item in rejected):
        yield f"The rejected sample holds no prediction, but {unseen:,} more went unread: recall may be overstated."
