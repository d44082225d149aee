"""Ranking measures of TREC runs, by `ir_measures`."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any

import ir_measures
import numpy as np

from ...core.errors import ChronoseekError, UsageError
from ...retrieval.results import Results
from .measures import Floats
from .resampling import USUAL, Resampling, few_units
from .scoring import Score, compared, rounded
from .trec import read_qrels, read_run

USUAL_MEASURES = ("P@10", "nDCG@10", "AP", "RR", "Bpref", "Judged@10")
HIGHEST_GDEVAL_GRADE = 4

Judged = Mapping[str, Mapping[str, int]]
Scored = Mapping[str, Mapping[str, float]]


def evaluate_runs(
    qrels: str | Path, runs: Sequence[str | Path], *, measures: Sequence[str] = (), resampling: Resampling = USUAL
) -> Results[Score]:
    """Each run's mean scores over every topic of the qrels. A topic without results counts as zero."""
    parsed = list(dict.fromkeys(map(_measure, measures or USUAL_MEASURES)))
    judged, paths = read_qrels(Path(qrels)), list(dict.fromkeys(map(Path, runs)))
    _check_grades(parsed, judged, Path(qrels))
    are_distinct = len({path.stem for path in paths}) == len(paths)
    named = {path.stem if are_distinct else str(path): read_run(path) for path in paths}
    tables = {name: _by_topic(parsed, judged, run) for name, run in named.items()}
    scores: list[Score] = []
    for name, table in tables.items():
        lows, highs = resampling.interval(partial(_mean, table), len(judged))
        figures = map(rounded, table.mean(0), lows, highs)
        own = [Score(name, str(m), value, low, high) for m, (value, low, high) in zip(parsed, figures, strict=True)]
        if name != (first := next(iter(tables))):
            gaps = table - tables[first]
            p_values = resampling.p_values(partial(_swapped_mean, gaps), len(judged))
            own = list(map(compared, own, [first] * len(own), gaps.mean(0), p_values))
        scores += own
    remarks = [remark for name, run in named.items() for remark in _remarks(name, run, judged)]
    return Results(tuple(scores), len(scores), remarks + few_units(len(judged), "topics"))


def _measure(name: str) -> Any:
    try:
        measure = _parsed(ast.parse(name.strip(), mode="eval").body)
        measure.validate_params()
        # trec_eval aborts the process on a cutoff of 0.
        if measure.params.get("cutoff", 1) >= 1:
            ir_measures.evaluator([measure], {"topic": {"id": 1}})
            return measure
    except (ValueError, NameError, SyntaxError, AssertionError, KeyError, TypeError):
        pass
    advice = f"Try {', '.join(USUAL_MEASURES)}. ERR@20 and the like need Perl."
    raise UsageError(f'"{name}" is not a measure that ir_measures can compute here. {advice}')


def _parsed(node: ast.expr) -> Any:
    """A measure such as `P(rel=2)@10`. The parser of ir_measures 0.4 needs `ast.Num`, which Python 3.14 lacks."""
    match node:
        case ast.Name(name):
            return ir_measures.measures.registry[name]
        case ast.Call(ast.Name() as measure, [], options):
            return _parsed(measure)(**{str(option.arg): ast.literal_eval(option.value) for option in options})
        case ast.BinOp(ast.Name() | ast.Call() as measure, ast.MatMult(), cutoff):
            return _parsed(measure) @ ast.literal_eval(cutoff)
    raise ValueError(node)


def _check_grades(measures: Sequence[Any], qrels: Judged, path: Path) -> None:
    highest = max(max(grades.values()) for grades in qrels.values())
    for measure in measures:
        if highest > HIGHEST_GDEVAL_GRADE and ir_measures.gdeval.supports(measure):
            raise UsageError(f"{measure} takes a relevance of up to {HIGHEST_GDEVAL_GRADE}, and {path} has {highest}.")


def _by_topic(measures: Sequence[Any], qrels: Judged, run: Scored) -> Floats:
    """A row for each topic and a column for each measure."""
    # gdeval, which computes ERR, takes only numbers for topics.
    topics = {str(number): topic for number, topic in enumerate(sorted(qrels), 1)}
    ranked = {number: dict(run[topic]) for number, topic in topics.items() if topic in run}
    judged = {number: dict(qrels[topics[number]]) for number in ranked}
    try:
        metrics = list(ir_measures.iter_calc(measures, judged, ranked)) if ranked else []
    except CalledProcessError as error:
        raise ChronoseekError("Perl could not run gdeval. Leave out ERR and nDCG(dcg='exp-log2').") from error
    values = {(metric.query_id, metric.measure): metric.value for metric in metrics}
    return np.array([[values.get((number, measure), 0) for measure in measures] for number in topics], float)


def _mean(table: Floats, weights: Floats) -> Floats:
    return weights @ table / len(weights)


def _swapped_mean(gaps: Floats, swapped: Floats) -> Floats:
    return _mean(gaps, 1 - 2 * swapped)


def _remarks(name: str, run: Scored, qrels: Judged) -> Iterator[str]:
    if missing := qrels.keys() - run.keys():
        yield f"{name} has no results for {len(missing):,} of {len(qrels):,} topics, which count as zero."
    if extra := run.keys() - qrels.keys():
        yield f"{name} has {len(extra):,} topics without judgments, such as {min(extra)}. They are left out."
    if any(len(set(scores.values())) < len(scores) for scores in run.values()):
        yield f"{name} has equal scores within a topic. Ids order those, and its ranks are ignored."
