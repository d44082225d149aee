"""The trained files that come with the package. Scripts in `training/` rebuild each."""

from functools import cache

from ..detection import Detector
from ..registry import model_file

DETECTOR = model_file("ja", "detector.npz")


@cache
def shipped_detector() -> Detector:
    return Detector.load(DETECTOR)
