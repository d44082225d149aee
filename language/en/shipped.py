"""The English verbs that come with the detector."""

from functools import cache
from pathlib import Path

import numpy as np

MODELS = Path(__file__).with_name("models")
DETECTOR = MODELS / "detector.npz"
GRADER = MODELS / "grader.onnx"


@cache
def shipped_verbs() -> frozenset[str]:
    """The base forms of verbs, as the detector learnt them."""
    with np.load(DETECTOR) as arrays:
        return frozenset(arrays["verbs"].tolist())
