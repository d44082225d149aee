"""JSON Lines as `export` writes them, which bring back corrections, copies and notes too."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, get_args

from ....core.records import Article, Copy, Form, Published
from ....files import json_lines
from ....files.input_file import InputFile
from ....files.rows import Row
from ....index.notes import Note
from ..base import Problem, Record
from .jsonl import OWN_EXPORT

_TEXTS = ("id", "key", "published", "title", "text", "source", "author", "url", "page", "published_from", "file")


@dataclass(frozen=True, slots=True)
class Exported(Article):
    copies: tuple[Copy, ...] = ()
    notes: tuple[Note, ...] = ()


def recognizes(file: InputFile) -> bool:
    return bool(OWN_EXPORT.match(file.opening))


def read(file: InputFile) -> Iterator[Record | Problem]:
    return (row if isinstance(row, Problem) else _record(file, row) for row in json_lines.rows(file))


def _record(file: InputFile, row: Row) -> Record | Problem:
    cells: dict[str, Any] = dict(zip(row.header, row.cells, strict=True))
    try:
        texts = {name: _text(cells.get(name)) for name in _TEXTS}
        kept = _kept(cells, texts)
    except (ValueError, TypeError, KeyError, StopIteration, AttributeError):
        return Problem(file.name, row.line, "malformed", "not a row as `chronoseek export` writes them.")
    return Record(
        row.line,
        date=texts["published"] or "",
        date_field="published",
        title=texts["title"] or "",
        text=texts["text"] or "",
        alias=texts["id"] if texts["id"] != texts["key"] else None,
        source=texts["source"],
        author=texts["author"],
        url=texts["url"],
        page=texts["page"],
        restore=partial(_restored, kept),
    )


def _kept(cells: Mapping[str, Any], texts: Mapping[str, str | None]) -> dict[str, Any]:
    """The fields that only an export holds. Raises if they have been garbled."""
    first = cells.get("first_published")
    kept = {
        "published_from": texts["published_from"],
        "file": texts["file"],
        "line": _line(cells.get("line", 0)),
        "form": get_args(Form)[get_args(Form).index(cells.get("form", "article"))],
        "first_published": first and str(Published.fromisoformat(first)),
        "copies": tuple(map(_copy, cells.get("copies", ()))),
        "notes": tuple(Note(key="", **note) for note in cells.get("notes", ())),
    }
    return {name: value for name, value in kept.items() if value is not None}


def _copy(cells: Mapping[str, Any]) -> Copy:
    alias, source, url, page, file = (_text(cells[name]) for name in ("alias", "source", "url", "page", "file"))
    return Copy("", alias, source, url, page, file or "", _line(cells["line"]))


def _text(value: Any) -> str | None:
    return None if value is None else str(value.encode(errors="replace").decode())


def _line(value: Any) -> int:
    return range(2**62).index(value) if isinstance(value, int) else 0


def _restored(kept: Mapping[str, Any], article: Article) -> Article:
    return Exported(**{field.name: getattr(article, field.name) for field in fields(Article)} | dict(kept))
