"""A user's judgments of which sentences are predictions."""

from typing import NamedTuple

from ...errors import InputError
from ...ingest.sheets import read_sheet
from ..triples import LABELS
from .design import Design

COLUMNS = {"id": "id", "prediction": "prediction label", "topic": "topic query"}


class Judgment(NamedTuple):
    id: str
    """As in `Prediction.id`."""
    is_prediction: bool
    topic: str | None


def read_judgments(design: Design) -> list[Judgment]:
    """A row whose `prediction` is empty is not judged yet, and is left out."""
    path = design.label_file("the columns id and prediction (1 or 0)")
    judgments = []
    for where, cells in read_sheet(path, COLUMNS, ("id",)):
        if "prediction" not in cells:
            continue
        label = LABELS.get(cells["prediction"].strip().lower())
        if label is None:
            raise InputError(f'{where}: the judgment "{cells["prediction"]}" is neither 1 nor 0.')
        judgments.append(Judgment(cells["id"].strip(), label, cells.get("topic")))
    if not judgments:
        raise InputError(f'{path} judges nothing. Write 1 or 0 in a column headed "prediction".')
    return judgments
