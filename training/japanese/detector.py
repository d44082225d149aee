"""Train the shipped Japanese prediction detector. In training/: python -m japanese.detector DATA

Every choice here is made by cross-validation, with each article's sentences in one fold. No test set is scored.
"""

import sys
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from examples import Example, from_label
from fitting import Trial, calibrated, fit_kinds, fit_weights, report, uncalibrated
from sources import LABELS, Place, placed_rows

from chronoseek.language.detection import Detector
from chronoseek.language.evidence import Evidence
from chronoseek.language.ja.detector.features import read
from chronoseek.language.ja.shipped import DETECTOR

STRENGTH = 0.1
"""scikit-learn's C."""
FOLDS = 5


def fold_of(place: Place) -> int:
    return zlib.crc32(place.article.encode()) % FOLDS


def evidence(some: Sequence[Example]) -> Evidence:
    return read([e.masked for e in some], [e.is_headline for e in some]).evidence


def fitted(train: Sequence[Example]) -> Detector:
    with_kind = [example for example in train if example.kind]
    return uncalibrated(
        fit_weights(evidence(train), train, STRENGTH), fit_kinds(evidence(with_kind), with_kind, STRENGTH)
    )


def cross_validated(labelled: Sequence[tuple[Place, Example]]) -> Detector:
    """Reports on every sentence as judged by the model of the other folds, and gives one such model, calibrated."""
    trials: list[Trial] = []
    held_out: list[tuple[Place, Example]] = []
    for fold in range(FOLDS):
        held_out += (own := [pair for pair in labelled if fold_of(pair[0]) == fold])
        detector = fitted([example for place, example in labelled if fold_of(place) != fold])
        trials.append(Trial(detector, evidence([example for _, example in own])))
    detectors = calibrated(trials, [example for _, example in held_out])
    judged = [detector.judge(trial.evidence) for detector, trial in zip(detectors, trials, strict=True)]
    scores, kinds = map(np.concatenate, zip(*judged, strict=True))
    parts = {
        "all": range(len(held_out)),
        "drawn at random": [at for at, (_, example) in enumerate(held_out) if example.drawn == "random"],
        "headlines": [at for at, (_, example) in enumerate(held_out) if example.is_headline],
        "livedoor": [at for at, (place, _) in enumerate(held_out) if place.corpus == "livedoor"],
    }
    for name, part in parts.items():
        report(name, scores[part], kinds[part], detectors[0].threshold, [held_out[at][1] for at in part])
    return detectors[0]


def main(data: Path) -> None:
    rows = placed_rows(LABELS / "predictions-ja.csv")
    labelled = [(place, from_label(data, place, row, "ja")) for place, row in rows]
    calibration = cross_validated(labelled)
    final = fitted([example for _, example in labelled])
    print(f"threshold: {calibration.threshold}")
    replace(calibration, weights=final.weights, kind_weights=final.kind_weights).save(DETECTOR)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
