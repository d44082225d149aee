"""A small convolutional network that reads the sentences which the detector's regression cannot dismiss."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from .evidence import PADDING, Evidence, Floats, hashed
from .tokens import Integers

DILATIONS = (1, 2, 4)
"""For each layer, how far away the two neighbours are that a position looks at."""
ACTIVATION_UNIT = 2.0**-5
WEIGHT_UNIT = 2.0**-9
"""Activations and weights are whole numbers of these units. Their sums are then exact in any order, so that a
sentence scores the same in any batch and on any processor."""
_AT_ONCE = 64
"""Sentences. So few keep the arrays in the processor's cache."""

Singles = NDArray[np.float32]


def batches(evidence: Evidence, sentences: Integers, size: int) -> Iterator[tuple[Integers, Integers]]:
    """Sentences of like length, and their tokens' positions: a column each, filled up with 0, which is padding."""
    starts = evidence.stream.starts
    lengths = np.diff(starts, append=len(evidence.stream.tag)) - 2 * PADDING
    ordered = sentences[np.argsort(lengths[sentences], kind="stable")]
    for at in range(0, len(ordered), size):
        some = ordered[at : at + size]
        steps = np.arange(max(lengths[some[-1]], 1))[:, None]
        yield some, np.where(steps < lengths[some], starts[some] + PADDING + steps, 0)


class SentenceNetwork(NamedTuple):
    """A matrix's last row is its bias. `training/sentence_network.py` has the same layers in torch."""

    word_rows: NDArray[np.uint16]
    """For each hash of a word, its row of `word_vectors`; 0 if it is unknown."""
    word_vectors: NDArray[np.int8]
    class_vectors: NDArray[np.int8]
    """By the sentence's form and the word's class."""
    convolutions: Singles
    """For each layer, the matrices of the earlier neighbour, the position itself and the later neighbour."""
    hidden: Singles
    output: Singles

    def read(self, evidence: Evidence, sentences: Integers, without: int | None = None) -> Floats:
        """A column for each of the stream's sentences: the log-odds of a prediction, then a score for each kind.

        Only `sentences` are read, leaving out each one's token number `without`. Other columns are 0.
        """
        with _blas().limit(limits=1):  # on such small matrices, threads only wait for each other
            return self._read(evidence, sentences, without)

    def _read(self, evidence: Evidence, sentences: Integers, without: int | None) -> Floats:
        stream, class_vectors = evidence.stream, np.concatenate(self.class_vectors, dtype=np.float32)
        result = np.zeros((self.output.shape[1], len(stream.starts)))
        for some, at in batches(evidence, sentences, _AT_ONCE):
            if without is not None:
                at[without : without + 1] = 0
            # A row for each position, step by step, so that a layer is three plain matrix products.
            words, padding = self.word_rows.take(hashed("word", stream.word[at.ravel()])), np.flatnonzero(at == 0)
            classes = (evidence.form[some] * self.class_vectors.shape[1] + stream.tag[at]).ravel()
            state = self.word_vectors.take(words, 0).astype(np.float32)
            state += class_vectors.take(classes, 0)
            state[padding] = 0
            for dilation, (earlier, own, later) in zip(DILATIONS, self.convolutions, strict=True):
                far, change = dilation * len(some), state @ own[:-1]
                change[far:] += state[:-far] @ earlier[:-1]
                change[:-far] += state[far:] @ later[:-1]
                state += _activated(change, own[-1])
                state[padding] = 0
            hidden = _activated(state.reshape(*at.shape, -1).max(0, initial=0) @ self.hidden[:-1], self.hidden[-1])
            result[:, some] = (hidden @ self.output[:-1] + self.output[-1]).T * ACTIVATION_UNIT
        return result

    def by_position(self, evidence: Evidence) -> Floats:
        """For each position of the stream, how much lower its sentence's log-odds are without it."""
        starts, added = evidence.stream.starts, np.zeros(len(evidence.stream.tag))
        lengths = np.diff(starts, append=len(added)) - 2 * PADDING
        whole = self.read(evidence, np.arange(len(starts)))[0]
        for step in range(lengths.max(initial=0)):
            longer = np.flatnonzero(lengths > step)
            added[starts[longer] + PADDING + step] = (whole - self.read(evidence, longer, step)[0])[longer]
        return added


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _activated(sums: Singles, bias: Singles) -> Singles:
    sums += bias
    sums.clip(0, np.inf, out=sums)  # twice as fast as `maximum`
    return np.rint(sums, out=sums)
