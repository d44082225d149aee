"""A trained prediction detector, as plain arrays: logistic regression, perhaps a network, then a calibration."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import NDArray

from ..core.records import Kind
from .characteristic import TermWeight
from .evidence import Evidence, Floats
from .network import SentenceNetwork
from .tokens import DATE_MARKS, LENGTH_MARK, VAGUE_MARKS, Integers

KINDS: tuple[Kind, ...] = get_args(Kind)
KIND_BITS = 17
"""Bits in the hash of a kind's features. Kinds are learnt from fewer sentences, so their table is smaller."""
DEFINITENESS: dict[Kind, float] = {"scheduled": 1, "planned": 0.9, "forecast": 0.85, "possible": 0.7}
"""A weight for each kind, which among sure predictions puts "opens in May" above "might open"."""
HOPELESS = 0.1
"""The probability below which no time is spent on a sentence's kind, and the network does not read it."""
NETWORK_SHARE = 0.7
"""The network's part in the log-odds of a sentence that it reads, as chosen on held-out sentences."""
TERMS_EXPLAINED = 8

_SHOWN_AS = {LENGTH_MARK: "[duration]"} | {
    mark: f"[{direction} date]" for marks in (DATE_MARKS, VAGUE_MARKS) for direction, mark in marks.items()
}


def _logistic(odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(odds / 2)


def log_odds(chances: Floats) -> Floats:
    return np.log((chances + 1e-9) / (1 - chances + 1e-9))


@dataclass(frozen=True)
class Detector:
    weights: NDArray[np.float32]
    blend: Floats
    """A weight for each column of `Evidence.summary`, then the intercept."""
    kind_weights: NDArray[np.float32]
    """A row for each of KINDS; empty where a network gives the kind."""
    calibration: Floats
    """The slope and intercept that turn the log-odds of `strengths` into those of a prediction."""
    threshold: float
    network: SentenceNetwork | None = None

    def judge(self, evidence: Evidence) -> tuple[Floats, Integers]:
        """Each sentence's probability of being a prediction, and its likeliest kind as a position in KINDS."""
        strengths, kinds = self.strengths(evidence)
        slope, intercept = self.calibration
        return np.round(_logistic(slope * log_odds(strengths) + intercept), 6), kinds

    def judgments(self, evidence: Evidence) -> tuple[list[float], list[Kind | None]]:
        """Each sentence's probability, and its kind if it is taken for a prediction."""
        scores, kinds = self.judge(evidence)
        return scores.tolist(), np.array([*KINDS, None])[np.where(scores >= self.threshold, kinds, -1)].tolist()

    def strengths(self, evidence: Evidence) -> tuple[Floats, Integers]:
        """The chance of a prediction, times how definite its kind is likely to be."""
        overall = (evidence.summary(self.weights) * self.blend[:-1]).sum(1) + self.blend[-1]
        wanted = _logistic(overall) >= HOPELESS
        if self.network:
            read = self.network.read(evidence, np.flatnonzero(wanted))
            overall, kind_scores = overall + wanted * NETWORK_SHARE * (read[0] - overall), read[1:]
        else:
            kind_scores = self._kind_scores(evidence, wanted)
        odds = np.exp(kind_scores - kind_scores.max(0))
        definiteness = (odds * np.array([[DEFINITENESS[kind]] for kind in KINDS])).sum(0) / odds.sum(0)
        return _logistic(overall) * definiteness, odds.argmax(0)

    def _kind_scores(self, evidence: Evidence, wanted: NDArray[np.bool_]) -> Floats:
        totals = np.zeros((len(KINDS), len(wanted)))
        for feature in evidence.about_kind():
            sentence = evidence.stream.sentence[feature.at]
            keep = np.flatnonzero(wanted[sentence])
            sentence, index = sentence[keep], feature.hashes[keep] & (2**KIND_BITS - 1)
            for total, weights in zip(totals, self.kind_weights, strict=True):
                total += np.bincount(sentence, weights[index], len(wanted))
        return totals

    def explain(self, words: Sequence[str], evidence: Evidence) -> list[list[TermWeight]]:
        """Per sentence, the words that moved its log-odds most. A feature is shared among its words.

        `words` shows each of the stream's spellings.
        """
        stream = evidence.stream
        added = NETWORK_SHARE * self.network.by_position(evidence) if self.network else np.zeros(len(stream.tag))
        share = 1 - NETWORK_SHARE if self.network else 1
        terms: list[Counter[str]] = [Counter() for _ in stream.starts]
        for feature in evidence.features:
            weights = share * self.weights[feature.hashes]
            covered = [stream.spelling[feature.at + i] >= 0 for i in range(feature.width)]
            for i, is_word in enumerate(covered):
                added[feature.at + i] += weights * is_word / np.maximum(sum(covered), 1)
            if not feature.width:
                for sentence, weight in zip(terms, weights.tolist(), strict=True):
                    sentence[f"[{feature.name}]"] = weight
        for at in np.flatnonzero(stream.spelling >= 0):
            word = words[stream.spelling[at]]
            terms[stream.sentence[at]][_SHOWN_AS.get(word, word)] += added[at]
        strongest = (sorted(found.items(), key=lambda item: -abs(item[1]))[:TERMS_EXPLAINED] for found in terms)
        return [[TermWeight(term, round(float(weight), 2)) for term, weight in found] for found in strongest]

    def save(self, path: Path, **more: Any) -> None:
        """Write the detector to a file, with `more` arrays that the language keeps there."""
        np.savez_compressed(
            path,
            **more,
            **(self.network._asdict() if self.network else {}),
            weights=self.weights.astype(np.float16),
            blend=self.blend,
            calibration=self.calibration,
            threshold=self.threshold,
            kind_weights=self.kind_weights.astype(np.float16),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(
                arrays["weights"].astype(np.float32),
                arrays["blend"],
                arrays["kind_weights"].astype(np.float32),
                arrays["calibration"],
                float(arrays["threshold"]),
                SentenceNetwork(*(arrays[name] for name in SentenceNetwork._fields)) if "hidden" in arrays else None,
            )
