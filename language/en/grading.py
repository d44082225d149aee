"""How well a sentence answers "What was predicted about this topic?", by a small cross-encoder."""

from collections.abc import Sequence
from functools import cache

from ..transformer import Transformer
from .shipped import GRADER
from .word_pieces import SEPARATOR, START, WordPieces

MOST_TOKENS, MOST_TOPIC_TOKENS = 80, 20
CHARACTERS_READ = 1000


def tokens_of(pieces: WordPieces, topic: str, sentence: str) -> list[int]:
    """The model's input."""
    asked = [START, *pieces.encode(f"forecast for {topic}")[:MOST_TOPIC_TOKENS], SEPARATOR]
    return [*asked, *pieces.encode(sentence[:CHARACTERS_READ])[: MOST_TOKENS - len(asked) - 1], SEPARATOR]


def grade(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """For each topic and sentence, the log-odds that the sentence is a real forecast about the topic."""
    network, pieces = _shipped()
    return [odds for [odds] in network.run(tokens_of(pieces, *pair) for pair in pairs)]


@cache
def _shipped() -> tuple[Transformer, WordPieces]:
    network = Transformer(GRADER)
    return network, WordPieces(network.metadata["vocabulary"].split("\n"))
