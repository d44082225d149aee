"""Running a shipped transformer in ONNX Runtime."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnxruntime

from ..core.threads import map_in_threads


class Transformer:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would plan anew for each length of input
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def run(self, inputs: Iterable[list[int]]) -> list[list[float]]:
        """The outputs for each row of tokens, to four decimals.

        A row is run alone. Int8 arithmetic is scaled to its batch, so its result would depend on its company.
        """
        return map_in_threads(self._run, inputs)

    def _run(self, tokens: list[int]) -> list[float]:
        [[outputs]] = self._session.run(None, {"tokens": np.array([tokens], np.int64)})
        return [round(output, 4) for output in outputs.tolist()]
