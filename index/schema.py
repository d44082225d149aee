"""The table registry: each stored table and column, declared once. docs/reference/archive.md explains each.

A new table or column is one entry here and needs no new archive format. Segments that were written without it read as
empty or null until `reannotate` fills them. A column never changes its type; add one under another name instead.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import pyarrow as pa

from ..language.characteristic import collection
from .batch import AnnotatedBatch

SENTENCE_BITS = 24
"""A sentence's id is its article's id shifted by this, plus its position in the article."""

Fill = Callable[[AnnotatedBatch], Any]
"""Gives a whole column of a batch, as a list or an Arrow array."""

_TEXT, _DAY, _ID, _OFFSET = pa.string(), pa.date32(), pa.int64(), pa.int32()


@dataclass(frozen=True)
class ColumnSpec:
    name: str
    type: pa.DataType
    value: str | Fill = ""
    """A path of attributes from the table's row, by default the column's name. A None on the way gives null."""
    annotator: str | None = None
    """The key in `ANNOTATORS` of what fills it, where that is not the table's annotator."""
    values: Literal["repeating", "distinct", "prose"] = "repeating"
    """Parquet keeps a dictionary of repeating values, and each row group's range for all but prose and lists."""


@dataclass(frozen=True)
class TableSpec:
    columns: tuple[ColumnSpec, ...]
    rows: Callable[[AnnotatedBatch], Sequence[Any]] | None
    """Gives a batch's rows, in the order of their articles. None for a table that is no part of a segment."""
    annotator: str | None = None
    """The key in `ANNOTATORS` of what finds the rows. None if they come from the user's files."""
    row_group: int = 16384
    """Showing a result reads its whole row group, so groups are about a megabyte."""

    @cached_property
    def schema(self) -> pa.Schema:
        return pa.schema({column.name: column.type for column in self.columns})

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)


def _published(batch: AnnotatedBatch) -> list[str]:
    return [str(row.article.published) for row in batch.articles]


def _collections(batch: AnnotatedBatch) -> list[str | None]:
    return [collection(times) if (times := row.sentence.times) else None for row in batch.sentences]


TABLES = {
    "articles": TableSpec(
        (
            ColumnSpec("id", _ID, values="distinct"),
            ColumnSpec("key", _TEXT, values="distinct"),
            ColumnSpec("published", _TEXT, _published),
            ColumnSpec("first_day", _DAY, "article.published.first_day"),
            ColumnSpec("last_day", _DAY, "article.published.last_day"),
            ColumnSpec("precision", _TEXT, "article.published.precision"),
            ColumnSpec("alias", _TEXT, "article.alias", values="distinct"),
            ColumnSpec("title", _TEXT, "article.title", values="prose"),
            ColumnSpec("text", _TEXT, "article.text", values="prose"),
            ColumnSpec("source", _TEXT, "article.source"),
            ColumnSpec("author", _TEXT, "article.author"),
            ColumnSpec("url", _TEXT, "article.url", values="distinct"),
            ColumnSpec("page", _TEXT, "article.page"),
            ColumnSpec("published_from", _TEXT, "article.published_from"),
            ColumnSpec("file", _TEXT, "article.file"),
            ColumnSpec("line", _ID, "article.line"),
            ColumnSpec("form", _TEXT, "article.form"),
            ColumnSpec("first_published", _TEXT, "article.first_published"),
            ColumnSpec("fingerprint", _TEXT, values="distinct"),
            ColumnSpec("ingest", _ID),
            ColumnSpec("language", _TEXT, annotator="language"),
            ColumnSpec("analysed", pa.bool_(), annotator="language"),
        ),
        rows=lambda batch: batch.articles,
        row_group=256,
    ),
    "sentences": TableSpec(
        (
            ColumnSpec("id", _ID, values="distinct"),
            ColumnSpec("article_id", _ID),
            ColumnSpec("field", _TEXT, "sentence.field"),
            ColumnSpec("start", _OFFSET, "sentence.start"),
            ColumnSpec("end", _OFFSET, "sentence.end"),
            ColumnSpec("text", _TEXT, values="prose"),
            ColumnSpec("collection", _TEXT, _collections, "dates"),
            ColumnSpec("score", pa.float64(), "sentence.score", "detector"),
            ColumnSpec("prediction", pa.bool_(), "sentence.prediction", "detector"),
            ColumnSpec("kind", _TEXT, "sentence.kind", "detector"),
            ColumnSpec("speaker", _TEXT, "sentence.speaker", "speakers"),
            ColumnSpec("speaker_type", _TEXT, "sentence.speaker_type", "speakers"),
            ColumnSpec("speaker_short", _TEXT, "sentence.speaker_short", "speakers"),
            ColumnSpec("speaks_for", _TEXT, "sentence.speaks_for", "speakers"),
            ColumnSpec("target_start", _OFFSET, "sentence.refers_to.start", "dates"),
            ColumnSpec("target_end", _OFFSET, "sentence.refers_to.end", "dates"),
            ColumnSpec("earliest", _DAY, "sentence.refers_to.period.first_day", "dates"),
            ColumnSpec("latest", _DAY, "sentence.refers_to.period.last_day", "dates"),
            ColumnSpec("modifier", _TEXT, "sentence.refers_to.period.modifier", "dates"),
            ColumnSpec("terms", pa.list_(_TEXT), lambda batch: batch.terms, "terms"),
            ColumnSpec("template", pa.uint32(), lambda batch: batch.hashes.templates, "reprints", "distinct"),
            ColumnSpec(
                "particulars", pa.list_(pa.uint16()), lambda batch: batch.hashes.particulars, "reprints", "distinct"
            ),
            ColumnSpec("substance", pa.float64(), lambda batch: batch.substance, "substance", "distinct"),
        ),
        rows=lambda batch: batch.sentences,
        annotator="sentences",
        row_group=8192,
    ),
    "times": TableSpec(
        (
            ColumnSpec("sentence_id", _ID),
            ColumnSpec("article_id", _ID),
            ColumnSpec("field", _TEXT),
            ColumnSpec("start", _OFFSET, "time.start"),
            ColumnSpec("end", _OFFSET, "time.end"),
            ColumnSpec("text", _TEXT, values="prose"),
            ColumnSpec("type", _TEXT, "time.type"),
            ColumnSpec("value", _TEXT, "time.value"),
            ColumnSpec("earliest", _DAY, "time.period.first_day"),
            ColumnSpec("latest", _DAY, "time.period.last_day"),
            ColumnSpec("modifier", _TEXT, "time.period.modifier"),
            ColumnSpec("direction", _TEXT, "time.direction"),
            ColumnSpec("role", _TEXT, "time.role"),
            ColumnSpec("rule", _TEXT, "time.rule"),
        ),
        rows=lambda batch: batch.times,
        annotator="dates",
    ),
    "figures": TableSpec(
        (
            ColumnSpec("sentence_id", _ID, "sentence.id"),
            ColumnSpec("article_id", _ID, "sentence.article_id"),
            ColumnSpec("field", _TEXT, "sentence.sentence.field"),
            ColumnSpec("start", _OFFSET, "figure.start"),
            ColumnSpec("end", _OFFSET, "figure.end"),
            ColumnSpec("quantity", _TEXT, "figure.quantity"),
            ColumnSpec("low", pa.float64(), "figure.low"),
            ColumnSpec("high", pa.float64(), "figure.high"),
            ColumnSpec("unit", _TEXT, "figure.unit"),
            ColumnSpec("is_change", pa.bool_(), "figure.is_change"),
            ColumnSpec("earliest", _DAY, "figure.earliest"),
            ColumnSpec("latest", _DAY, "figure.latest"),
            ColumnSpec("date_text", _TEXT, "figure.date_text"),
        ),
        rows=lambda batch: batch.figures,
        annotator="figures",
    ),
}
"""Every table of a segment but `articles` has an `article_id`, by which a removal finds its rows."""

_COPIED = ("key", "alias", "source", "url", "page", "file", "line", "ingest")
TABLES["copies"] = TableSpec(tuple(c for c in TABLES["articles"].columns if c.name in _COPIED), rows=None)

NOTES = pa.schema(
    {"kind": _TEXT, "key": _TEXT, "value": _TEXT, "field": _TEXT, "start": _ID, "end": _ID, "about": _TEXT}
)
"""The notes log as a table. It is not stored as Parquet."""


def segment_tables() -> dict[str, TableSpec]:
    """The tables that each segment has a file of."""
    return {name: table for name, table in TABLES.items() if table.rows}
