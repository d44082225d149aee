"""The words of marked sentences, and which of them tell two events apart."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from ...marked import MARK_WORDS, Details, Mark, Marked, Token, among, opposed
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
_SIGN = "\ue010"


def read(sentences: Sequence[str], marks: Sequence[Sequence[Mark]]) -> Marked:
    signed: list[str] = []
    covered: list[tuple[str, str]] = []
    for sentence, own in zip(sentences, marks, strict=True):
        line, at, sentence = "", 0, sentence.replace(_SIGN, "\ufffd")
        for start, end, mark in own:
            line += f"{sentence[at:start]} {_SIGN} "
            covered.append((mark, sentence[start:end]))
            at = max(at, end)
        signed.append(line + sentence[at:])
    tokens, distinct = Tokens.of(signed), {pair: n for n, pair in enumerate(dict.fromkeys(covered))}
    vocabulary, ids = list(map(_word, tokens.spellings)), tokens.ids.copy()
    if covered:
        ids[ids == tokens.spellings.index(_SIGN)] = len(vocabulary) + np.array([distinct[pair] for pair in covered])
    vocabulary += [MARK_WORDS[mark]._replace(covers=words) for mark, words in distinct]
    return Marked(vocabulary, ids, tokens.offsets)


def _word(text: str) -> Token:
    pos = pos_of(text)
    is_telling = (pos in CONTENT_POS or pos == "0") and text.lower() not in EMPTY_WORDS
    return Token(text, pos, "", stem(text) if is_telling else "")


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
