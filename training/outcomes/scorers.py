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
from sklearn.neural_network import MLPClassifier
from storylines import story_archives

from chronoseek.analysis.outcomes import cases, judging
from chronoseek.analysis.outcomes.scorers import FILE, Scorer
from chronoseek.index.snapshot import Snapshot, open_snapshot

FOLDS = 5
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
            every = judging.points(case)
            for point in every:
                if point.chance >= judging.LIKELY and (label := label_of(labelled, point.candidate, is_fiction)):
                    signals = judging.confidence_signals(labelled.core, point, every)
                    yield Example(signals, SHOWS[point.is_for].get(label, 0), 1, labelled.claim.id, is_fiction)


def fit(examples: list[Example], width: int, penalty: float, members: int) -> Scorer:
    """The mean of several networks' log-odds, which is one wider network."""
    names = list(examples[0].signals)
    rows = np.array([[example.signals[name] for name in names] for example in examples], float)
    mean, spread = rows.mean(0), rows.std(0) + 1e-6
    # A doubtful label is a positive and a negative example, each with its share of the weight.
    at, labels, weights = zip(
        *(
            (at, label, share * example.weight)
            for at, example in enumerate(examples)
            for label, share in ((1, example.truth), (0, 1 - example.truth))
            if share
        ),
        strict=True,
    )
    settings = {"alpha": penalty, "learning_rate_init": 0.004, "max_iter": max(15, 400_000 // len(at))}
    networks = [
        MLPClassifier((width,), random_state=seed, **settings).fit(((rows - mean) / spread)[list(at)], labels, weights)
        for seed in range(members)
    ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    bias = np.concatenate([network.intercepts_[0] for network in networks]) - mean @ hidden
    output = np.vstack([*(network.coefs_[1] for network in networks), sum(n.intercepts_[1] for n in networks)])
    return Scorer(names, [np.vstack([hidden, bias]).round(5), (output / members).round(5)])


def report(examples: list[Example], settings: tuple[int, float, int]) -> None:
    """Of each claim's surest reading, from a scorer that had not seen the claim."""
    best: dict[str, tuple[float, Example]] = {}
    for fold in range(FOLDS):
        test, train = (
            [e for e in examples if (zlib.crc32(e.claim.encode()) % FOLDS == fold) == t] for t in (True, False)
        )
        for chance, example in zip(fit(train, *settings).chances([e.signals for e in test]), test, strict=True):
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
        scorer = fit(list(shortlist_examples(archives)), 24, 0.01, 1)
    else:
        report(examples := list(confidence_examples(archives)), settings := (8, 1.0, 4))
        scorer = fit(examples, *settings)
    stored = json.loads(FILE.read_bytes()) if FILE.exists() else {}
    stored[name] = {"signals": scorer.signals, "layers": [layer.tolist() for layer in scorer.layers]}
    FILE.write_text(json.dumps(stored), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
