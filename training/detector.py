"""Train the shipped prediction detector: python training/detector.py DATA

Every choice here is made on held-out labelled sentences. No test set is read.
"""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import counterfactuals
import examples
import numpy as np
from examples import Example
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score, precision_recall_curve, precision_score, recall_score
from sources import CORPORA, articles

from chronoseek.language.en.detector.features import BITS, Feature, Stream
from chronoseek.language.en.detector.model import KIND_BITS, KINDS, Detector, Evidence, log_odds
from chronoseek.language.en.shipped import DETECTOR
from chronoseek.language.tokens import Tokens

STRENGTH = 0.07
"""scikit-learn's C."""
FEWEST_SENTENCES = 3
SMALLEST_WEIGHT = 0.002
FEWEST_VERB_USES = 6


def base_verbs(data: Path) -> frozenset[str]:
    """Words that often follow both a modal and "to", and are not far more often nouns."""
    after: dict[str, Counter[str]] = {"modal": Counter(), "to": Counter(), "the": Counter()}
    for corpus in CORPORA[:2]:
        for row in articles(data, corpus).values():
            for before, word in re.findall(r"\s(will|would|could|should|must|to|the)\s(?=([a-z]+)\b)", row["text"]):
                after.get(before, after["modal"])[word] += 1
    return frozenset(
        word
        for word, uses in after["modal"].items()
        if min(uses, after["to"][word]) >= FEWEST_VERB_USES
        and after["the"][word] < 30 * uses
        and not word.endswith("ly")
    ) | {"apply", "supply", "fly", "rally", "comply", "rely"}


def evidence_of(some: Sequence[Example], verbs: frozenset[str]) -> Evidence:
    return Evidence.of(Tokens.of([e.masked for e in some]), [e.is_headline for e in some], verbs)


def matrix(stream: Stream, features: Sequence[Feature], bits: int) -> sparse.csr_matrix:
    rows = np.concatenate([stream.sentence[feature.at] for feature in features])
    columns = np.concatenate([feature.hashes for feature in features]) & (2**bits - 1)
    return sparse.csr_matrix((np.ones(len(rows)), (rows, columns)), (len(stream.starts), 2**bits))


def fit_weights(train: Sequence[Example], verbs: frozenset[str]) -> np.ndarray:
    counts = matrix(*evidence_of(train, verbs), BITS)
    used = np.flatnonzero(counts.getnnz(0) >= FEWEST_SENTENCES)
    target, weight = np.array([e.target for e in train]), np.array([e.weight for e in train])
    # A soft target is the same sentence twice, once as each class.
    shares = np.concatenate([target * weight, (1 - target) * weight])
    kept = np.flatnonzero(shares > 0.01 * np.tile(weight, 2))
    model = LogisticRegression(C=STRENGTH, solver="liblinear", tol=1e-3, random_state=0)
    model.fit(counts[:, used][kept % len(train)], kept < len(train), sample_weight=shares[kept])
    weights = np.zeros(2**BITS, np.float32)
    weights[used] = model.coef_[0]
    return _stored(weights)


def fit_kinds(train: Sequence[Example], verbs: frozenset[str]) -> np.ndarray:
    """Without an intercept: every sentence has a length feature, which takes its place."""
    train = [example for example in train if example.kind]
    model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=150, tol=1e-3)
    labels = [KINDS.index(example.kind) for example in train]
    evidence = evidence_of(train, verbs)
    model.fit(
        matrix(evidence.stream, evidence.about_kind(), KIND_BITS), labels, sample_weight=[e.weight for e in train]
    )
    return _stored(model.coef_)


def _stored(weights: np.ndarray) -> np.ndarray:
    return np.where(np.abs(weights) < SMALLEST_WEIGHT, 0, weights).astype(np.float16).astype(np.float32)


def calibrated(detector: Detector, held_out: Sequence[Example]) -> Detector:
    """Fits the blend, the calibration and the threshold: eight numbers in all."""
    evidence, truth = evidence_of(held_out, detector.verbs), np.array([e.kind is not None for e in held_out])

    def fitted(inputs: np.ndarray) -> np.ndarray:
        model = LogisticRegression().fit(inputs, truth)
        return np.append(model.coef_[0], model.intercept_)

    detector = replace(detector, blend=fitted(evidence.summary(detector.weights)))
    detector = replace(detector, calibration=fitted(log_odds(detector.strengths(evidence)[0])[:, None]))
    precision, recall, thresholds = precision_recall_curve(truth, detector.judge(evidence)[0])
    f1 = (2 * precision * recall / (precision + recall))[:-1]
    return replace(detector, threshold=round(float(np.median(thresholds[f1 >= f1.max() - 0.005])), 2))


def report(name: str, detector: Detector, held_out: Sequence[Example]) -> None:
    scores, kinds = detector.judge(evidence_of(held_out, detector.verbs))
    truth, said = np.array([example.kind is not None for example in held_out]), scores >= detector.threshold
    right = [KINDS[kind] == example.kind for kind, example in zip(kinds, held_out, strict=True) if example.kind]
    band = np.minimum(scores * 10, 9).astype(int)
    miscalibration = np.abs(np.bincount(band, scores - truth)).sum() / len(truth)
    print(
        f"{name}: {len(truth):,} sentences, AP {average_precision_score(truth, scores):.3f}, "
        f"precision {precision_score(truth, said):.3f}, recall {recall_score(truth, said):.3f}, "
        f"F1 {f1_score(truth, said):.3f}, calibration error {miscalibration:.3f}, "
        f"kind right {np.mean(right):.3f}"
    )


def main(data: Path) -> None:
    sources = {
        "labelled": examples.labelled(data, held_out=False),
        "distilled": examples.distilled(data),
        "public": examples.public(data),
        "distant": examples.distant(data),
    }
    train: list[Example] = []
    for name, source in sources.items():
        train += (found := list(source))
        print(f"{name}: {len(found):,} sentences")
    makers = (counterfactuals.futures_gone_by, counterfactuals.already_in_effect, counterfactuals.other_futures)
    train += (made_up := [*(example for make in makers for example in make(train)), *counterfactuals.boilerplate()])
    print(f"made up: {len(made_up):,} sentences")
    held_out, verbs = list(examples.labelled(data, held_out=True)), base_verbs(data)
    detector = Detector(verbs, fit_weights(train, verbs), np.zeros(0), fit_kinds(train, verbs), np.zeros(0), 0)
    detector = calibrated(detector, [example for example in held_out if example.drawn in ("random", "cue")])
    report("held out", detector, held_out)
    report("held out, drawn at random", detector, [example for example in held_out if example.drawn == "random"])
    print(f"threshold: {detector.threshold}")
    detector.save(DETECTOR)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
