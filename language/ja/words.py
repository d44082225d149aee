"""Japanese words, from SudachiPy. They are its shortest units, as spaCy's Japanese tokenizer gives them."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from ...core.text import without_surrogates
from ..tokens import Terms

LONGEST_INPUT = 1_900
"""Sudachi refuses 49,149 bytes, or 65,535 once normalized, and one character can normalize to 33 bytes."""

_LAST_BREAK = re.compile(r"(?s).*[。！？\n]|.*[、\s]")
_per_thread = threading.local()


class JaWord(NamedTuple):
    start: int
    end: int
    text: str
    lemma: str
    """The dictionary form, in the usual width: 目指す for 目指し, ロボット for ﾛﾎﾞｯﾄ."""
    tag: tuple[str, ...]
    """UniDic's six fields: four levels of part of speech, then kind and form of conjugation; "*" where empty."""

    @property
    def pos(self) -> str:
        """名詞, 動詞, 形容詞, 形状詞, 副詞, 助詞, 助動詞, 接頭辞, 接尾辞, 補助記号 and so on."""
        return self.tag[0]

    @property
    def is_term(self) -> bool:
        """Whether it is neither a number, punctuation nor the mark of a date."""
        return self.tag[1] != "数詞" and self.tag[0] != "補助記号" and self.lemma[:1].isalpha()


def split_words(text: str) -> list[JaWord]:
    """The words and punctuation of text of any length, without white space. Safe to call from many threads."""
    tokenizer, tags = _tokenizer(), _tags()
    return [
        JaWord(offset + m.begin(), offset + m.end(), surface, m.dictionary_form(), tags[m.part_of_speech_id()])
        for offset, piece in _pieces(without_surrogates(text))
        for m in tokenizer.tokenize(piece)
        if (surface := m.surface()).strip()
    ]


def terms_of(sentences: Sequence[Sequence[JaWord]]) -> Terms:
    """Each sentence's distinct lemmas in lower case. Particles and auxiliaries stay: they carry the tense."""
    return Terms.of([{word.lemma.lower() for word in words if word.is_term} for words in sentences])


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while len(text) - start > LONGEST_INPUT:
        found = _LAST_BREAK.match(text, start, start + LONGEST_INPUT)
        end = found.end() if found else start + LONGEST_INPUT
        yield start, text[start:end]
        start = end
    yield start, text[start:]


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="core")


@cache
def _tags() -> list[tuple[str, ...]]:
    tags: list[tuple[str, ...]] = []
    while tag := _dictionary().pos_of(len(tags)):
        tags.append(tag)
    return tags


def _tokenizer() -> Any:
    # A tokenizer keeps its working state, and raises if two threads enter it.
    if not hasattr(_per_thread, "tokenizer"):
        _per_thread.tokenizer = _dictionary().tokenizer(mode="A")
    return _per_thread.tokenizer
