"""A sentence's predicates, each with its form and what follows it.

Japanese has no future tense. A plain verb looks ahead or not by what it means, by what closes its clause
(予定だ, と発表した, ことになった) and by the tense of that closing, so these are what is read here.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..words import JaWord

PREDICATE = re.compile(
    r"""
    (?: [SQ][VH] | [VHA] | [SQN]?c ) (?: [VHxcA] | t(?=H) )* t?  # 開業する, 行われていた, 予定だった, 進めていく
    | [SQ] (?= [,e\-D] )                                          # 就任、  撤退へ
    | [SQN] (?= [.\]] | $ )                                       # a sentence that stops on a noun
    """,
    re.VERBOSE,
)
"""Matches a predicate in a sentence written as the letters of `cues.letter`."""

_ONGOING = frozenset(("いる", "おる", "ある", "てる"))
_PASSIVE = frozenset(("れる", "られる"))
_NEGATIVE = frozenset(("ない", "ぬ", "ず", "無い"))
_ENDINGS = {"意志推量形": "guess", "仮定形": "if", "命令形": "order", "連用形": "and"}


class PredicateSpan(NamedTuple):
    start: int
    """The position of the word that carries its meaning."""
    end: int
    tense: str
    """Such as "plain", "past", "ongoing past", "wish", or "noun" where there is no inflection."""
    manner: str
    """Whether it is passive, negative or polite."""
    is_quoted: bool


def predicates(words: Sequence[JaWord], letters: str) -> list[PredicateSpan]:
    found: list[PredicateSpan] = []
    depth = seen = 0
    for match in PREDICATE.finditer(letters):
        start, end = match.span()
        depth = max(depth + letters.count("[", seen, start) - letters.count("]", seen, start), 0)
        seen = start
        lemmas = {word.lemma for word in words[start + 1 : end]}
        passive, negative = not lemmas.isdisjoint(_PASSIVE), not lemmas.isdisjoint(_NEGATIVE)
        manner = "passive " * passive + "negative " * negative + "polite" * ("ます" in lemmas or "です" in lemmas)
        found.append(PredicateSpan(start, end, _tense(words[start:end], match[0], lemmas), manner, depth > 0))
    return found


def _tense(words: Sequence[JaWord], letters: str, lemmas: set[str]) -> str:
    if letters in ("S", "Q", "N"):
        return "noun" if letters == "N" else "verbal noun"
    last = words[-1]
    if any(word.tag[4] == "助動詞-タ" for word in words):
        tense = "if" if last.tag[5].startswith("仮定形") else "past"
    elif letters[-1] == "t":
        tense = "te"
    else:
        tense = _ENDINGS.get(last.tag[5].partition("-")[0], "plain")
    if "たい" in lemmas:
        return "wish " + tense
    if "c" in letters[:2] or letters[0] == "A":
        return "state " + tense
    if "tH" in letters:
        return ("ongoing " if not lemmas.isdisjoint(_ONGOING) else "onward " if "いく" in lemmas else "") + tense
    return tense
