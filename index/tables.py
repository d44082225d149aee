"""The three Parquet tables, and the rows that annotated articles become."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import pyarrow as pa

from ..core.records import Article, Published, Sentence, TimeExpression
from ..language.annotation import Annotations
from ..language.characteristic import collection
from .schema import ARTICLES, SENTENCE_BITS, SENTENCES, TIMES
from .sentence_hashes import wordings


class Numbered(NamedTuple):
    """An article with its internal id, its key and fingerprint, and the number of the ingest that brought it."""

    id: int
    key: str
    fingerprint: str
    ingest: int
    article: Article


class Tables(NamedTuple):
    articles: pa.Table
    sentences: pa.Table
    times: pa.Table

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(pa.concat_tables(tables) for tables in zip(*parts, strict=True)))


def build_tables(batch: Sequence[Numbered], annotations: Annotations) -> Tables:
    sentences, times = [], []
    for numbered, annotated in zip(batch, annotations.sentences, strict=True):
        article_id, article = numbered.id, numbered.article
        for sentence_id, sentence in enumerate(annotated, article_id << SENTENCE_BITS):
            text = article.text if sentence.field == "text" else article.title
            sentences.append((sentence_id, article_id, *_sentence_row(sentence, text)))
            times += [(sentence_id, article_id, sentence.field, *_time_row(t, text)) for t in sentence.times]
    by_row = table_of(sentences, pa.schema(list(SENTENCES)[: SENTENCES.get_field_index("terms")]))
    by_array = [annotations.terms, *wordings([row[_TEXT_AT] for row in sentences])]
    return Tables(
        table_of(list(map(_article_row, batch, annotations.languages, annotations.analysed)), ARTICLES),
        pa.Table.from_arrays([*by_row.columns, *by_array], schema=SENTENCES),
        table_of(times, TIMES),
    )


def table_of(rows: Sequence[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_struct_array(pa.array(rows, pa.struct(schema)))


def _article_row(numbered: Numbered, language: str, analysed: bool) -> tuple[Any, ...]:
    article, published = numbered.article, numbered.article.published
    dates = (str(published), published.first_day, published.last_day, published.precision)
    verbatim = (getattr(article, name) for name in _VERBATIM)
    return (numbered.id, numbered.key, *dates, *verbatim, numbered.fingerprint, numbered.ingest, language, analysed)


_VERBATIM = ARTICLES.names[ARTICLES.get_field_index("precision") + 1 : ARTICLES.get_field_index("fingerprint")]
_TEXT_AT = SENTENCES.get_field_index("text")


def stored_article(row: dict[str, Any]) -> Numbered:
    """The inverse of storing an article."""
    article = Article(Published(row["first_day"], row["precision"]), **{name: row[name] for name in _VERBATIM})
    return Numbered(row["id"], row["key"], row["fingerprint"], row["ingest"], article)


def _sentence_row(sentence: Sentence, text: str) -> tuple[Any, ...]:
    return (
        sentence.field,
        sentence.start,
        sentence.end,
        text[sentence.start : sentence.end],
        collection(sentence.times) if sentence.times else None,
        sentence.score,
        sentence.prediction,
        sentence.kind,
        sentence.speaker,
        *((*target[:2], *target.period) if (target := sentence.refers_to) else (None,) * 5),
    )


def _time_row(time: TimeExpression, text: str) -> tuple[Any, ...]:
    period = time.period or (None, None, None)
    words = text[time.start : time.end]
    return (time.start, time.end, words, time.type, time.value, *period, time.direction, time.role, time.rule)
