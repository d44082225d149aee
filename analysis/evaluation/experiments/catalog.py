"""The experiments by name, and what each takes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ....core.errors import UsageError
from ....index.snapshot import Snapshot
from ....retrieval.events.training import Scores
from ....retrieval.query.scope import EVERYTHING
from ....retrieval.results import Results
from . import filtering, links, precision, recall, strategies, undated, years
from .design import ExperimentSetup

Measure = Callable[[Snapshot], Results[Any]]


class Experiment(NamedTuple):
    title: str
    row: type
    takes: str
    """The fields of an `ExperimentSetup` that it reads. An experiment that takes no scope reads no archive."""
    measure: Callable[..., Results[Any]]


EXPERIMENTS = {
    "undated": Experiment("Kanazawa, Table I", undated.Undated, "scope topics", undated.undated),
    "precision": Experiment(
        "Kanazawa, Table II", precision.Precision, "scope topics labels methods top", precision.precision
    ),
    "overlap": Experiment("Kanazawa, duplication", precision.Overlap, "scope topics methods top", precision.overlap),
    "sample": Experiment("Sentences to judge", recall.Sampled, "scope topics top", recall.sample),
    "recall": Experiment("Kanazawa, Figure 1", recall.RecallAtDepth, "scope topics labels methods", recall.recall),
    "links": Experiment("Kanazawa, Table III", links.Links, "scope labels methods", links.links),
    "years": Experiment("ChronoSeeker, distribution of years", years.YearCount, "scope", years.years),
    "features": Experiment("ChronoSeeker, Table 2", Scores, "labels methods", filtering.features),
    "patterns": Experiment("ChronoSeeker, Table 3", filtering.TopPattern, "labels top", filtering.patterns),
    "strategies": Experiment("ChronoSeeker, Figure 4", strategies.Harvest, "scope topics", strategies.strategies),
}


def run(name: str, design: ExperimentSetup, read: Callable[[Measure], Results[Any]]) -> Results[Any]:
    """Run an experiment by name. `read` lends a snapshot of the archive, which serves every topic."""
    if name not in EXPERIMENTS:
        raise UsageError(f'"{name}" is not an experiment. Choose from {", ".join(EXPERIMENTS)}.')
    experiment = EXPERIMENTS[name]
    _check(name, design, experiment.takes.split())
    if "scope" not in experiment.takes:
        return experiment.measure(design)

    def measure(snapshot: Snapshot) -> Results[Any]:
        results = experiment.measure(snapshot, design)
        return Results(results.rows, results.total, design.scope.remarks(snapshot) + results.remarks)

    return read(measure)


def _check(name: str, design: ExperimentSetup, takes: list[str]) -> None:
    """Refuse a setting that the experiment ignores, which would otherwise seem to have had no effect."""
    given = {
        "topics": (design.topics, "topics"),
        "labels": (design.labels, "--labels"),
        "methods": (design.methods, "--method"),
        "top": (design.top, "--top"),
        "scope": (design.scope != EVERYTHING, "dates or sources"),
    }
    for part, (value, spelling) in given.items():
        if value and part not in takes:
            raise UsageError(f'The experiment "{name}" takes no {spelling}.')
    if "topics" in takes and not design.topics:
        raise UsageError(f'The experiment "{name}" needs topics. Name them, or give --topics FILE.')
    if design.top is not None and design.top < 1:
        raise UsageError("--top is at least 1.")
