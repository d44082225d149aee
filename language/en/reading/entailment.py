"""Whether a later sentence shows that a core came true, failed or was put off: a small DeBERTa in ONNX Runtime."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from ...cores import Entailment
from ...transformer import Transformer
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
        self._network = Transformer(network)
        self._tokenizer = SentencePieceProcessor(model_file=str(tokenizer))

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """For each core's fact and later sentence."""
        inputs = (tokens_of(self._tokenizer, fact, plain(sentence)) for fact, sentence in pairs)
        return [Entailment(*chances[:3]) for chances in self._network.run(inputs)]


@cache
def shipped_model() -> EntailmentModel:
    return EntailmentModel(NETWORK, TOKENIZER)
