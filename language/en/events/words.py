"""The words of marked sentences, and which of them tell two events apart."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from ...marked import MARK_WORDS, MARKS, Details, Marked, Marks, Token, among, numbered, opposed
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


def read(sentences: Sequence[str], marks: Marks) -> Marked:
    """The text between the marks is cut into words, and each mark is one token."""
    rows, counts = marks.sentence_of, np.diff(marks.offsets)
    # Marks may overlap, so the text goes on from the furthest end so far.
    reached = np.maximum.accumulate(rows << 32 | marks.ends) & 0xFFFFFFFF
    gaps = zip(
        np.repeat(np.arange(len(sentences)), counts + 1).tolist(),
        np.insert(reached, marks.offsets[:-1], 0).tolist(),
        np.insert(marks.starts, marks.offsets[1:], list(map(len, sentences))).tolist(),
        strict=True,
    )
    tokens = Tokens.of([sentences[row][start:end] for row, start, end in gaps])
    spans = zip(rows.tolist(), marks.starts.tolist(), marks.ends.tolist(), marks.kinds.tolist(), strict=True)
    codes, covered = numbered((kind, sentences[row][start:end]) for row, start, end, kind in spans)
    vocabulary = list(map(_word, tokens.spellings))
    ids = np.insert(tokens.ids, tokens.offsets[np.arange(len(rows)) + rows + 1], len(vocabulary) + codes)
    vocabulary += [MARK_WORDS[MARKS[kind]]._replace(covers=words) for kind, words in covered]
    return Marked(vocabulary, ids, tokens.offsets[marks.offsets + np.arange(len(sentences) + 1)] + marks.offsets)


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
