"""BERT's tokenizer for lower-case models (Devlin et al. 2019), for text in Latin letters."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

UNKNOWN, START, SEPARATOR = 100, 101, 102
LONGEST_WORD = 40

_WORD = re.compile(r"[^\W_]+|\S")
_ACCENTS = re.compile("[\u0300-\u036f]")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class WordPieces:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {piece: at for at, piece in enumerate(vocabulary)}

    def encode(self, text: str) -> list[int]:
        plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.lower())).translate(_STRAIGHT)
        return [piece for word in _WORD.findall(plain) for piece in self._pieces(word[:LONGEST_WORD])]

    def _pieces(self, word: str) -> Iterator[int]:
        """The longest piece that fits, again and again. Those inside a word are spelt with ## in front."""
        mark = ""
        while word:
            size = next((size for size in range(len(word), 0, -1) if mark + word[:size] in self._ids), 1)
            yield self._ids.get(mark + word[:size], UNKNOWN)
            word, mark = word[size:], "##"
