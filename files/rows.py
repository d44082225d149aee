"""The rows of a table in any format, the names in its header, and the problem that stands for a bad record."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .input_file import LONGEST_RECORD, InputFile

HEADER_WITHIN = 50
"""How many rows from the top are searched for a header."""
ENOUGH_FIELDS = 2
"""A row that names this many fields is a header."""
LONGEST_NAME = 60

Reason = Literal[
    "no_publication_date",
    "unreadable_date",
    "ambiguous_date",
    "future_date",
    "no_text",
    "needs_ocr",
    "malformed",
    "too_long",
    "wrong_encoding",
    "withdrawn",
    "unknown_format",
    "unreadable_file",
]


@dataclass(frozen=True, slots=True)
class Problem:
    """A record that was found but gave no article. `line` is 0 for a whole file."""

    file: str
    line: int
    reason: Reason
    message: str

    @property
    def undated(self) -> bool:
        return self.reason.endswith("_date")

    def __str__(self) -> str:
        where = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{where}: {self.message} [{self.reason}]"


class Row(NamedTuple):
    """A row of a table, before its columns are recognized."""

    line: int
    header: Sequence[str]
    cells: Sequence[object]


def too_long(file: InputFile, line: int) -> Problem:
    message = f"the record is longer than {LONGEST_RECORD:,} characters. Split it into articles."
    return Problem(file.name, line, "too_long", message)


def plain_name(name: str) -> str:
    """A column's name as it is compared: `Publication_Date (YYYY-MM-DD)` is `publicationdate`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", name.casefold())


def numbered(header: Sequence[str]) -> list[str]:
    """The header, with each column that has no name called by its number."""
    return [name if name.strip() else f"column {i}" for i, name in enumerate(header, 1)]
