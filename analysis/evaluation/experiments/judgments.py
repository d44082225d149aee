"""A user's judgments of which sentences are predictions."""

from typing import NamedTuple

from ....core.errors import InputError
from ....files.sheets import label_in, read_sheet
from .design import ExperimentSetup

COLUMNS = {"id": "id", "prediction": "prediction label", "topic": "topic query"}


class Judgment(NamedTuple):
    id: str
    """As in `Prediction.id`."""
    is_prediction: bool
    topic: str | None


def read_judgments(design: ExperimentSetup) -> list[Judgment]:
    """The judgments in the user's file. A row whose `prediction` is empty is left out."""
    path = design.label_file("the columns id and prediction (1 or 0)")
    judgments = [
        Judgment(row.cells["id"].strip(), label_in(row, "prediction", "judgment"), row.cells.get("topic"))
        for row in read_sheet(path, COLUMNS, ("id",))
        if "prediction" in row.cells
    ]
    if not judgments:
        raise InputError(f'{path} judges nothing. Write 1 or 0 in a column headed "prediction".')
    return judgments
