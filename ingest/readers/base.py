"""The interface between a file format and the rest of ingest."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...core.records import Article, Form
from ...files.input_file import InputFile
from ...files.rows import Problem as Problem
from ...language.written_dates import DateOrder
from ..options import ReadOptions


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
    """The order of day and month in `date`, if the format fixes it."""
    form: Form = "article"
    date_hint: str = "Put it in the file's name as YYYY-MM-DD, or give the article as a row of a CSV file."
    """What the user can do if `date` is empty."""
    restore: Callable[[Article], Article] | None = None
    """Gives the dated article whatever else its file knows of it."""


class Remark(NamedTuple):
    """Something that the user should know about a file, and that is no record."""

    message: str


class ChosenColumns(NamedTuple):
    """The column that each field is read from. It comes before the first record that is read so."""

    columns: Mapping[str, str]


class Reader(NamedTuple):
    """A format. `read` streams a Record or a Problem for every record, and may be called twice.

    It raises one of READ_ERRORS, with a cause that reads after "cannot read the file: ", if it cannot go on.
    """

    name: str
    recognizes: Callable[[InputFile, ReadOptions], bool]
    read: Callable[[InputFile, ReadOptions], Iterator[Record | Problem | Remark | ChosenColumns]]
    companions: Callable[[InputFile], Iterable[InputFile]] | None = None
    """The files, in or below its folder, that this one reads or makes needless. They are not read on their own."""
