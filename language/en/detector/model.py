"""The trained detector, as plain arrays: logistic regression on the features, then a calibration."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from ....records import Kind
from ...characteristic import TermWeight
from ...tokens import DATE_MARKS, LENGTH_MARK, VAGUE_MARKS, Integers, Tokens
from ..shipped import DETECTOR
from .features import Feature, Stream, features, stream_of

Floats = NDArray[np.float64]

KINDS: tuple[Kind, ...] = get_args(Kind)
KIND_BITS = 17
"""Kinds are learnt from fewer sentences, so their features share a smaller table."""
TERMS_EXPLAINED = 8

_SHOWN_AS = {LENGTH_MARK: "[duration]"} | {
    mark: f"[{direction} date]" for marks in (DATE_MARKS, VAGUE_MARKS) for direction, mark in marks.items()
}


class Evidence(NamedTuple):
    """Some sentences as the detector sees them."""

    stream: Stream
    features: list[Feature]

    @classmethod
    def of(cls, tokens: Tokens, headlines: Sequence[bool], verbs: frozenset[str]) -> Self:
        stream = stream_of(tokens, verbs)
        return cls(stream, list(features(tokens, stream, headlines)))

    def by_position(self, weights: NDArray[np.float32]) -> Floats:
        """What each position of the stream adds to its sentence's log-odds."""
        added = np.zeros(len(self.stream.tag))
        for feature in self.features:
            added[feature.at] += weights[feature.hashes]
        return added

    def summary(self, weights: NDArray[np.float32]) -> Floats:
        """Per sentence, the inputs of the calibration: all its evidence, and its strongest stretch.

        One clause about the future makes a prediction, however much of the rest is about the past.
        """
        added, starts = self.by_position(weights), self.stream.starts
        stretch = np.convolve(added, np.ones(4))[: len(added)]  # reaches back no further than the padding
        total, peak = np.add.reduceat(added, starts), np.maximum.reduceat(stretch, starts)
        return np.column_stack([total, peak, np.tanh(total / 3), np.tanh(peak / 2)])


@dataclass(frozen=True)
class Detector:
    verbs: frozenset[str]
    weights: NDArray[np.float32]
    calibration: Floats
    """A weight for each column of `Evidence.summary`, then the intercept."""
    threshold: float
    kind_weights: NDArray[np.float32]
    """A row for each of KINDS."""

    def probabilities(self, evidence: Evidence) -> Floats:
        odds = (evidence.summary(self.weights) * self.calibration[:-1]).sum(1) + self.calibration[-1]
        rounded: Floats = np.round(0.5 + 0.5 * np.tanh(odds / 2), 6)
        return rounded

    def kinds(self, evidence: Evidence, wanted: NDArray[np.bool_]) -> Integers:
        """For the wanted sentences, a position in KINDS."""
        totals = np.zeros((len(KINDS), len(wanted)))
        for feature in evidence.features:
            sentence = evidence.stream.sentence[feature.at]
            keep = np.flatnonzero(wanted[sentence])
            sentence, index = sentence[keep], feature.hashes[keep] & (2**KIND_BITS - 1)
            for total, weights in zip(totals, self.kind_weights, strict=True):
                total += np.bincount(sentence, weights[index], len(wanted))
        best: Integers = totals.argmax(0)
        return best

    def explain(self, tokens: Tokens, evidence: Evidence) -> list[list[TermWeight]]:
        """Per sentence, the words that moved its log-odds most. A feature is shared among its words."""
        stream = evidence.stream
        added = np.zeros(len(stream.tag))
        terms: list[Counter[str]] = [Counter() for _ in stream.starts]
        for feature in evidence.features:
            weights = self.weights[feature.hashes]
            covered = [stream.spelling[feature.at + i] >= 0 for i in range(feature.width)]
            for i, is_word in enumerate(covered):
                added[feature.at + i] += weights * is_word / np.maximum(sum(covered), 1)
            if not feature.width:
                for sentence, weight in zip(terms, weights.tolist(), strict=True):
                    sentence[f"[{feature.name}]"] = weight
        for at in np.flatnonzero(stream.spelling >= 0):
            word = tokens.words[stream.spelling[at]]
            terms[stream.sentence[at]][_SHOWN_AS.get(word, word)] += added[at]
        strongest = (sorted(found.items(), key=lambda item: -abs(item[1]))[:TERMS_EXPLAINED] for found in terms)
        return [[TermWeight(term, round(float(weight), 2)) for term, weight in found] for found in strongest]

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            verbs=np.array(sorted(self.verbs)),
            weights=self.weights.astype(np.float16),
            calibration=self.calibration,
            threshold=self.threshold,
            kind_weights=self.kind_weights.astype(np.float16),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(
                frozenset(arrays["verbs"].tolist()),
                arrays["weights"].astype(np.float32),
                arrays["calibration"],
                float(arrays["threshold"]),
                arrays["kind_weights"].astype(np.float32),
            )


@cache
def shipped_detector() -> Detector:
    return Detector.load(DETECTOR)
