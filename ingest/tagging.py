"""Annotating files as ingest would, without an archive."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..language.annotation import annotate
from ..records import AnnotatedArticle, Article
from .options import ReadOptions
from .pipeline import BATCH_CHARACTERS, size_of
from .readers.base import Problem
from .reading import Reading
from .workers import Workers, batches


class Tagging:
    """Every dated article in file order, duplicates too. After iterating, `problems` lists the rest."""

    def __init__(self, paths: Iterable[Path], options: ReadOptions, workers: int | None) -> None:
        self._workers = Workers(workers)
        self._reading = Reading(paths, options, self._workers)
        self.problems: list[Problem] = []
        self.remarks = self._reading.remarks

    def __iter__(self) -> Iterator[AnnotatedArticle]:
        with self._workers:
            for batch in self._workers.map(_annotated, batches(self._articles(), size_of, BATCH_CHARACTERS)):
                yield from batch

    def _articles(self) -> Iterator[Article]:
        for item in self._reading:
            if isinstance(item, Problem):
                self.problems.append(item)
            else:
                yield item


def _annotated(articles: Sequence[Article]) -> list[AnnotatedArticle]:
    found = annotate(articles)
    return list(map(AnnotatedArticle, articles, found.sentences, found.languages, found.analysed))
