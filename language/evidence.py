"""What a prediction detector weighs, in any language: hashed features at the positions of a row of tokens."""

import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .tokens import Integers

BITS = 20
"""Features are hashed to this many bits."""

Floats = NDArray[np.float64]
Codes = NDArray[np.uint32]

PADDING = 3
"""Empty positions on each side of a sentence."""
# F(S) spans orders of magnitude, so it enters as a band.
_TERM_SCORE_BANDS = sorted(sign * 2.0**power for sign in (-1, 1) for power in range(4, 15))


class Stream(NamedTuple):
    """All sentences' tokens in one row, with padding between sentences so that no n-gram joins two."""

    word: Codes
    tag: Codes
    spelling: Integers
    """A position in the list of spellings that the stream was made from; -1 for padding."""
    sentence: Integers
    starts: Integers


class Feature(NamedTuple):
    """One template: a hashed feature at each of the stream's positions `at`."""

    name: str
    at: Integers
    hashes: Codes
    width: int
    """How many tokens from `at` show it in an explanation; 0 for a feature of the whole sentence."""


class Evidence(NamedTuple):
    """Some sentences as the detector sees them."""

    stream: Stream
    features: list[Feature]
    form: Codes
    """What sort of line each sentence is, such as a headline."""

    def about_kind(self) -> list[Feature]:
        """Of the features of every position, only the words tell kinds apart."""
        return [feature for feature in self.features if "class" not in feature.name or "cue" in feature.name]

    def by_position(self, weights: NDArray[np.float32]) -> Floats:
        """What each position of the stream adds to its sentence's log-odds."""
        added = np.zeros(len(self.stream.tag))
        for _, run in groupby(self.features, lambda feature: id(feature.at)):  # often the very same positions
            first, *others = run
            total = weights.take(first.hashes).astype(np.float64)
            for feature in others:
                total += weights.take(feature.hashes)
            np.add.at(added, first.at, total)
        return added

    def summary(self, weights: NDArray[np.float32]) -> Floats:
        """Per sentence, what `Detector.blend` weighs: all its evidence, and its strongest stretch.

        One clause about the future makes a prediction, however much of the rest is about the past.
        """
        added, starts = self.by_position(weights), self.stream.starts
        stretch = np.convolve(added, np.ones(4))[: len(added)]  # reaches back no further than the padding
        total, peak = np.add.reduceat(added, starts), np.maximum.reduceat(stretch, starts)
        return np.column_stack([total, peak, np.tanh(total / 3), np.tanh(peak / 2)])


def hashed(seed: str, *parts: Codes) -> Codes:
    code = parts[0] + np.uint32(zlib.crc32(seed.encode()))
    for part in parts[1:]:
        code *= np.uint32(0x9E3779B1)
        code ^= code >> np.uint32(15)
        code += part
    code *= np.uint32(0x85EBCA6B)
    code >>= np.uint32(32 - BITS)
    return code


def nearest(stream: Stream, among: Integers, at: Integers, way: int) -> Integers:
    """For each of `at`, the next of `among` that way in its sentence, or 0, which is always padding."""
    padded = np.concatenate([[0], among, [0]])
    found = padded[np.searchsorted(among, at, "right") + 1 if way > 0 else np.searchsorted(among, at)]
    return np.where(stream.sentence[found] == stream.sentence[at], found, 0)


def of_whole_sentences(stream: Stream, term_scores: Floats, form: Codes) -> Iterator[Feature]:
    """Each sentence's F(S) and length, crossed with its `form`, such as being a headline."""
    bands = np.searchsorted(_TERM_SCORE_BANDS, term_scores)
    length = np.log2(np.diff(stream.starts, append=len(stream.tag))) * 3
    for name, value in (("characteristic terms", bands), ("length", length)):
        yield Feature(name, stream.starts, hashed(name, value.astype(np.uint32), form), 0)
