"""Pairwise patterns (section 2.5): the runs of words that two sentences share, in the first one's order.

Figure 2 loses a run that ends the sentence, and its `len > τ` disagrees with the worked example.
Here the last run is kept and a run needs `len >= τ`.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ...language.marked import NUMBER, OTHER_YEAR, Marked

TAU = 2
THETA = 10
MOST_SENTENCES = 3000
"""The work grows with the square of this, so a larger set is sampled. The paper had 2,927."""


class Pattern(NamedTuple):
    text: str
    positive: bool
    sentences: int
    """DS(p)."""
    positive_pairs: int
    negative_pairs: int


def normalized(marked: Marked) -> list[list[str]]:
    """Each sentence as lower-case words, [QUERY], [YEAR] and [NUM], without punctuation."""
    return [
        [_normal(text) for text, *_ in marked.words(i) if len(text) > 1 or text.isalnum()] for i in range(len(marked))
    ]


def _normal(word: str) -> str:
    return NUMBER if word == OTHER_YEAR or word[0].isdigit() else word if word[0] == "[" else word.lower()


def pairwise_pattern(first: Sequence[str], second: Iterable[str]) -> str:
    """Figure 2. Empty if the sentences share no run."""
    shared = set(second)
    return _pattern(first, [word in shared for word in first])


def _pattern(words: Sequence[str], is_shared: Iterable[bool]) -> str:
    runs = (
        [word for word, _ in run]
        for shared, run in groupby(zip(words, is_shared, strict=True), lambda w: w[1])
        if shared
    )
    return " * ".join(" ".join(run) for run in runs if len(run) >= TAU)


def _patterns_of_each(sentences: Sequence[Sequence[str]]) -> Iterator[Counter[str]]:
    """For each sentence, `pairwise_pattern` against all the others, counted."""
    holders: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(sentences), bool))
    for i, words in enumerate(sentences):
        for word in words:
            holders[word][i] = True
    for i, words in enumerate(sentences):
        found: Counter[str] = Counter()
        if len(words) >= TAU:
            shared = np.delete(np.column_stack([holders[word] for word in words]), i, axis=0)
            # Lone shared words change nothing, and without them few sentences differ.
            shared &= np.pad(shared, ((0, 0), (1, 0)))[:, :-1] | np.pad(shared, ((0, 0), (0, 1)))[:, 1:]
            for mask, count in Counter(map(bytes, shared[shared.any(1)])).items():
                found[_pattern(words, map(bool, mask))] += count
        yield found


def mine_patterns(sentences: Sequence[Sequence[str]], labels: Sequence[bool], theta: int = THETA) -> list[Pattern]:
    """The positive and negative patterns, those of most sentences first."""
    chosen = sorted(random.Random(0).sample(range(len(sentences)), min(len(sentences), MOST_SENTENCES)))
    pairs: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    generated_in: Counter[str] = Counter()
    counted: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for i, found in zip(chosen, _patterns_of_each([sentences[i] for i in chosen]), strict=True):
        pairs[labels[i]].update(found)
        generated_in.update(found.keys() - counted[tuple(sentences[i])])
        counted[tuple(sentences[i])].update(found)
    patterns = [
        Pattern(text, label, count, pairs[True][text], pairs[False][text])
        for text, count in generated_in.items()
        for label in (True, False)
        if count >= theta
        and pairs[label][text] / (pairs[True][text] + pairs[False][text]) > len(pairs[label]) / len(generated_in)
    ]
    return sorted(patterns, key=lambda pattern: (-pattern.sentences, pattern.text))


class PatternFinder:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._by_opening: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for pattern in dict.fromkeys(patterns):
            self._by_opening[tuple(pattern.split()[:2])].append(pattern)

    def found_in(self, words: Sequence[str]) -> Iterator[str]:
        """The patterns whose runs all occur, in order."""
        line = f" {' '.join(words)} "
        for opening in dict.fromkeys(pairwise(words)):
            yield from (pattern for pattern in self._by_opening.get(opening, ()) if _occurs(pattern, line))


def _occurs(pattern: str, line: str) -> bool:
    at = 0
    for run in pattern.split(" * "):
        if (at := line.find(f" {run} ", at)) < 0:
            return False
        at += len(run) + 1
    return True
