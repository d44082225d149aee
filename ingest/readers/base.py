"""The interface between a file format and the rest of ingest."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...core.records import Article, Form
from ...language.written_dates import DateOrder
from ..files import LONGEST_RECORD, InputFile
from ..options import ReadOptions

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
    "unknown_format",
    "unreadable_file",
]


@dataclass(frozen=True, slots=True)
class Record:
    """An article as its file gives it, with the publication date still as written."""

    line: int
    date: str
    date_field: str
    """Where the date was read: a column, an element, "file name"."""
    title: str
    text: str
    alias: str | None = None
    source: str | None = None
    author: str | None = None
    url: str | None = None
    page: str | None = None
    date_order: DateOrder | None = None
    """If the format fixes it."""
    form: Form = "article"
    date_hint: str = "Put it in the file's name as YYYY-MM-DD, or give the article as a row of a CSV file."
    """What the user can do if `date` is empty."""
    restore: Callable[[Article], Article] | None = None
    """Gives the dated article whatever else its file knows of it."""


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


class Remark(NamedTuple):
    """Something that the user should know about a file, and that is no record."""

    message: str


class Chosen(NamedTuple):
    """The column that each field is read from. It comes before the first record that is read so."""

    columns: Mapping[str, str]


class Row(NamedTuple):
    """A row of a table, before its columns are recognized."""

    line: int
    header: Sequence[str]
    cells: Sequence[object]


class Reader(NamedTuple):
    """A format. `read` streams a Record or a Problem for every record, and may be called twice.

    It raises one of READ_ERRORS, with a cause that reads after "cannot read the file: ", if it cannot go on.
    """

    name: str
    recognizes: Callable[[InputFile, ReadOptions], bool]
    read: Callable[[InputFile, ReadOptions], Iterator[Record | Problem | Remark | Chosen]]
    companions: Callable[[InputFile], Iterable[InputFile]] | None = None
    """The files, in or below its folder, that this one reads or makes needless. They are not read on their own."""


def too_long(file: InputFile, line: int) -> Problem:
    message = f"the record is longer than {LONGEST_RECORD:,} characters. Split it into articles."
    return Problem(file.name, line, "too_long", message)
