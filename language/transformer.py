"""Running a shipped transformer in ONNX Runtime."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime

from ..core.workers import threads_allowed


class Transformer:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def run(self, inputs: Iterable[list[int]]) -> list[list[float]]:
        """The outputs for each row of tokens, to four decimals.

        A row is run alone. Int8 arithmetic is scaled to its batch, so its result would depend on its company.
        """
        with ThreadPoolExecutor(threads_allowed()) as threads:
            return list(threads.map(self._run, inputs))

    def _run(self, tokens: list[int]) -> list[float]:
        [[outputs]] = self._session.run(None, {"tokens": np.array([tokens], np.int64)})
        return [round(output, 4) for output in outputs.tolist()]
