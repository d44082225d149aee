"""Annotating files as ingest would, without an archive."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..core.records import AnnotatedArticle, Article
from ..core.workers import Workers
from .annotating import annotated_articles
from .inputs.stream import ArticleStream
from .options import ReadOptions
from .readers.base import Problem


class Tagging:
    """Every dated article in file order, duplicates too. After iterating, `problems` lists the rest."""

    def __init__(self, paths: Iterable[Path], options: ReadOptions, workers: int | None) -> None:
        self._workers = Workers(workers)
        self._stream = ArticleStream(paths, options, self._workers)
        self.problems: list[Problem] = []
        self.remarks = self._stream.remarks

    def __iter__(self) -> Iterator[AnnotatedArticle]:
        with self._workers:
            yield from annotated_articles(self._articles(), self._workers)

    def _articles(self) -> Iterator[Article]:
        for item in self._stream:
            if isinstance(item, Problem):
                self.problems.append(item)
            else:
                yield item
