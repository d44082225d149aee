"""Fitting, calibrating and measuring a prediction detector, in any language."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from examples import TARGETS, DetectorExample
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score, precision_recall_curve, precision_score, recall_score

from chronoseek.language.detection import KIND_BITS, KINDS, Detector, log_odds
from chronoseek.language.evidence import BITS, Evidence, Feature, Stream

FEWEST_SENTENCES = 3
SMALLEST_WEIGHT = 0.002


class HeldOut(NamedTuple):
    """A detector, and sentences that it was not trained on."""

    detector: Detector
    evidence: Evidence


def matrix(stream: Stream, features: Sequence[Feature], bits: int) -> sparse.csr_matrix:
    rows = np.concatenate([stream.sentence[feature.at] for feature in features])
    columns = np.concatenate([feature.hashes for feature in features]) & (2**bits - 1)
    return sparse.csr_matrix((np.ones(len(rows)), (rows, columns)), (len(stream.starts), 2**bits))


def fit_weights(
    evidence: Evidence, train: Sequence[DetectorExample], strength: float, latitude: Mapping[str, float] | None = None
) -> np.ndarray:
    """`strength` is scikit-learn's C. `latitude` lets the weights of some features, by name, grow more or less."""
    scales = np.ones(2**BITS)
    for name, scale in (latitude or {}).items():
        for feature in evidence.features:
            if feature.name == name:
                scales[feature.hashes] = scale
    counts = matrix(evidence.stream, evidence.features, BITS)
    counts.data *= scales[counts.indices]
    used = np.flatnonzero(counts.getnnz(0) >= FEWEST_SENTENCES)
    target, weight = np.array([e.target for e in train]), np.array([e.weight for e in train])
    # A soft target is the same sentence twice, once as each class.
    shares = np.concatenate([target * weight, (1 - target) * weight])
    kept = np.flatnonzero(shares > 0.01 * np.tile(weight, 2))
    model = LogisticRegression(C=strength, solver="liblinear", tol=1e-3, random_state=0)
    model.fit(counts[:, used][kept % len(train)], kept < len(train), sample_weight=shares[kept])
    weights = np.zeros(2**BITS, np.float32)
    weights[used] = model.coef_[0] * scales[used]
    return _stored(weights)


def fit_kinds(evidence: Evidence, train: Sequence[DetectorExample], strength: float) -> np.ndarray:
    """From predictions only. Without an intercept: every sentence has a length feature, which takes its place."""
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=150, tol=1e-3)
    labels = [KINDS.index(example.kind) for example in train]
    model.fit(
        matrix(evidence.stream, evidence.about_kind(), KIND_BITS), labels, sample_weight=[e.weight for e in train]
    )
    return _stored(model.coef_)


def _stored(weights: np.ndarray) -> np.ndarray:
    return np.where(np.abs(weights) < SMALLEST_WEIGHT, 0, weights).astype(np.float16).astype(np.float32)


def uncalibrated(weights: np.ndarray, kind_weights: np.ndarray) -> Detector:
    return Detector(weights, np.zeros(0), kind_weights, np.zeros(0), 0)


def calibrated(
    trials: Sequence[HeldOut], held_out: Sequence[DetectorExample], *, weak_is_wrong: bool = True
) -> list[Detector]:
    """The trials' detectors with one blend, calibration and threshold: eight numbers in all.

    `held_out` are the sentences of all trials, in order. Unless `weak_is_wrong`, those that only touch on
    the future count neither for nor against a threshold.
    """
    truth = np.array([example.kind is not None for example in held_out])

    def fitted(inputs: list[np.ndarray]) -> np.ndarray:
        model = LogisticRegression().fit(np.concatenate(inputs), truth)
        return np.append(model.coef_[0], model.intercept_)

    def having(**numbers: object) -> list[HeldOut]:
        return [HeldOut(replace(detector, **numbers), evidence) for detector, evidence in trials]

    trials = having(blend=fitted([evidence.summary(detector.weights) for detector, evidence in trials]))
    trials = having(calibration=fitted([log_odds(d.strengths(evidence)[0])[:, None] for d, evidence in trials]))
    scores = np.concatenate([detector.judge(evidence)[0] for detector, evidence in trials])
    counted = np.array([weak_is_wrong or example.target != TARGETS["weak"] for example in held_out])
    precision, recall, thresholds = precision_recall_curve(truth[counted], scores[counted])
    f1 = (2 * precision * recall / (precision + recall))[:-1]
    threshold = round(float(np.median(thresholds[f1 >= f1.max() - 0.005])), 2)
    return [trial.detector for trial in having(threshold=threshold)]


def report(
    name: str, scores: np.ndarray, kinds: np.ndarray, threshold: float, held_out: Sequence[DetectorExample]
) -> None:
    truth, said = np.array([example.kind is not None for example in held_out]), scores >= threshold
    right = [KINDS[kind] == example.kind for kind, example in zip(kinds, held_out, strict=True) if example.kind]
    band = np.minimum(scores * 10, 9).astype(int)
    miscalibration = np.abs(np.bincount(band, scores - truth)).sum() / len(truth)
    print(
        f"{name}: {len(truth):,} sentences, AP {average_precision_score(truth, scores):.3f}, "
        f"precision {precision_score(truth, said):.3f}, recall {recall_score(truth, said):.3f}, "
        f"F1 {f1_score(truth, said):.3f}, calibration error {miscalibration:.3f}, "
        f"kind right {np.mean(right):.3f}"
    )
