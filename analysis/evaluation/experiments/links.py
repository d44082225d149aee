"""Kanazawa's Table III (section IV.C): linking predictions that came true to the reports of their events.

The paper read each prediction's top ten links by hand. A file can list only some of the reports, so the
truth lies between two standards: a link to a listed article, and any link not older than the event.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ....core.errors import InputError
from ....core.records import Published
from ....files.sheets import SheetRow, period_in, read_sheet
from ....index.snapshot import Snapshot
from ....retrieval.results import Results
from ...outcomes.checking import METHODS, Checking, check_file
from ...outcomes.verdicts import Outcome
from .design import ExperimentSetup, share

COLUMNS = {"outcome": "outcome verdict", "decided_on": "decidedon", "evidence": "evidence"}


class Fulfilment(NamedTuple):
    """When a claim came true, and the articles that report it."""

    decided_on: date
    articles: frozenset[str]


@dataclass(frozen=True)
class Links:
    method: str
    standard: str
    """`listed`: a link cites a listed article. `timely`: a link is not older than the event."""
    came_true: int
    linked: int
    """How many predictions the method calls obsolete."""
    right: int
    precision: float | None
    recall: float | None
    f1: float | None
    false_alarms: float | None
    """The share of the file's other claims that are said to have happened. The paper left those out."""


def links(snapshot: Snapshot, design: ExperimentSetup) -> Results[Links]:
    path = design.label_file("the columns published, text, outcome, decided_on and evidence")
    truths = [_truth(row) for row in read_sheet(path, COLUMNS, ("outcome",))]
    if not any(truths):
        raise InputError(f'{path} has no claim whose outcome is "happened", and only those are measured.')
    rows = []
    for method in design.methods_among(METHODS):
        outcomes = check_file(snapshot, path, Checking(method, design.scope, design.progress))
        rows += _scored(method, outcomes.rows, truths)
    return Results(tuple(rows), len(rows))


def _scored(method: str, outcomes: Sequence[Outcome], truths: Sequence[Fulfilment | None]) -> list[Links]:
    confirmed = [(o.evidence, truth) for o, truth in zip(outcomes, truths, strict=True) if o.verdict == "happened"]
    linked = [(quotes, truth) for quotes, truth in confirmed if truth]
    came_true = sum(map(bool, truths))
    false_alarms = share(len(confirmed) - len(linked), len(truths) - came_true)
    right = {
        "listed": sum(any({q.article, q.key} & truth.articles for q in quotes) for quotes, truth in linked),
        "timely": sum(
            any(Published.fromisoformat(q.published).last_day >= truth.decided_on for q in quotes)
            for quotes, truth in linked
        ),
    }
    return [
        Links(
            method,
            standard,
            came_true,
            len(linked),
            count,
            share(count, len(linked)),
            share(count, came_true),
            share(2 * count, len(linked) + came_true),
            false_alarms,
        )
        for standard, count in right.items()
    ]


def _truth(row: SheetRow) -> Fulfilment | None:
    cells = row.cells
    if cells["outcome"].strip().lower() != "happened":
        return None
    if missing := [column for column in COLUMNS if column not in cells]:
        raise InputError(f'{row.where}: a claim that happened needs "{missing[0]}".')
    return Fulfilment(period_in(row, "decided_on").first_day, _articles(row))


def _articles(row: SheetRow) -> frozenset[str]:
    """Article ids, from a cell that has them between semicolons, in a list, or as each object's `article`."""
    evidence = row.cells["evidence"]
    if not evidence.lstrip().startswith("["):
        return frozenset(map(str.strip, evidence.split(";")))
    try:
        return frozenset(
            str(item["article"] if isinstance(item, dict) else item) for item in ast.literal_eval(evidence)
        )
    except (ValueError, SyntaxError, KeyError, TypeError):
        raise InputError(f"{row.where}: Cannot read the evidence. Give article ids, separated by semicolons.") from None
