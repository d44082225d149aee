"""Letting the repetitions of a claim give way to other claims, by maximal marginal relevance.

See Carbonell and Goldstein (1998). Unlike reprints, repetitions are in other words, so they stay rows of their own.
"""

import re
from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from ...index.analyzer import index_terms
from ...language.en import FORECAST_VERBS, FUNCTION_WORDS

UNLIKE, ALIKE = 0.25, 0.55
"""The cosines at which two sentences begin to repeat each other, and wholly do. Set by reading pairs."""
PENALTY = 1.5
"""The log-odds that a sentence loses for each one above it that it wholly repeats."""
MOST_PENALTY = 2.5
FIGURE_WEIGHT = 2
"""A shared figure tells more than a shared word."""

_SAYS_LITTLE = re.compile("[\u3041-\u309f]|^\\D$")
"""Terms with hiragana, which is mostly grammar, and single letters."""


def likeness(texts: Sequence[str], topic_terms: Set[str]) -> NDArray[np.float64]:
    """For each two sentences, how far they make one claim, from 0 to 1. All share the topic, so it does not count."""
    ignored = {*index_terms(f"{FUNCTION_WORDS} {FORECAST_VERBS}"), *topic_terms}
    held = [set(index_terms(text)) for text in texts]
    columns = {term: at for at, term in enumerate(sorted(set[str]().union(*held) - ignored))}
    vectors = np.zeros((len(texts), len(columns)))
    for vector, terms in zip(vectors, held, strict=True):
        for term in terms - ignored:
            vector[columns[term]] = 0 if _SAYS_LITTLE.search(term) else FIGURE_WEIGHT if term.isdigit() else 1
    shared = vectors @ vectors.T
    sizes = np.sqrt(np.maximum(shared.diagonal(), 1))
    alike: NDArray[np.float64] = np.clip((shared / np.outer(sizes, sizes) - UNLIKE) / (ALIKE - UNLIKE), 0, 1)
    np.fill_diagonal(alike, 1)
    return alike


def penalties(odds: NDArray[np.float64], wordings: Sequence[int], alike: NDArray[np.float64]) -> NDArray[np.float64]:
    """What each sentence loses as the best that is left is taken, again and again. The first of equals is taken.

    `wordings` gives each sentence's row of `alike`. A wording counts once against the others, however often printed.
    """
    lost, is_left, taken = np.zeros(len(odds)), np.ones(len(odds), bool), set()
    for _ in odds:
        best = int(np.where(is_left, odds - lost, -np.inf).argmax())
        is_left[best] = False
        repeated = np.equal(wordings, wordings[best]) if wordings[best] in taken else alike[wordings[best], wordings]
        lost = np.minimum(lost + PENALTY * repeated * is_left, MOST_PENALTY)
        taken.add(wordings[best])
    return lost
