"""Train the shipped Japanese prediction detector. In training/: python -m japanese.detector DATA

Every choice here is made by cross-validation, with each article's sentences in one fold. No test set is scored.
"""

import sys
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from examples import DetectorExample, from_label
from fitting import HeldOut, calibrated, fit_kinds, fit_weights, report, uncalibrated
from sources import LABELS, Place, placed_rows

from chronoseek.language.detection import Detector
from chronoseek.language.evidence import Evidence
from chronoseek.language.ja.detector.features import read
from chronoseek.language.registry import model_file

from .customs import customs

STRENGTH = 0.1
"""scikit-learn's C."""
LATITUDE = {
    **dict.fromkeys(("word", "words", "two classes", "three classes"), 0.5),
    **dict.fromkeys(("construction", "construction and form", "construction's force"), 3),
}
"""Otherwise the many n-grams of a long sentence drown the one phrase that looks ahead."""
FOLDS = 5


def fold_of(place: Place) -> int:
    return zlib.crc32(place.article.encode()) % FOLDS


def evidence(some: Sequence[DetectorExample]) -> Evidence:
    return read([e.masked for e in some], [e.is_headline for e in some]).evidence


def fitted(train: Sequence[DetectorExample]) -> Detector:
    train = [*train, *customs()]
    # Definiteness is left to the kinds' model: in the targets too, it would push 恐れがある below the threshold.
    train = [example._replace(target=1) if example.kind else example for example in train]
    with_kind = [example for example in train if example.kind]
    return uncalibrated(
        fit_weights(evidence(train), train, STRENGTH, LATITUDE), fit_kinds(evidence(with_kind), with_kind, STRENGTH)
    )


def cross_validated(labelled: Sequence[tuple[Place, DetectorExample]]) -> Detector:
    """Reports on sentences as judged by the model of the other folds, and gives one such model, calibrated.

    The doubtful cases of earlier models are only trained on, as they are no fair sample.
    """
    trials: list[HeldOut] = []
    held_out: list[DetectorExample] = []
    for fold in range(FOLDS):
        held_out += (own := [e for place, e in labelled if fold_of(place) == fold and e.drawn != "uncertain"])
        trials.append(HeldOut(fitted([e for place, e in labelled if fold_of(place) != fold]), evidence(own)))
    # A decision or a resolve (解雇を決めた, 頑張りたい) is as fairly read either way.
    detectors = calibrated(trials, held_out, weak_is_wrong=False)
    judged = [detector.judge(trial.evidence) for detector, trial in zip(detectors, trials, strict=True)]
    scores, kinds = map(np.concatenate, zip(*judged, strict=True))
    parts = {
        "drawn at random or by cue": range(len(held_out)),
        "drawn at random": [at for at, example in enumerate(held_out) if example.drawn == "random"],
        "headlines": [at for at, example in enumerate(held_out) if example.is_headline],
    }
    for name, part in parts.items():
        report(name, scores[part], kinds[part], detectors[0].threshold, [held_out[at] for at in part])
    return detectors[0]


def main(data: Path) -> None:
    rows = placed_rows(LABELS / "predictions-ja.csv")
    labelled = [(place, from_label(data, place, row, "ja")) for place, row in rows]
    calibration = cross_validated(labelled)
    final = fitted([example for _, example in labelled])
    print(f"threshold: {calibration.threshold}")
    replace(calibration, weights=final.weights, kind_weights=final.kind_weights).save(model_file("ja", "detector.npz"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
