"""Whether a Japanese verb tells of something done, under way, still ahead or denied. Its tail says which."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .chunks import MARKS, Chunk
from .words import JaWord

Tense = Literal["past", "ongoing", "ahead", "supposed"]

_NEGATIVES = frozenset("ない ぬ ず ん まい".split())
_ASPECTS = frozenset("いる おる ある".split())
_SUPPOSING = re.compile(r"場合|際|とき|時[にはの、]|なら|と(?:しても|すれ|仮定)|か(?:どうか|否か|[。？?はをがもに])")
_DOUBTING = re.compile(
    r"(?:もの)?と[見み]られ|可能性|疑い|かもしれ|はず|のでは|との(?:噂|うわさ|情報)|わけでは|事実はな"
)
_SEQUENCE = re.compile(r"後|あと|のち|上で|うえで")


class Predicate(NamedTuple):
    tense: Tense
    is_negative: bool
    modifies: bool
    """Whether it only describes the noun after it, as in 完成した橋."""


def predicates(words: Sequence[JaWord], chunks: Sequence[Chunk]) -> dict[Chunk, Predicate]:
    """The predicate of every verb. One that runs on, as in 着工し、, takes the tense of the next clause's end."""
    found: dict[Chunk, Predicate] = {}
    closing: Tense = "ongoing"
    for chunk in reversed(chunks):
        if chunk.is_verb:
            found[chunk] = predicate = _predicate(words, chunk, closing)
            if not predicate.modifies and predicate.tense != "supposed":
                closing = predicate.tense
        elif words[chunk.head].lemma in ("予定", "見込み", "見通し", "方針"):
            is_past = any(word.tag[4] == "助動詞-タ" for word in words[chunk.head : chunk.end])
            closing = "ongoing" if is_past else "ahead"
    return found


def _predicate(words: Sequence[JaWord], chunk: Chunk, closing: Tense) -> Predicate:
    end = chunk.head + 1
    while end < chunk.end and _inflects(words[end]):
        end += 1
    chain, rest = words[chunk.head : end], "".join(word.text for word in words[end : end + 6])
    lemmas, form = {word.lemma for word in chain[1:]}, chain[-1].tag[5]
    runs_on = form.startswith("連用形") or chain[-1].pos == "助詞"
    follows = words[end] if end == chunk.end < len(words) else None
    modifies = not runs_on and follows is not None and (follows.pos != "動詞" or follows.text in MARKS)
    is_negative = not _NEGATIVES.isdisjoint(lemmas) and not form.startswith("仮定形")
    tense: Tense
    if form.startswith("仮定形") or _SUPPOSING.match(rest) or (runs_on and rest.startswith(("も", "次第"))):
        tense = "supposed"
    elif runs_on:
        tense = "ongoing" if lemmas & _ASPECTS else closing
    elif any(word.tag[4] == "助動詞-タ" for word in chain):
        tense = _after_past(rest, closing, is_lasting=bool(lemmas & _ASPECTS))
    else:
        tense = "ongoing" if lemmas & _ASPECTS else "ahead"
    return Predicate(tense, is_negative, modifies)


def _inflects(word: JaWord) -> bool:
    return word.pos in ("動詞", "助動詞", "形容詞") or (word.tag[1] == "接続助詞" and word.text in "てで")


def _after_past(rest: str, closing: Tense, *, is_lasting: bool) -> Tense:
    """た is past only against what follows: 完成した後、開業する foresees both."""
    if _DOUBTING.match(rest) or (_SEQUENCE.match(rest) and closing != "past"):
        return "supposed"
    return "ongoing" if is_lasting else "past"
