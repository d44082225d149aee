"""The trained files that come with each language. Scripts in `training/` rebuild them."""

from functools import cache

from .characteristic import TermCounts
from .detection import Detector
from .registry import model_file


@cache
def shipped_detector(code: str) -> Detector:
    return Detector.load(model_file(code, "detector.npz"))


@cache
def shipped_counts(code: str) -> TermCounts:
    """A language's collections in the corpora that its models were trained on."""
    return TermCounts.load(model_file(code, "terms.parquet"))


@cache
def shipped_weights(code: str) -> dict[str, float]:
    return shipped_counts(code).weights()
