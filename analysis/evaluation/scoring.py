"""Methods side by side on one set of labels."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import isfinite
from typing import NamedTuple

import numpy as np

from ...retrieval.results import Results
from .labels import Labelled
from .measures import MEASURES, Answer, Curve, Floats, Trial
from .resampling import Resampling, few_units

DIGITS = 4


@dataclass(frozen=True)
class Score:
    """One measure of one method, and its 95% interval."""

    method: str
    measure: str
    value: float
    low: float
    high: float
    count: int | None = None
    out_of: int | None = None
    against: str | None = None
    """The first method, with which each of the others is compared."""
    difference: float | None = None
    """Negative where this method does worse than that one."""
    p_value: float | None = None


@dataclass(frozen=True)
class Mistake:
    method: str
    kind: str
    where: str
    id: str
    expected: str
    got: str
    score: float | None
    text: str


@dataclass(frozen=True)
class Evaluation(Results[Score]):
    curves: Mapping[str, Curve] = field(default_factory=dict)
    mistakes: Sequence[Mistake] = ()


class Decision(NamedTuple):
    """What a method makes of a row that is labelled 1 or 0."""

    score: float
    said: bool


def evaluate(
    answers: Mapping[str, Sequence[Answer]],
    wanted: Sequence[int],
    mistakes: Sequence[Mistake],
    resampling: Resampling,
    remarks: Sequence[str] = (),
) -> Evaluation:
    """Score and compare the methods' answers. `wanted` counts each document's labelled results."""
    trials = {method: Trial.of(own, wanted) for method, own in answers.items()}
    first, scores = next(iter(answers)), list[Score]()
    for method, trial in trials.items():
        own = list(_scores(method, trial, resampling))
        if method != first:
            differences, p_values = _compare(answers[method], answers[first], wanted, resampling)
            own = list(map(compared, own, [first] * len(own), differences, p_values))
        scores += own
    notes = [*remarks, *few_units(len(wanted), "documents")]
    if not any(wanted):
        notes.append("The labels hold nothing to find, so every score is 0.")
    return Evaluation(tuple(scores), len(scores), notes, {m: trial.curve() for m, trial in trials.items()}, mistakes)


def evaluate_decisions(
    rows: Sequence[Labelled],
    decisions: Mapping[str, Sequence[Decision]],
    resampling: Resampling,
    remarks: Sequence[str] = (),
) -> Evaluation:
    """Score methods that each decide on every row, with accepting everything as a baseline."""
    number = {document: i for i, document in enumerate(dict.fromkeys(row.document for row in rows))}
    positives = Counter(row.document for row in rows if row.label)
    every = {**decisions, "accept everything": [Decision(0, True)] * len(rows)}
    answers = {
        method: [Answer(number[row.document], *made, row.label) for row, made in zip(rows, own, strict=True)]
        for method, own in every.items()
    }
    mistakes = [
        _mistake(method, row, made)
        for method, own in decisions.items()
        for row, made in zip(rows, own, strict=True)
        if made.said != row.label
    ]
    return evaluate(answers, [positives[document] for document in number], mistakes, resampling, remarks)


def rounded(*figures: float) -> tuple[float, ...]:
    return tuple(round(float(figure), DIGITS) for figure in figures)


def compared(score: Score, against: str, difference: float, p_value: float) -> Score:
    return replace(score, against=against, difference=rounded(difference)[0], p_value=float(f"{p_value:.3g}"))


def _mistake(method: str, row: Labelled, made: Decision) -> Mistake:
    kind, score = "missed" if row.label else "spurious", rounded(made.score)[0] if isfinite(made.score) else None
    return Mistake(method, kind, row.where, row.id, f"{row.label:d}", f"{made.said:d}", score, row.text)


def _scores(method: str, trial: Trial, resampling: Resampling) -> Iterator[Score]:
    documents, right = len(trial.wanted), int((trial.said & trial.right).sum())
    shares = {"precision": (right, int(trial.said.sum())), "recall": (right, int(trial.wanted.sum()))}
    values, (lows, highs) = trial.measures(np.ones(documents)), resampling.interval(trial.measures, documents)
    for measure, *figures in zip(MEASURES, values, lows, highs, strict=True):
        value, low, high = rounded(*figures)
        yield Score(method, measure, value, low, high, *shares.get(measure, (None, None)))


def _compare(
    one: Sequence[Answer], other: Sequence[Answer], wanted: Sequence[int], resampling: Resampling
) -> tuple[Floats, Floats]:
    """The differences and their p-values. One trial holds both methods, and weights pick each document's side."""
    documents = len(wanted)
    both = Trial.of([*_by_rank(one, 0), *_by_rank(other, documents)], [*wanted, *wanted])

    def difference(swapped: Floats) -> Floats:
        chosen = np.concatenate([1 - swapped, swapped])
        return both.measures(chosen) - both.measures(1 - chosen)

    return difference(np.zeros(documents)), resampling.p_values(difference, documents)


def _by_rank(answers: Sequence[Answer], offset: int) -> list[Answer]:
    """Answers scored by rank, so that two methods' scales can be mixed. Ties share their middle rank."""
    scores = np.array([answer.score for answer in answers])
    ordered = np.sort(scores)
    ranks = (np.searchsorted(ordered, scores) + np.searchsorted(ordered, scores, "right")) / max(len(scores), 1)
    return [Answer(a.document + offset, rank, a.said, a.right) for a, rank in zip(answers, ranks.tolist(), strict=True)]
