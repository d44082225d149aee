"""What an experiment is given, and the arithmetic that all of them share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from ....core.errors import UsageError
from ....retrieval.query.scope import Scope

PLACES = 4


@dataclass(frozen=True)
class ExperimentSetup:
    topics: Sequence[str]
    labels: Path | None
    methods: Sequence[str]
    """The methods to compare; empty for all that the experiment knows."""
    top: int | None
    """How far down a list to look. None for the experiment's own default."""
    scope: Scope
    progress: Callable[[float, int], None]

    def each_topic(self) -> Iterator[str]:
        for done, topic in enumerate(self.topics):
            self.progress(done / len(self.topics), done)
            yield topic

    def methods_among(self, known: Iterable[str]) -> list[str]:
        known = list(known)
        if unknown := [method for method in self.methods if method not in known]:
            raise UsageError(f'"{unknown[0]}" is not a method. Choose from {", ".join(known)}.')
        return list(self.methods) or known

    def label_file(self, holding: str) -> Path:
        if self.labels is None:
            raise UsageError(f"This experiment needs --labels FILE, with {holding}.")
        return self.labels


def share(part: float, whole: float) -> float | None:
    """A part as a share of its whole, or None if the whole is 0."""
    return round(part / whole, PLACES) if whole else None


def mean(shares: Iterable[float | None]) -> float | None:
    """The mean of the values that are not None. Each topic weighs the same, as in the papers' averages."""
    known = [value for value in shares if value is not None]
    return round(fmean(known), PLACES) if known else None
