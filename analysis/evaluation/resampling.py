"""Intervals and paired tests. Whole documents or topics are drawn, as the rows of one are not independent."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...core.errors import UsageError
from .measures import Floats

PERCENTILES = (2.5, 97.5)
FEWEST_UNITS = 20
"""A rule of thumb: with fewer documents or topics, percentile intervals come out too narrow."""


@dataclass(frozen=True)
class Resampling:
    """How many resamples to draw, and from which seed. The same seed gives the same figures."""

    resamples: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        if self.resamples < 1 or self.seed < 0:
            raise UsageError("Give at least one resample, and a seed that is not negative.")

    def interval(self, measure: Callable[[Floats], Floats], units: int) -> Floats:
        """The low and the high ends of 95% bootstrap intervals. `measure` is told how often each unit was drawn."""
        random = np.random.default_rng(self.seed)
        drawn = (np.bincount(random.integers(units, size=units), minlength=units) for _ in range(self.resamples))
        return np.percentile([measure(counts.astype(float)) for counts in drawn], PERCENTILES, axis=0)

    def p_values(self, difference: Callable[[Floats], Floats], units: int) -> Floats:
        """A two-sided paired randomization test (Noreen 1989).

        `difference` is given a 1 for each unit in which the two methods are to change places.
        """
        random = np.random.default_rng(self.seed)
        observed = np.abs(difference(np.zeros(units))) - 1e-12  # an equal difference must not lose to rounding
        swaps = (random.integers(2, size=units).astype(float) for _ in range(self.resamples))
        as_large: Floats = np.sum([np.abs(difference(swapped)) >= observed for swapped in swaps], axis=0, dtype=float)
        return (as_large + 1) / (self.resamples + 1)


USUAL = Resampling()


def few_units(units: int, name: str) -> list[str]:
    """A remark if there are too few documents or topics for the intervals to be trusted."""
    return [f"Too few {name} ({units}) to trust the intervals."] if units < FEWEST_UNITS else []
