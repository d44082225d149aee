"""Characteristic terms of the future and the past (Kanazawa, Jatowt and Tanaka 2011, section III)."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import ArrayLike, NDArray

from ..core.records import Direction, TimeExpression

ALPHA = 3.84
"""The paper's threshold: chi-squared with one degree of freedom at 5%."""


@dataclass(frozen=True)
class TermWeight:
    term: str
    weight: float


def collection(times: Iterable[TimeExpression]) -> Direction | None:
    """The collection that a sentence's dates put it in. As in section II, one future date is enough."""
    directions = {time.direction for time in times if time.period and time.role == "content"}
    return "future" if "future" in directions else "past" if "past" in directions else None


def characteristic_values(
    future: ArrayLike, past: ArrayLike, future_total: ArrayLike, past_total: ArrayLike
) -> NDArray[np.float64]:
    """CV(t), given how many sentences of each collection hold t, and the collections' sizes.

    The paper leaves LL undefined; this is G² on the 2×2 table.
    """
    a, b, futures, pasts = (np.asarray(n, dtype=np.float64) for n in (future, past, future_total, past_total))
    total = futures + pasts
    cells = _x_log_x(a) + _x_log_x(b) + _x_log_x(futures - a) + _x_log_x(pasts - b)
    margins = _x_log_x(a + b) + _x_log_x(total - a - b) + _x_log_x(futures) + _x_log_x(pasts)
    likelihood = 2 * (cells - margins + _x_log_x(total))
    return np.where(likelihood >= ALPHA, np.where(a * pasts > b * futures, likelihood, -likelihood), 0.0)


def _x_log_x(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    return counts * np.log(np.maximum(counts, 1))


class TermCounts(NamedTuple):
    """Rows of `term`, `future` and `past`, out of so many future and past sentences."""

    table: pa.Table
    future_total: int
    past_total: int

    def values(self) -> NDArray[np.float64]:
        future, past = (self.table[side].to_numpy() for side in ("future", "past"))
        return characteristic_values(future, past, self.future_total, self.past_total)

    def weights(self) -> dict[str, float]:
        """CV(t) of every characteristic term."""
        weights = zip(self.table["term"].to_pylist(), self.values().tolist(), strict=True)
        return {term: weight for term, weight in weights if weight}

    def save(self, path: Path) -> None:
        totals = {"future_total": str(self.future_total), "past_total": str(self.past_total)}
        pq.write_table(self.table.replace_schema_metadata(totals), path, compression="zstd")

    @classmethod
    def load(cls, path: Path) -> Self:
        table = pq.ParquetFile(path).read()
        totals = table.schema.metadata
        return cls(table, int(totals[b"future_total"]), int(totals[b"past_total"]))
