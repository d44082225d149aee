"""Annotating files as ingest would, without an archive."""

from collections.abc import Iterator, Sequence

from ..language.annotation import annotate
from ..records import AnnotatedArticle, Article
from .pipeline import BATCH_CHARACTERS, size_of
from .readers.base import Problem
from .reading import Reading
from .workers import batches, in_parallel


class Tagging:
    """Every dated article in file order, duplicates too. After iterating, `problems` lists the rest."""

    def __init__(self, reading: Reading, workers: int | None) -> None:
        self._reading = reading
        self._workers = workers
        self.problems: list[Problem] = []
        self.remarks = reading.remarks

    def __iter__(self) -> Iterator[AnnotatedArticle]:
        for batch in in_parallel(_annotated, batches(self._articles(), size_of, BATCH_CHARACTERS), self._workers):
            yield from batch

    def _articles(self) -> Iterator[Article]:
        for item in self._reading:
            if isinstance(item, Problem):
                self.problems.append(item)
            else:
                yield item


def _annotated(articles: Sequence[Article]) -> list[AnnotatedArticle]:
    return list(map(AnnotatedArticle, articles, annotate(articles).sentences))
