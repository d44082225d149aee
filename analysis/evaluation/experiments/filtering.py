"""ChronoSeeker's Tables 2 and 3 (section 3.2): the filter's features and its pairwise patterns."""

from dataclasses import dataclass

from ....retrieval.events.expansion import Side
from ....retrieval.events.filter import SHIPPED_FEATURES, parse_features
from ....retrieval.events.patterns import THETA
from ....retrieval.events.training import Scores, cross_validate, patterns_of, scores
from ....retrieval.events.triples import Triple, read_triples
from ....retrieval.results import Results
from .design import ExperimentSetup

COMBINATIONS = ("UG", "UG+TM", "UG+TM+CT", "UG+TM+CT+SW", "UG+TM+CT+SW+DY", "UG+PP", SHIPPED_FEATURES)
"""The paper's six combinations of features, and ours."""
TOP = 10


@dataclass(frozen=True)
class TopPattern:
    side: Side
    positive: bool
    rank: int
    pattern: str
    sentences: int
    """DS(p), the count of sentences by which patterns are ranked."""
    patterns: int
    """How many patterns were found with this side and sign."""


def features(design: ExperimentSetup) -> Results[Scores]:
    """Accepting everything, then five-fold cross-validation of each combination."""
    combinations = [parse_features(notation) for notation in design.methods or COMBINATIONS]
    triples = _triples(design)
    rows = [scores("accept everything", [triple.label for triple in triples], [True] * len(triples))]
    for done, combination in enumerate(combinations):
        design.progress(done / len(combinations), done)
        rows.append(cross_validate(triples, combination))
    return Results(tuple(rows), len(rows))


def patterns(design: ExperimentSetup) -> Results[TopPattern]:
    triples = _triples(design)
    sides: tuple[Side, ...] = ("future", "past")
    rows = []
    for side in sides:
        mined = patterns_of(triples, ahead=side == "future")
        for positive in (True, False):
            found = [pattern for pattern in mined if pattern.positive == positive]
            rows += [
                TopPattern(side, positive, rank, pattern.text, pattern.sentences, len(found))
                for rank, pattern in enumerate(found[: design.top or TOP], 1)
            ]
    return Results(tuple(rows), len(rows), [] if rows else [f"No pattern arises in {THETA} sentences. Label more."])


def _triples(design: ExperimentSetup) -> list[Triple]:
    return read_triples([design.label_file("the columns text, query, year and label (1 or 0)")])
