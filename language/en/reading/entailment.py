"""Whether a later sentence shows that a core came true, failed or was put off: a small DeBERTa in ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from sentencepiece import SentencePieceProcessor

from ....core.workers import threads_allowed
from ...cores import Entailment
from ..shipped import MODELS
from .parsing import plain

NETWORK, TOKENIZER = MODELS / "entailment.onnx", MODELS / "entailment-pieces.model"
MOST_TOKENS, MOST_FACT_TOKENS = 104, 48
_START, _SEPARATOR = 1, 2


def tokens_of(pieces: SentencePieceProcessor, fact: str, sentence: str) -> list[int]:
    """The model's input, for a `plain` sentence."""
    core = pieces.encode(fact)[:MOST_FACT_TOKENS]
    return [_START, *pieces.encode(sentence)[: MOST_TOKENS - len(core) - 3], _SEPARATOR, *core, _SEPARATOR]


class EntailmentModel:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self._tokenizer = SentencePieceProcessor(model_file=str(tokenizer))

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """For each core's fact and later sentence.

        A pair is run alone. Int8 arithmetic is scaled to its batch, so its result would depend on its company.
        """
        with ThreadPoolExecutor(threads_allowed()) as threads:
            return list(threads.map(self._read, pairs))

    def _read(self, pair: tuple[str, str]) -> Entailment:
        fact, sentence = pair
        tokens = np.array([tokens_of(self._tokenizer, fact, plain(sentence))], np.int64)
        [[chances]] = self._session.run(None, {"tokens": tokens})
        return Entailment(*(round(chance, 4) for chance in chances[:3].tolist()))


@cache
def shipped_model() -> EntailmentModel:
    return EntailmentModel(NETWORK, TOKENIZER)
