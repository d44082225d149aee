"""The trained files that come with the package. Scripts in `training/` rebuild each."""

from functools import cache
from pathlib import Path

from ..characteristic import TermCounts

MODELS = Path(__file__).with_name("models")
TERM_TABLE = MODELS / "terms.parquet"
DETECTOR = MODELS / "detector.npz"


@cache
def shipped_term_counts() -> TermCounts:
    return TermCounts.load(TERM_TABLE)


@cache
def shipped_term_weights() -> dict[str, float]:
    """CV(t) of every characteristic term."""
    counts = shipped_term_counts()
    weights = zip(counts.table["term"].to_pylist(), counts.values().tolist(), strict=True)
    return {term: weight for term, weight in weights if weight}
