"""Turning annotated articles into the registered tables, and a stored row back into an article."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple

import pyarrow as pa

from ..core.records import Article, Published, builder
from ..language.annotation import Annotations
from .batch import AnnotatedBatch, ArticleRow, SentenceRow, TimeRow
from .schema import SENTENCE_BITS, TABLES, ColumnSpec

Tables = dict[str, pa.Table]
"""The rows of some articles, by table name."""

_VERBATIM = [field.name for field in fields(Article) if field.name != "published"]
_sentence_row, _time_row = builder(SentenceRow), builder(TimeRow)


class Numbered(NamedTuple):
    """An article with its internal id, its key and fingerprint, and the number of the ingest that brought it."""

    id: int
    key: str
    fingerprint: str
    ingest: int
    article: Article


def build_tables(articles: Sequence[Numbered], annotations: Annotations) -> Tables:
    batch, tables = _batch(articles, annotations), {}
    for name, table in TABLES.items():
        if table.rows:
            found = {"": table.rows(batch)}
            tables[name] = pa.table([_column(column, batch, found) for column in table.columns], schema=table.schema)
    return tables


def concatenated(batches: Sequence[Tables]) -> Tables:
    return {name: pa.concat_tables(tables[name] for tables in batches) for name in batches[0]}


def table_of(rows: Sequence[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_struct_array(pa.array(rows, pa.struct(schema)))


def stored_article(row: dict[str, Any]) -> Numbered:
    """The article that a row of `articles` was made from. A column that the row lacks gives its field's default."""
    article = Article(Published(row["first_day"], row["precision"]), **{n: row[n] for n in _VERBATIM if n in row})
    return Numbered(row["id"], row["key"], article.fingerprint(), row["ingest"], article)


def _batch(articles: Sequence[Numbered], annotations: Annotations) -> AnnotatedBatch:
    sentences, times = [], []
    for (article_id, *_, article), annotated in zip(articles, annotations.sentences, strict=True):
        for sentence_id, sentence in enumerate(annotated, article_id << SENTENCE_BITS):
            text = article.text if sentence.field == "text" else article.title
            sentences.append(_sentence_row((sentence_id, article_id, text[sentence.start : sentence.end], sentence)))
            for time in sentence.times:
                times.append(_time_row((sentence_id, article_id, sentence.field, text[time.start : time.end], time)))
    identified = zip(articles, annotations.languages, annotations.analysed, strict=True)
    rows = [ArticleRow(*numbered, language, analysed) for numbered, language, analysed in identified]
    return AnnotatedBatch(rows, sentences, times, annotations.terms)


def _column(column: ColumnSpec, batch: AnnotatedBatch, found: dict[str, Sequence[Any]]) -> pa.Array:
    values = column.value(batch) if callable(column.value) else _attributes(column.value or column.name, found)
    return values.cast(column.type) if isinstance(values, pa.Array) else pa.array(values, column.type)


def _attributes(path: str, found: dict[str, Sequence[Any]]) -> Sequence[Any]:
    """The value at `path` of each row. `found` keeps the paths already followed, and the rows themselves under ""."""
    if path not in found:
        parent, _, name = path.rpartition(".")
        owners = _attributes(parent, found)
        if name in (names := getattr(next(filter(None, owners), None), "_fields", ())):
            # Taking all fields of named tuples at once visits each in memory only once.
            blank, paths = (None,) * len(names), (path.removesuffix(name) + own for own in names)
            found.update(zip(paths, zip(*[own or blank for own in owners], strict=True), strict=True))
        else:
            found[path] = [None if own is None else getattr(own, name) for own in owners]
    return found[path]
