"""A Japanese sentence as chunks (文節): a compound noun or a verb, then its particles and auxiliaries."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..en.stems import stem
from ..tokens import DATE_MARKS, LENGTH_MARK, VAGUE_MARKS
from .words import JaWord, split_words

MARKS = frozenset([*DATE_MARKS.values(), *VAGUE_MARKS.values(), LENGTH_MARK])

_NOMINAL = frozenset("名詞 代名詞 接頭辞 接尾辞 形状詞".split())
_FORMAL_NOUNS = frozenset("こと もの 事".split())
_AFTER_TE = frozenset("いる おる ある しまう くる いく ゆく おく みる".split())
_MAKING_VERBS = frozenset("する できる 出来る いたす".split())
_BOUND_PREFIXES = frozenset("未 不 非 無 再".split())
_STEM_ENDINGS = "いきぎしちびみり"


class Chunk(NamedTuple):
    """Positions among the words: content from `start` to `head`, both included, then the tail up to `end`."""

    start: int
    head: int
    end: int
    is_verb: bool


def joined_words(text: str) -> list[JaWord]:
    """The words, with the pieces of 打ち上げる, 不成立, H2A and 14号 put together again."""
    words: list[JaWord] = []
    for word in split_words(text):
        last = words[-1] if words else word
        if last.end == word.start and _belong_together(last, word):
            tag = last.tag if last.tag[1] == "数詞" else word.tag
            words[-1] = JaWord(last.start, word.end, last.text + word.text, _usual(last.text) + word.lemma, tag)
        else:
            words.append(word)
    return words


def _belong_together(one: JaWord, other: JaWord) -> bool:
    if one.pos == other.pos == "動詞":
        return one.tag[5] == "連用形-一般" and _MAKING_VERBS.isdisjoint((one.lemma, other.lemma))
    ending, opening = _usual(one.text)[-1], _usual(other.text)[0]
    if (ending + opening).isascii():
        return (ending + opening).isalnum()
    is_counter = other.tag[2].startswith("助数詞") or other.pos == "接尾辞"
    return (ending.isdigit() and is_counter) or (one.pos == "接頭辞" and one.text in _BOUND_PREFIXES)


def _usual(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def root(word: JaWord) -> str:
    """What all of a word's forms begin with: 取り消 for 取り消す and 取り消し. An index finds them all by it."""
    lemma = _usual(word.lemma).lower()
    if lemma.isascii():
        return stem(lemma)
    is_inflected = word.pos == "動詞" or (lemma[-1] in _STEM_ENDINGS and lemma[-2:-1] >= "一")
    return lemma[:-1] if is_inflected and len(lemma) > 1 else lemma


def chunks(words: Sequence[JaWord]) -> Iterator[Chunk]:
    """A sentence's chunks, which together hold every word."""
    start = 0
    while start < len(words):
        head = start
        while _is_nominal(words[head]) and head + 1 < len(words) and _is_nominal(words[head + 1]):
            head += 1
        end = head + 1
        while end < len(words) and _is_carried(words[end - 1], words[end], is_first=end == head + 1):
            end += 1
        is_verb = words[head].pos == "動詞" or (end > head + 1 and words[head + 1].pos == "動詞")
        yield Chunk(start, head, end, is_verb)
        start = end


def _is_nominal(word: JaWord) -> bool:
    return word.text == "・" or (word.pos in _NOMINAL and word.lemma not in _FORMAL_NOUNS)


def _is_carried(before: JaWord, word: JaWord, *, is_first: bool) -> bool:
    if word.pos == "動詞":
        follows_te = before.tag[1] == "接続助詞" and before.text in "てで" and word.lemma in _AFTER_TE
        return follows_te or (is_first and before.pos != "動詞" and word.lemma in _MAKING_VERBS)
    if word.pos == "補助記号":
        return word.text not in MARKS
    return word.pos in ("助詞", "助動詞") or word.lemma in _FORMAL_NOUNS or word.lemma == "ない"
