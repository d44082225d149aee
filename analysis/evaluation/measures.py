"""Precision, recall, F1 and average precision, of answers whose documents can be weighted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MEASURES = ("precision", "recall", "f1", "average_precision")


class Answer(NamedTuple):
    """Something that a method ranked: a sentence, a date that it found, a verdict."""

    document: int
    score: float
    said: bool
    """Whether the method gives it as a result."""
    right: bool
    """Whether the labels want it as one."""


class Curve(NamedTuple):
    """Precision and recall at each distinct score, highest first."""

    recall: list[float]
    precision: list[float]


@dataclass(frozen=True)
class Trial:
    """One method's answers as arrays, best first."""

    document: NDArray[np.intp]
    said: NDArray[np.bool_]
    right: NDArray[np.bool_]
    steps: NDArray[np.intp]
    """The last position of each run of equal scores. A run is one step, so its order cannot help."""
    wanted: Floats
    """For each document, how many results the labels want, found or not."""

    @classmethod
    def of(cls, answers: Sequence[Answer], wanted: Sequence[float]) -> Self:
        ordered = sorted(answers, key=lambda answer: -answer.score)
        steps = [i for i, a in enumerate(ordered) if i + 1 == len(ordered) or ordered[i + 1].score != a.score]
        return cls(
            np.array([answer.document for answer in ordered], np.intp),
            np.array([answer.said for answer in ordered], bool),
            np.array([answer.right for answer in ordered], bool),
            np.array(steps, np.intp),
            np.array(wanted, float),
        )

    def measures(self, weights: Floats) -> Floats:
        """The value of each of MEASURES, with each document counted `weights` times. A share of nothing is 0."""
        counted, wanted = weights[self.document], float(weights @ self.wanted)
        said, right = counted @ self.said, counted @ (self.said & self.right)
        hits, precision = self._steps(counted)
        area = np.diff(hits, prepend=0) @ precision
        wholes: Floats = np.array([said, wanted, said + wanted, wanted])
        return np.asarray(np.array([right, right, 2 * right, area]) / wholes.clip(min=1))

    def curve(self) -> Curve:
        hits, precision = self._steps(np.ones(len(self.document)))
        return Curve((hits / max(self.wanted.sum(), 1)).tolist(), precision.tolist())

    def _steps(self, counted: Floats) -> tuple[Floats, Floats]:
        hits = np.cumsum(counted * self.right)[self.steps]
        return hits, hits / np.maximum(np.cumsum(counted)[self.steps], 1)
