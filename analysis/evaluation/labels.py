"""What every file of labels has in common."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from ...core.errors import InputError
from ...files.sheets import SheetRow, label_in, read_sheet

COMMON_COLUMNS = {
    "id": "id",
    "doc": "doc document article",
    "published": "published date publicationdate pubdate",
    "text": "text sentence",
}


class Labelled(NamedTuple):
    """A row that is labelled 1 or 0."""

    where: str
    id: str
    document: str
    text: str
    label: bool

    @classmethod
    def of(cls, row: SheetRow) -> Self:
        return cls(row.where, row.cells.get("id", ""), document_of(row), row.cells["text"], label_in(row))


def read_labels(path: Path, columns: Mapping[str, str], required: Sequence[str]) -> list[SheetRow]:
    rows = read_sheet(path, {**COMMON_COLUMNS, **columns}, required)
    for row in rows:
        try:
            "".join(row.cells.values()).encode()
        except UnicodeError:
            raise InputError(f"{row.where}: some characters cannot be read. Save the file as UTF-8.") from None
    return rows


def document_of(row: SheetRow) -> str:
    """The unit that a row is resampled in: its article or, if that is not named, its text."""
    return row.cells.get("doc", row.cells["text"])
