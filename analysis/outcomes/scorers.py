"""Two small models over named signals: one chooses what is read, and one gives a reading its confidence."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .close_reading import MODELS

FILE = MODELS / "outcome-scorers.json"


class Scorer(NamedTuple):
    """Layers of weights, each with its bias as the last row, and ReLU between them."""

    signals: Sequence[str]
    layers: Sequence[NDArray[np.float64]]

    def chances(self, rows: Sequence[Mapping[str, float]]) -> list[float]:
        values = np.array([[row[name] for name in self.signals] for row in rows], float).reshape(-1, len(self.signals))
        for at, layer in enumerate(self.layers):
            values = (np.maximum(values, 0) if at else values) @ layer[:-1] + layer[-1]
        chances: list[float] = (0.5 + np.tanh(values[:, 0] / 2) / 2).round(4).tolist()
        return chances


@cache
def shipped_scorer(name: Literal["shortlist", "confidence"]) -> Scorer:
    stored = json.loads(FILE.read_bytes())[name]
    return Scorer(stored["signals"], [np.array(layer) for layer in stored["layers"]])
