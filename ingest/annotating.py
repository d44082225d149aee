"""Annotating articles in batches. Each worker loads this module, so it imports no reader and no index."""

from collections.abc import Iterable, Iterator, Sequence

from ..core.memory import no_cycle_collection, reuse_freed_memory
from ..core.records import AnnotatedArticle, Article
from ..core.workers import Workers, batches
from ..index.tables import Numbered, Tables, build_tables
from ..language.annotation import annotate

BATCH_CHARACTERS = 3_000_000
"""What a worker takes at once: enough for array arithmetic to pay, and about a second's work."""
ARTICLE_OVERHEAD = 200


def annotated_tables(articles: Iterable[Numbered], workers: Workers) -> Iterator[Tables]:
    return workers.map(_as_tables, batches(articles, characters, BATCH_CHARACTERS))


def annotated_articles(articles: Iterable[Article], workers: Workers) -> Iterator[AnnotatedArticle]:
    for batch in workers.map(_as_articles, batches(articles, _size, BATCH_CHARACTERS)):
        yield from batch


def _as_tables(batch: Sequence[Numbered]) -> Tables:
    reuse_freed_memory()
    with no_cycle_collection():
        return build_tables(batch, annotate([numbered.article for numbered in batch]))


def _as_articles(articles: Sequence[Article]) -> list[AnnotatedArticle]:
    found = annotate(articles)
    return list(map(AnnotatedArticle, articles, found.sentences, found.languages, found.analysed))


def characters(numbered: Numbered) -> int:
    return _size(numbered.article)


def _size(article: Article) -> int:
    return len(article.title) + len(article.text) + ARTICLE_OVERHEAD
