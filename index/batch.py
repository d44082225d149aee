"""A batch of annotated articles, as the records that the stored columns are filled from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

from ..core.records import Article, Field, Figure, Sentence, TimeExpression
from .sentence_hashes import SentenceHashes, sentence_hashes


class ArticleRow(NamedTuple):
    id: int
    key: str
    fingerprint: str
    ingest: int
    article: Article
    language: str
    analysed: bool


class SentenceRow(NamedTuple):
    id: int
    article_id: int
    text: str
    sentence: Sentence


class TimeRow(NamedTuple):
    sentence_id: int
    article_id: int
    field: Field
    text: str
    time: TimeExpression


class FigureRow(NamedTuple):
    sentence: SentenceRow
    figure: Figure


@dataclass(frozen=True)
class AnnotatedBatch:
    articles: Sequence[ArticleRow]
    sentences: Sequence[SentenceRow]
    times: Sequence[TimeRow]
    terms: pa.ListArray
    """The distinct words of each sentence."""

    @property
    def figures(self) -> list[FigureRow]:
        return [FigureRow(row, figure) for row in self.sentences for figure in row.sentence.figures]

    @cached_property
    def hashes(self) -> SentenceHashes:
        return sentence_hashes([row.text for row in self.sentences])

    @property
    def substance(self) -> list[float | None]:
        """For each sentence; None unless it is a prediction."""
        from ..language.substance import Printed, substance  # slow to import, and every query imports this module

        articles = {row.id: (row.article.published.first_day, row.language) for row in self.articles}
        rows = (row for row in self.sentences if row.sentence.prediction)
        found = iter(substance([Printed(row.sentence, row.text, *articles[row.article_id]) for row in rows]))
        return [next(found) if row.sentence.prediction else None for row in self.sentences]
