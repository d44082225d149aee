"""Fitting the event filter, and the cross-validation of the paper's section 3.2."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

from ...core.errors import InputError
from .candidates import batches
from .filter import EventFilter, margins
from .patterns import Pattern, mine_patterns, normalized
from .triples import Triple

FOLDS = 5
SMALLEST_WEIGHT = 0.001


@dataclass(frozen=True)
class Scores:
    features: str
    triples: int
    precision: float
    recall: float
    f1: float


def patterns_of(triples: Sequence[Triple], *, ahead: bool) -> list[Pattern]:
    """Future and past dates are mined apart, as in Table 3, and so is each language."""
    side = [triple for triple in triples if triple.candidate.mention.is_ahead == ahead]
    return [
        pattern
        for batch in batches([triple.candidate for triple in side])
        for pattern in mine_patterns(normalized(batch.marked), [side[i].label for i in batch.positions])
    ]


def fit(
    triples: Sequence[Triple], feature_sets: tuple[str, ...], weights: Sequence[float] | None = None
) -> EventFilter:
    sides = (True, False) if "PP" in feature_sets else ()
    patterns = sorted({pattern.text for ahead in sides for pattern in patterns_of(triples, ahead=ahead)})
    untrained = EventFilter(feature_sets, patterns, languages=sorted({t.candidate.language for t in triples}))
    features: dict[int, list[str]] = {}
    for batch in batches([triple.candidate for triple in triples]):
        features.update(zip(batch.positions.tolist(), untrained.feature_names(batch), strict=True))
    names = MultiLabelBinarizer(sparse_output=True)
    # The empty name is a column even where no feature fires.
    matrix = names.fit_transform([["", *features[i]] for i in range(len(triples))]).astype(float)
    # SVM-light's default, which the paper used: C is one over the mean squared length of a vector.
    model = LinearSVC(C=len(triples) / matrix.nnz, loss="hinge", tol=0.01, max_iter=20_000, random_state=0)
    model.fit(matrix, [triple.label for triple in triples], sample_weight=weights)
    learnt = dict(zip(names.classes_, model.coef_[0].round(4).tolist(), strict=True))
    bias = round(learnt.pop("") + float(model.intercept_[0]), 4)
    return replace(untrained, weights={n: w for n, w in learnt.items() if abs(w) >= SMALLEST_WEIGHT}, bias=bias)


def scores(features: str, labels: Sequence[bool], said: Sequence[bool]) -> Scores:
    measures = precision_recall_fscore_support(labels, said, average="binary", zero_division=0)[:3]
    return Scores(features, len(labels), *(round(float(measure), 3) for measure in measures))


def cross_validate(triples: Sequence[Triple], feature_sets: tuple[str, ...]) -> Scores:
    """A sentence's triples stay in one fold, and patterns are mined from the training folds alone."""
    labels = [triple.label for triple in triples]
    sentences = [triple.candidate.sentence for triple in triples]
    for label in (True, False):
        if len({triple.candidate.sentence for triple in triples if triple.label == label}) < FOLDS:
            raise InputError(f"Training needs at least {FOLDS} different sentences labelled 1 and as many labelled 0.")
    said = np.zeros(len(triples), bool)
    for train, test in StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels, sentences):
        trained = fit([triples[i] for i in train], feature_sets)
        said[test] = margins([triples[i].candidate for i in test], replace(trained, languages=())) > 0
    return scores("+".join(feature_sets), labels, said.tolist())


@dataclass(frozen=True)
class Training:
    filter: EventFilter
    """Fitted to all the triples, with the combination of features that scored best."""
    scores: tuple[Scores, ...]
    """Accepting everything, then each combination."""


def train(triples: Sequence[Triple], combinations: Sequence[tuple[str, ...]]) -> Training:
    tried = {combination: cross_validate(triples, combination) for combination in combinations}
    baseline = scores("accept everything", [triple.label for triple in triples], [True] * len(triples))
    return Training(fit(triples, max(tried, key=lambda c: tried[c].f1)), (baseline, *tried.values()))
