"""The trained evidence model, as plain arrays: boosted trees for sentences, then a calibration for verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...language.registry import DEFAULT, model_file

Decided = Literal["happened", "contradicted"]
DECIDED: tuple[Decided, ...] = ("happened", "contradicted")
Floats = NDArray[np.float64]
EVIDENCE_MODEL = model_file(DEFAULT, "evidence.npz")
"""Its features name no words, so it serves every language."""
_FORESTS = ("decisive", "contrary")


class Forest(NamedTuple):
    """Full binary trees, a row each. Node i's children are 2i + 1 and 2i + 2; leaves add up to log-odds."""

    feature: NDArray[np.int16]
    threshold: NDArray[np.float32]
    leaf: NDArray[np.float32]

    def chances(self, rows: NDArray[np.float32]) -> Floats:
        trees, splits = np.arange(len(self.feature)), self.feature.shape[1]
        node = np.zeros((len(rows), len(trees)), np.intp)
        for _ in range(splits.bit_length()):
            values = np.take_along_axis(rows, self.feature[trees, node].astype(np.intp), axis=1)
            node = 2 * node + 1 + (values > self.threshold[trees, node])
        chances: Floats = 1 / (1 + np.exp(-self.leaf[trees, node - splits].sum(1, dtype=np.float64)))
        return chances


@dataclass(frozen=True)
class EvidenceModel:
    names: Sequence[str]
    decisive: Forest
    """Whether a sentence shows what became of the claim."""
    contrary: Forest
    """Given that it does, whether it contradicts the claim."""
    calibration: Floats
    """A weight for each of `Case.signals`, then the intercept."""

    def chances(self, features: Sequence[Mapping[str, float]]) -> dict[Decided, Floats]:
        """For each sentence, the chance that it shows each verdict."""
        rows = np.array([[row[name] for name in self.names] for row in features], np.float32).reshape(
            -1, len(self.names)
        )
        decisive, contrary = self.decisive.chances(rows), self.contrary.chances(rows)
        return {"happened": (decisive * (1 - contrary)).round(6), "contradicted": (decisive * contrary).round(6)}

    def confidence(self, signals: Sequence[float]) -> float:
        return round(float(1 / (1 + np.exp(-self.calibration @ [*signals, 1]))), 3)

    def save(self, path: Path) -> None:
        trees = {f"{name} {part}": a for name in _FORESTS for part, a in getattr(self, name)._asdict().items()}
        np.savez_compressed(path, names=np.array(self.names), calibration=self.calibration, **trees)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            decisive, contrary = (Forest(*(arrays[f"{name} {part}"] for part in Forest._fields)) for name in _FORESTS)
            return cls(arrays["names"].tolist(), decisive, contrary, arrays["calibration"])


@cache
def shipped_model() -> EvidenceModel:
    return EvidenceModel.load(EVIDENCE_MODEL)
