"""The words of marked sentences, and which of them tell two events apart."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from ...marked import MARK_WORDS, OTHER_YEAR, QUERY, YEAR, Details, Mark, Marked, Token, among, opposed
from ...tokens import Tokens
from ..pos import CONTENT_POS, pos_of
from ..stems import stem

EMPTY_WORDS = frozenset(
    """new also more other now just many much very about all first one year time people not never be been being
    due set going expected scheduled planned likely still back up out""".split()
)
OPPOSITES = [
    ("open reopen", "close shut"),
    ("begin began start launch", "end finish retire"),
    ("rise rose risen grow grew increase raise", "fall fell fallen drop shrink decline cut lower"),
    ("win won", "lose lost"),
    ("buy bought acquire", "sell sold"),
    ("build built", "demolish"),
    ("born", "die died"),
    ("join", "leave left quit"),
]
DENIALS = frozenset(("not", "never", "won't", "won’t"))

_SUBJECT = re.compile(r"d?(N{1,3})(?:Q|[VDst])")
_SIGN_OF = dict(zip((QUERY, YEAR, OTHER_YEAR), "\ue010\ue011\ue012", strict=True))
_MARK_OF = {sign: MARK_WORDS[mark] for mark, sign in _SIGN_OF.items()}


def read(sentences: Sequence[str], marks: Sequence[Sequence[Mark]]) -> Marked:
    tokens = Tokens.of(list(map(_signed, sentences, marks)))
    return Marked([_MARK_OF.get(text) or _word(text) for text in tokens.spellings], tokens.ids, tokens.offsets)


def _signed(sentence: str, marks: Sequence[Mark]) -> str:
    pieces, at = list[str](), 0
    for start, end, mark in marks:
        pieces += (sentence[at:start], _SIGN_OF[mark])
        at = max(at, end)
    return " ".join([*pieces, sentence[at:]])


def _word(text: str) -> Token:
    """A word as a token. Content words stand in for the paper's nouns and verbs."""
    pos, lower = pos_of(text), text.lower()
    is_content = pos in CONTENT_POS
    is_telling = (is_content or pos == "0") and lower not in EMPTY_WORDS
    return Token(text, pos, lower if is_content and text.isalpha() else "", stem(text) if is_telling else "")


@cache
def _acts() -> dict[str, int]:
    return {stem(word): act for word, act in opposed(OPPOSITES).items()}


def details(marked: Marked) -> Details:
    """The names that open the sentence, other names, numbers in names ("Apollo 11"), and the thing meant."""
    vocabulary, ids, pos_tags, near = marked.vocabulary, marked.ids, marked.pos_tags, marked.near
    subjects = np.zeros(len(ids), bool)
    for start, opening in zip(marked.offsets.tolist(), map(_SUBJECT.match, marked.shapes), strict=False):
        if opening:
            subjects[start + opening.start(1) : start + opening.end(1)] = True
    # Any word has a capital there, but "Officials" and "Engineers" are plural.
    subjects &= ~marked.spelt(word.text for word in vocabulary if word.text[-1] == "s")
    names = near & among(pos_tags, "N") & ~marked.within(among(pos_tags, "S"), 2, 2)
    names[marked.offsets[:-1]] = False
    numbers = marked.follows("NQ") & marked.spelt(w.text for w in vocabulary if w.pos == "0" and len(w.text) < 4)
    # "village" in "Olympic village".
    heads = marked.follows("Q") & among(pos_tags, "n")
    acts = _acts()
    return Details(
        (subjects, names, numbers, heads),
        np.array([acts.get(word.stem, 0) for word in vocabulary])[ids] * near,
        marked.any(near & marked.spelt(DENIALS)) & ~marked.any(marked.spelt(["until"])),
    )
