"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..core.errors import UsageError
from ..core.windows import expand_wildcards

if TYPE_CHECKING:
    from ..archive import Archive, ReadOptions
    from ..retrieval.query.filters import Conditions

DEFAULT_ARCHIVE = [Path("chronoseek-archive")]
TABLE_LIMIT = 20


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


class Sort(StrEnum):
    BEST = "best"
    OLDEST = "oldest"
    NEWEST = "newest"
    DUE = "due"


class KindChoice(StrEnum):
    SCHEDULED = "scheduled"
    PLANNED = "planned"
    FORECAST = "forecast"
    POSSIBLE = "possible"


class Order(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


ArchiveOption = Annotated[
    list[Path],
    Option(
        "--archive",
        envvar="CHRONOSEEK_ARCHIVE",
        metavar="DIR",
        help="The archive's folder. Repeat it to ask several as one.",
    ),
]
# A list too, so that a second folder is refused and does not silently take the place of the first.
OneArchive = Annotated[
    list[Path], Option("--archive", envvar="CHRONOSEEK_ARCHIVE", metavar="DIR", help="The archive's folder.")
]
FormatOption = Annotated[Format, Option("--format", case_sensitive=False, help="How to print the results.")]

Query = Annotated[
    list[str] | None,
    Argument(
        metavar="QUERY",
        show_default=False,
        help='A question, or words, "phrases", AND, OR, NOT, -word, parentheses and prefix*.',
    ),
]
Related = Annotated[bool, Option("--related", help="Also search the archive's own words for the topic, and say which.")]
Topics = Annotated[Path | None, Option(metavar="FILE", help="Ask each topic in a file: one a line, or a sheet.")]
Limit = Annotated[
    int | None,
    Option(
        min=0,
        metavar="N",
        help=f"Results per topic; 0 is all. Unless given, {TABLE_LIMIT} in a table and all in jsonl or csv.",
    ),
]
AsOf = Annotated[str | None, Option(metavar="DATE", help="Stand at this date: hide later articles.")]
Since = Annotated[str | None, Option(metavar="DATE", help="Only articles published from this day, month or year.")]
Until = Annotated[str | None, Option(metavar="DATE", help="Only articles published up to the end of this one.")]
Due = Annotated[
    str | None, Option(metavar="PERIOD", help="Only predictions for this time: 2030, 2030-05, 2030s, 2020..2030.")
]
Deadline = Annotated[str | None, Option(metavar="PERIOD", help="Only predictions whose date ends in this time.")]
Dated = Annotated[bool, Option("--dated", help="Only predictions that name a future date.")]
Undated = Annotated[bool, Option("--undated", help="Only predictions that name none.")]
Kinds = Annotated[
    list[KindChoice] | None, Option(case_sensitive=False, help="Only predictions of this kind. Repeatable.")
]
Speaker = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Only predictions by this forecaster, under any of their names. Repeatable."),
]
About = Annotated[
    list[str] | None, Option(metavar="NAME", help="Only predictions that name this person, body or place. Repeatable.")
]
SortOption = Annotated[Sort, Option("--sort", case_sensitive=False, help="The order of the list.")]
Source = Annotated[list[str] | None, Option(metavar="NAME", help="Only articles from this source. Repeatable.")]

Paths = Annotated[
    list[Path], Argument(metavar="PATH...", callback=expand_wildcards, show_default=False, help="Files and folders.")
]
Fields = Annotated[
    list[str] | None,
    Option(
        "--field",
        metavar="FIELD=COLUMN",
        help="The column for published, title, text, id, source, author, url or page. Repeatable.",
    ),
]
DateOrder = Annotated[Order | None, Option(case_sensitive=False, help="The order of parts in dates such as 03/04/11.")]
Century = Annotated[int | None, Option(metavar="YEAR", help="The century of two-digit years, such as 1900.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The files' text encoding, such as cp1250.")]
Workers = Annotated[
    int | None, Option(min=1, metavar="N", help="Processes to share the work. Unless given, one a core.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Share the work on this Dask cluster, which must see the archive.")
]


def open_archive(folders: list[Path]) -> "Archive":
    from ..archive import Archive

    return Archive(folders)


def read_options(
    fields: list[str] | None, order: Order | None, century: int | None, encoding: str | None
) -> "ReadOptions":
    from ..ingest.options import ReadOptions

    pairs = [field.partition("=") for field in fields or ()]
    if not all(column for _, _, column in pairs):
        raise UsageError('Write --field as FIELD=COLUMN, such as --field published="Issue date".')
    columns = {field.strip().lower(): column for field, _, column in pairs}
    return ReadOptions(columns, order.value if order else None, century, encoding)


def conditions(
    due: str | None,
    deadline: str | None,
    dated: bool,
    undated: bool,
    kind: list[KindChoice] | None,
    speaker: list[str] | None,
    about: list[str] | None = None,
) -> "Conditions":
    """The flags that choose among predictions, as the library's keyword arguments."""
    if dated and undated:
        raise UsageError("Give --dated or --undated, or neither for both.")
    with_date = dated if dated or undated else None
    return {"due": due, "deadline": deadline, "dated": with_date, "kind": kind, "speaker": speaker, "about": about}


def topics_asked(query: list[str] | None, topics: Path | None, *, optional: bool = False) -> list[str]:
    """The topics to ask. The words of a query need no quotes around them, and an `optional` one may be left out."""
    if (query and topics) or not (query or topics or optional):
        raise UsageError("Give either a QUERY or --topics FILE.")
    if topics is None:
        return [" ".join(word.removeprefix(" ") for word in query or ())]
    from ..files.topics import read_topic_file
    from .output import remark

    listed = read_topic_file(topics)
    if listed.filters:
        remark(f"Only `report` uses the filters in {topics}: {', '.join(listed.filters)}.")
    return listed.queries or [""] * optional


def limit_for(limit: int | None, form: Format) -> int:
    """A table is for a first look, and says what it left out. A file should never be cut short unasked."""
    return limit if limit is not None else TABLE_LIMIT if form == Format.TABLE else 0
