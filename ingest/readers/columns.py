"""Which column of a table holds which part of an article."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from ..files import InputFile
from ..options import ReadOptions
from .base import Problem, Record, Remark, Row

# Best name first, without case, spaces or punctuation. Crawl, load and update times are absent on purpose.
NAMES = {
    "published": """published publicationdate datepublished publisheddate publishdate pubdate publishedat
        publishedon publishedtime publishtime webpublicationdate dateofpublication issuedate dateissued
        articledate date datum fecha datetime 日付""",
    "title": "title headline heading articletitle webtitle titel titre 見出し",
    "text": """text fulltext body bodytext articletext articlebody maintext content article story ocrtext
        texte 本文 summary abstract description snippet""",
    "id": "id articleid docid documentid identifier uuid guid docno",
    "source": "source sourcename publication publicationtitle newspaper paper outlet publisher",
    "author": "author authors byline creator writer",
    "url": "url weburl link permalink",
    "page": "page pages pagenumber",
    "year": "year",
    "month": "month",
    "day": "day",
}
SUMMARIES = ("summary", "abstract", "description", "snippet")
PROSE_WORDS = 4
"""Where no column is named as the full text, the longest with this many words is taken for it."""

Columns = dict[str, tuple[int, ...]]


def plain_name(name: str) -> str:
    """`Publication_Date (YYYY-MM-DD)` is `publicationdate`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", name.casefold())


def recognize(header: Sequence[str], options: ReadOptions) -> Columns:
    """For each field that the header has, the positions of its columns, best first."""
    return _recognize(tuple(header), tuple(options.fields.items()))


@lru_cache(maxsize=256)
def _recognize(header: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> Columns:
    names = [plain_name(name) for name in header]
    taken = {field: [plain_name(name)] for field, name in chosen}
    free = {field: [n for n in known.split() if [n] not in taken.values()] for field, known in NAMES.items()}
    columns = {
        field: tuple(i for name in wanted if name in names for i, own in enumerate(names) if own == name)
        for field, wanted in (free | taken).items()
    }
    return {field: positions for field, positions in columns.items() if positions}


def records(
    file: InputFile, rows: Iterable[Row | Problem], options: ReadOptions
) -> Iterator[Record | Problem | Remark]:
    guessed: set[str] = set()
    for row in rows:
        yield row if isinstance(row, Problem) else _record(file, row, options, guessed)
    if columns := '", "'.join(sorted(guessed)):
        yield Remark(f'the text was taken from "{columns}". --field text=COLUMN decides otherwise.')


def _record(file: InputFile, row: Row, options: ReadOptions, guessed_columns: set[str]) -> Record | Problem:
    """Each field comes from the best of its columns that is filled in this row."""
    line, header, cells = row
    columns = recognize(header, options)
    for field, reason in (("published", "no_publication_date"), ("text", "no_text")):
        if field in options.fields and field not in columns:
            message = f'there is no column "{options.fields[field]}", only {", ".join(header[:20])}.'
            return Problem(file.name, line, reason, message)  # type: ignore[arg-type]
    values: dict[str, str] = {}
    names: dict[str, str] = {}
    for field, positions in columns.items():
        for i in positions:
            value = _as_text(cells[i], "\n\n" if field == "text" else "; ") if i < len(cells) else ""
            if value is None and field in ("text", "title"):
                return Problem(file.name, line, "malformed", f'"{header[i]}" does not hold text.')
            if value and not value.isspace():
                values[field], names[field] = value if field in ("text", "title") else value.strip(), header[i]
                break
    is_split = "published" not in values and "year" in values and ("month" in values or "day" not in values)
    guessed = None if "text" in options.fields else _unnamed_prose(row, columns, values.get("text", ""))
    if guessed is not None:
        guessed_columns.add(header[guessed])
    return Record(
        line,
        date=_joined_date(values) if is_split else values.get("published", ""),
        date_field="year, month, day" if is_split else names.get("published", ""),
        title=values.get("title", ""),
        text=values.get("text", "") if guessed is None else str(cells[guessed]),
        alias=values.get("id"),
        source=values.get("source"),
        author=values.get("author"),
        url=values.get("url"),
        page=values.get("page"),
        date_order="ymd" if is_split else None,
        date_hint='If a column holds it, name it with --field published="COLUMN".',
    )


def _joined_date(values: Mapping[str, str]) -> str:
    year, *rest = (values[part].removesuffix(".0") for part in ("year", "month", "day") if part in values)
    return " ".join([*reversed(rest), year] if rest and not rest[0].isdigit() else [year.zfill(2), *rest])


def _unnamed_prose(row: Row, columns: Columns, text: str) -> int | None:
    """The position of a column of unknown name that holds more of the story than the known ones."""
    if "text" in columns and plain_name(row.header[columns["text"][0]]) not in SUMMARIES:
        return None
    claimed = {i for positions in columns.values() for i in positions}
    others = {
        i: cell for i, cell in enumerate(row.cells[: len(row.header)]) if i not in claimed and isinstance(cell, str)
    }
    longest = max(others, key=lambda i: len(others[i]), default=None)
    prose = "" if longest is None else others[longest]
    return longest if len(prose) > len(text) and len(prose.split(maxsplit=PROSE_WORDS)) >= PROSE_WORDS else None


def _as_text(value: object, separator: str) -> str | None:
    """None for a structure that is not text. A list is paragraphs or names."""
    if value is None or value != value:  # NaN is a data frame's empty cell
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, Mapping):
        value = value.get("name", value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return separator.join(value)
    return None if isinstance(value, list | Mapping) else str(value)
