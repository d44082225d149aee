"""Did it come true? Each method's verdicts against labelled claims."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...core.records import VERDICTS
from ...files.sheets import SheetRow, period_in
from ...index.snapshot import Snapshot
from ...retrieval.query.scope import EVERYTHING
from ..outcomes.checking import METHODS, Checking, check_claims
from ..outcomes.claims import COLUMNS, read_claims
from ..outcomes.verdicts import DECIDED, Outcome
from .labels import document_of, read_labels
from .measures import Answer
from .resampling import Resampling
from .scoring import Evaluation, Mistake, evaluate

OUTCOMES = (*VERDICTS, "unreported")
LABEL_COLUMNS = {"outcome": "outcome verdict label", "decided_on": "decidedon decided", "corpus": "corpus"}


class OutcomeLabel(NamedTuple):
    where: str
    document: str
    outcome: str
    decided_on: str
    """ISO 8601, or empty if the label does not say."""


def evaluate_outcomes(
    snapshot: Snapshot,
    path: Path,
    methods: Sequence[str],
    corpus: str | None,
    resampling: Resampling,
    progress: Callable[[float, int], None],
) -> Evaluation:
    """Score verdicts. One is right if it is the label's and its first evidence is not before the deciding day."""
    checks = [Checking(method, EVERYTHING, progress) for method in dict.fromkeys(methods or METHODS)]
    rows = read_labels(path, COLUMNS | LABEL_COLUMNS, ("published", "text", "outcome"))
    kept = [i for i, row in enumerate(rows) if corpus in (None, row.cells.get("corpus"))]
    if not kept:
        raise InputError(f'{path}: no row has "{corpus}" in its column "corpus".')
    every_claim = read_claims(path)
    truths, claims = [_truth(rows[i]) for i in kept], [every_claim[i] for i in kept]
    number = {document: i for i, document in enumerate(dict.fromkeys(truth.document for truth in truths))}
    wanted = [0] * len(number)
    for truth in truths:
        wanted[number[truth.document]] += truth.outcome in DECIDED
    answers: dict[str, list[Answer]] = {how.method: [] for how in checks}
    mistakes = []
    for how in checks:
        for truth, outcome in zip(truths, check_claims(snapshot, claims, how), strict=True):
            fault, score = _fault(truth, outcome), _score(outcome)
            if score is not None:
                answers[how.method].append(Answer(number[truth.document], score, True, not fault))
            if fault:
                mistakes.append(_mistake(how.method, fault, truth, outcome))
    answers["assume happened"] = [Answer(number[t.document], 1, True, t.outcome == "happened") for t in truths]
    return evaluate(answers, wanted, mistakes, resampling, EVERYTHING.remarks(snapshot))


def _truth(row: SheetRow) -> OutcomeLabel:
    outcome = row.cells["outcome"].strip().lower().replace(" ", "_")
    if outcome not in OUTCOMES:
        raise InputError(
            f'{row.where}: "{row.cells["outcome"]}" is not an outcome. Write one of {", ".join(OUTCOMES)}.'
        )
    day = str(period_in(row, "decided_on").first_day) if "decided_on" in row.cells else ""
    return OutcomeLabel(row.where, document_of(row), outcome, day)


def _score(outcome: Outcome) -> float | None:
    """A verdict's confidence, or the link score of the paper's methods. None without a verdict."""
    if outcome.verdict not in DECIDED:
        return None
    return outcome.evidence[0].score if outcome.confidence is None else outcome.confidence


def _fault(truth: OutcomeLabel, outcome: Outcome) -> str | None:
    if outcome.verdict not in DECIDED:
        return "missed" if truth.outcome in DECIDED else None
    if outcome.verdict != truth.outcome:
        return "wrong verdict" if truth.outcome in DECIDED else "spurious"
    return "early evidence" if outcome.evidence[0].published < truth.decided_on else None


def _mistake(method: str, kind: str, truth: OutcomeLabel, outcome: Outcome) -> Mistake:
    expected = f"{truth.outcome} {truth.decided_on}".strip()
    got = " ".join([outcome.verdict, *(f"{quote.published}: {quote.sentence}" for quote in outcome.evidence[:1])])
    return Mistake(method, kind, truth.where, outcome.id, expected, got, _score(outcome), outcome.sentence)
