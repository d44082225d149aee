"""Fit the two scorers: python training/outcomes/scorers.py ARCHIVES shortlist|confidence

Fit `shortlist` first. `confidence` is fitted on claims that the entailment model was not trained on, and reports
scores from five folds of them.
"""

import json
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from labelled import CORPORA, LabelledClaim, labelled_claims
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from storylines import story_archives

from chronoseek.analysis.outcomes import cases, confidence
from chronoseek.analysis.outcomes.scorers import FILE, Scorer
from chronoseek.index.snapshot import Snapshot, open_snapshot

FOLDS = 5
STRENGTH = 0.06
"""scikit-learn's C, for the confidence."""
SHOWS = {True: {"H": 1, "P": 0.4}, False: {"C": 1, "D": 1, "Q": 0.4}}
"""For a reading for and against a claim, the chance that each label bears it out."""
FAILURE_WEIGHT = 4
"""In the shortlist. Reports of failure are rare, and would otherwise seldom be read."""


class Example(NamedTuple):
    signals: dict[str, float]
    truth: float
    weight: float
    claim: str
    is_fiction: bool


def every_claim(archives: Path) -> Iterator[tuple[Snapshot, list[LabelledClaim], bool]]:
    for corpus in CORPORA:
        with open_snapshot(archives / corpus) as snapshot:
            yield snapshot, list(labelled_claims(snapshot, corpus)), False
    with TemporaryDirectory() as folder:
        for archive, claims in story_archives(Path(folder)):
            with open_snapshot(archive) as snapshot:
                yield snapshot, claims, True


def label_of(labelled: LabelledClaim, candidate: cases.Shortlisted, is_fiction: bool) -> str | None:
    place = (candidate.later.article, *candidate.later.sentence[:2])
    return labelled.labels[place] if is_fiction else labelled.labels.get(place)


def shortlist_examples(archives: Path) -> Iterator[Example]:
    """A sentence that was not promising enough to be labelled counts as neutral."""
    for snapshot, claims, is_fiction in every_claim(archives):
        found = [cases.Case(one.claim, "en", one.core) for one in claims]
        cases.find_candidates(snapshot, found)
        for labelled, case in zip(claims, found, strict=True):
            for candidate in case.candidates:
                label = label_of(labelled, candidate, is_fiction)
                truth, weight = (SHOWS[True] | SHOWS[False]).get(label, 0), FAILURE_WEIGHT if label in ("C", "D") else 1
                yield Example(candidate.signals, truth, weight, labelled.claim.id, is_fiction)


def confidence_examples(archives: Path) -> Iterator[Example]:
    for snapshot, claims, is_fiction in every_claim(archives):
        unseen = [one for one in claims if one.is_held_out]
        for labelled, case in zip(unseen, cases.cases(snapshot, [one.claim for one in unseen]), strict=True):
            every = confidence.points(case)
            for point in every:
                if point.chance >= confidence.LIKELY and (label := label_of(labelled, point.candidate, is_fiction)):
                    signals = confidence.confidence_signals(case, labelled.core, point, every)
                    yield Example(signals, SHOWS[point.is_for].get(label, 0), 1, labelled.claim.id, is_fiction)


def _both_ways(examples: list[Example]) -> tuple[list[int], list[int], list[float]]:
    """Positions, labels and weights. A doubtful example counts as a positive and a negative, each by its share."""
    shares = (
        (at, label, share * example.weight)
        for at, example in enumerate(examples)
        for label, share in ((1, example.truth), (0, 1 - example.truth))
        if share
    )
    return tuple(map(list, zip(*shares, strict=True)))


def _standardized(examples: list[Example]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    rows = np.array([list(example.signals.values()) for example in examples], float)
    mean, spread = rows.mean(0), rows.std(0) + 1e-6
    return (rows - mean) / spread, mean, spread


def fit_shortlist(examples: list[Example]) -> Scorer:
    (rows, mean, spread), (at, labels, weights) = _standardized(examples), _both_ways(examples)
    network = MLPClassifier((24,), alpha=0.01, learning_rate_init=0.004, max_iter=15, random_state=0)
    network.fit(rows[at], labels, weights)
    hidden = network.coefs_[0] / spread[:, None]
    layers = ([hidden, network.intercepts_[0] - mean @ hidden], [network.coefs_[1], network.intercepts_[1]])
    return Scorer(list(examples[0].signals), [np.vstack(layer).round(5) for layer in layers])


def fit_confidence(examples: list[Example]) -> Scorer:
    """A logistic regression on `confidence.gated` signals."""
    (rows, mean, spread), (at, labels, weights) = _standardized(examples), _both_ways(examples)
    gates = np.array([list(confidence.gates(example.signals).values()) for example in examples])
    gated = (gates[:, :, None] * np.pad(rows, ((0, 0), (0, 1)), constant_values=2)[:, None]).reshape(len(rows), -1)
    model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=500).fit(gated[at], labels, weights)
    own = model.coef_.reshape(gates.shape[1], -1)
    raw = np.column_stack([own[:, :-1] / spread, 2 * own[:, -1] - own[:, :-1] @ (mean / spread)])
    return Scorer(list(confidence.gated(examples[0].signals)), [np.append(raw, 0)[:, None].round(5)])


def report(examples: list[Example]) -> None:
    """Of each claim's surest reading, from a scorer that had not seen the claim."""
    best: dict[str, tuple[float, Example]] = {}
    for fold in range(FOLDS):
        test, train = (
            [e for e in examples if (zlib.crc32(e.claim.encode()) % FOLDS == fold) == t] for t in (True, False)
        )
        chances = fit_confidence(train).chances([confidence.gated(e.signals) for e in test])
        for chance, example in zip(chances, test, strict=True):
            if chance > best.get(example.claim, (-1,))[0]:
                best[example.claim] = chance, example
    for is_fiction, is_for in ((False, True), (False, False), (True, True), (True, False)):
        print("fiction" if is_fiction else "news", "for" if is_for else "against")
        own = [(c, e.truth) for c, e in best.values() if (e.is_fiction, e.signals["is for"]) == (is_fiction, is_for)]
        for least in (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9):
            if truths := [truth for chance, truth in own if chance >= least]:
                sure, probable = np.mean(np.array(truths) == 1), np.mean(np.array(truths) > 0)
                print(f"  from {least}: {len(truths)} claims, {sure:.2f} borne out, {probable:.2f} at least probably")


def main(archives: Path, name: str) -> None:
    if name == "shortlist":
        scorer = fit_shortlist(list(shortlist_examples(archives)))
    else:
        report(examples := list(confidence_examples(archives)))
        scorer = fit_confidence(examples)
    stored = json.loads(FILE.read_bytes()) if FILE.exists() else {}
    stored[name] = {"signals": scorer.signals, "layers": [layer.tolist() for layer in scorer.layers]}
    FILE.write_text(json.dumps(stored), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
