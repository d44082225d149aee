"""Typed values from the cells of a user's sheet. A bad one is named by its file and line."""

from ..core.errors import InputError, UsageError
from ..core.records import Period
from ..ingest.sheets import SheetRow
from ..retrieval.query.scope import parse_period

LABELS = dict.fromkeys("1 +1 1.0 true yes y".split(), True) | dict.fromkeys("0 -1 0.0 false no n".split(), False)


def label_in(row: SheetRow, field: str = "label", called: str = "label") -> bool:
    label = LABELS.get(row.cells[field].strip().lower())
    if label is None:
        raise InputError(f'{row.where}: the {called} "{row.cells[field]}" is neither 1 nor 0.')
    return label


def period_in(row: SheetRow, field: str) -> Period:
    try:
        return parse_period(row.cells[field])
    except UsageError as error:
        raise InputError(f"{row.where}: {error}") from None
