"""Which column of a table holds which part of an article."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from ..files import InputFile
from ..options import ReadOptions
from .base import Problem, Record, Row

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
PROSE_WORDS = 12
"""A column of unknown name is taken for the text if no other is and it has this many words."""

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


def records(file: InputFile, rows: Iterable[Row | Problem], options: ReadOptions) -> Iterator[Record | Problem]:
    return (row if isinstance(row, Problem) else _record(file, row, options) for row in rows)


def _record(file: InputFile, row: Row, options: ReadOptions) -> Record | Problem:
    """Each field comes from the best of its columns that is filled in this row."""
    line, header, cells = row
    columns = recognize(header, options)
    values: dict[str, str] = {}
    date_field = ""
    for field, positions in columns.items():
        for i in positions:
            value = _as_text(cells[i], "\n\n" if field == "text" else "; ") if i < len(cells) else ""
            if value is None and field in ("text", "title"):
                return Problem(file.name, line, "malformed", f'"{header[i]}" does not hold text.')
            if value and not value.isspace():
                values[field] = value
                date_field = header[i] if field == "published" else date_field
                break
    if "published" not in values and "year" in values:
        parts = [part for part in ("year", "month", "day") if part in values]
        if parts != ["year", "day"]:
            date_field = ", ".join(parts)
            values["published"] = " ".join(values[part].strip().removesuffix(".0") for part in parts)
    if "text" not in columns:
        values["text"] = _unnamed_prose(cells, columns)
    small = {field: values[field].strip() if field in values else None for field in NAMES if field != "text"}
    return Record(
        line,
        date=small["published"] or "",
        date_field=date_field,
        title=values.get("title", ""),
        text=values.get("text", ""),
        alias=small["id"],
        source=small["source"],
        author=small["author"],
        url=small["url"],
        page=small["page"],
    )


def _unnamed_prose(cells: Sequence[object], columns: Columns) -> str:
    claimed = {i for positions in columns.values() for i in positions}
    others = (cell for i, cell in enumerate(cells) if i not in claimed and isinstance(cell, str))
    longest = max(others, key=len, default="")
    return longest if len(longest.split(maxsplit=PROSE_WORDS)) >= PROSE_WORDS else ""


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
