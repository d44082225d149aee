"""Results as JSON Lines and CSV."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from decimal import Decimal
from math import isfinite
from typing import TYPE_CHECKING, Any, TextIO

from ..core.errors import UsageError
from ..core.records import AnnotatedArticle, Field, Sentence, Target, TimeExpression
from .terminal import harmless

if TYPE_CHECKING:
    import pyarrow as pa

Row = Mapping[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# JSON may carry these raw, but some readers take them for line ends and some terminals for commands.
_RISKY_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def as_row(record: Any) -> dict[str, Any]:
    """A result's fields by name."""
    return {field.name: getattr(record, field.name) for field in fields(record)}


def to_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_plain)
    return text if text.isascii() and "\x7f" not in text else _RISKY_IN_JSON.sub(lambda c: f"\\u{ord(c[0]):04x}", text)


def _plain(value: object) -> object:
    if is_dataclass(value):
        return as_row(value)
    return float(value) if isinstance(value, Decimal) else str(value)


def table_rows(table: "pa.Table") -> Iterator[Row]:
    """The rows of an SQL result. JSON has no NaN or infinity, so those are null."""
    for batch in table.to_batches(1024):
        try:
            rows = batch.to_pylist()
        except (OverflowError, ValueError) as error:
            raise UsageError(f"A value cannot be shown ({error}). Cast its column to VARCHAR.") from error
        for row in rows:
            yield {name: None if isinstance(v, float) and not isfinite(v) else v for name, v in row.items()}


def write_jsonl(rows: Iterable[Row], out: TextIO) -> None:
    for row in rows:
        out.write(to_json(row) + "\n")


def write_csv(rows: Iterable[Row], columns: Sequence[str], out: TextIO) -> None:
    """A file or a pipe gets the text as it is. A terminal, which would obey its escape codes, gets none."""
    writer, cell = csv.writer(out), _harmless_cell if out.isatty() else _cell
    writer.writerow(map(cell, columns))
    writer.writerows([cell(row[column]) for column in columns] for row in rows)


def _harmless_cell(value: object) -> object:
    return harmless(text) if isinstance(text := _cell(value), str) else text


def _cell(value: object) -> object:
    """Lists are JSON. An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_STARTS) or value.lstrip()[:1] in ("=", "@") else value
    return to_json(value) if isinstance(value, list | tuple | dict | bool) else value


ARTICLE_COLUMNS = (
    *("id", "key", "published", "published_from", "source", "author", "url", "page", "file", "line"),
    *("form", "language", "analysed"),
    *("title", "text", "times", "sentences", "title_times", "title_sentences"),
)


def article_row(annotated: AnnotatedArticle) -> Row:
    """Offsets in `times` and `sentences` count in `text`; those in the other two lists, in `title`."""
    article, key = annotated.article, annotated.article.key()
    row = as_row(article) | {"id": article.alias or key, "key": key, "published": str(article.published)}
    row |= {"language": annotated.language, "analysed": annotated.analysed}
    parts: dict[Field, tuple[str, str]] = {"text": ("", article.text), "title": ("title_", article.title)}
    for field, (prefix, text) in parts.items():
        sentences = [sentence for sentence in annotated.sentences if sentence.field == field]
        row[f"{prefix}times"] = [_time_row(time, text) for sentence in sentences for time in sentence.times]
        row[f"{prefix}sentences"] = [_sentence_row(sentence) for sentence in sentences]
    return {column: row[column] for column in ARTICLE_COLUMNS}


def _period_columns(time: TimeExpression | Target | None) -> dict[str, Any]:
    period = (time and time.period) or (None, None, None)
    return dict(zip(("earliest", "latest", "modifier"), period, strict=True))


def _time_row(time: TimeExpression, text: str) -> Row:
    row = time._asdict() | {"text": text[time.start : time.end]} | _period_columns(time)
    del row["period"]
    return row


def _sentence_row(sentence: Sentence) -> Row:
    shown = ("start", "end", "score", "prediction", "kind", "speaker", "speaker_type", "speaks_for")
    return {name: getattr(sentence, name) for name in (*shown, "figures")} | _period_columns(sentence.refers_to)
