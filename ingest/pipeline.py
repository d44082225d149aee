"""Ingest: read, skip what is known, annotate on every core, and commit a segment at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from ..index.tables import Numbered, Tables, build_tables
from ..index.writer import open_writer
from ..language.annotation import annotate
from ..language.version import ANNOTATORS
from ..memory import no_cycle_collection
from ..records import Article
from .options import ReadOptions
from .readers.base import Problem
from .reading import Reading
from .workers import Workers, batches

BATCH_CHARACTERS = 3_000_000
"""What a worker takes at once: enough for array arithmetic to pay, and about a second's work."""
SEGMENT_BYTES = 100_000_000
"""Rows held in memory before a commit, and so the most work that a crash can cost."""
ARTICLE_OVERHEAD = 200

Progress = Callable[[float, int], None]
"""Called with the share of the job that is done, from 0 to 1, and the records seen so far."""


@dataclass
class IngestReport:
    """`found` = `added` + `already_there` + `undated` + `failed`; `problems` lists the last two."""

    found: int = 0
    added: int = 0
    already_there: int = 0
    undated: int = 0
    failed: int = 0
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def ingest(
    root: Path, paths: Iterable[Path], options: ReadOptions, workers: int | None, progress: Progress
) -> IngestReport:
    pool = Workers(workers)
    reading = Reading(paths, options, pool)
    report = IngestReport(remarks=reading.remarks)
    with open_writer(root, create=True) as writer, pool:
        new = _new_articles(reading, writer.keys(), writer.manifest.last_id + 1, report, progress)
        for parts in batches(annotated_tables(new, pool), _bytes, SEGMENT_BYTES):
            segment = writer.write(Tables.joined(parts), ANNOTATORS)
            parts.clear()
            writer.append(segment)
            report.added += segment.articles
    return report


def _new_articles(
    reading: Reading, known: set[str], first_id: int, report: IngestReport, progress: Progress
) -> Iterator[Numbered]:
    ids = count(first_id)
    for item in reading:
        report.found += 1
        progress(reading.share_read, report.found)
        if isinstance(item, Problem):
            report.problems.append(item)
            report.undated += item.undated
            report.failed += not item.undated
        elif (key := item.key()) in known:
            report.already_there += 1
        else:
            known.add(key)
            yield Numbered(next(ids), key, item)


def annotated_tables(articles: Iterable[Numbered], workers: Workers) -> Iterator[Tables]:
    work = batches(articles, lambda numbered: size_of(numbered.article), BATCH_CHARACTERS)
    return workers.map(_annotate_batch, work)


def _annotate_batch(batch: Sequence[Numbered]) -> Tables:
    with no_cycle_collection():
        return build_tables(batch, annotate([numbered.article for numbered in batch]))


def size_of(article: Article) -> int:
    return len(article.title) + len(article.text) + ARTICLE_OVERHEAD


def _bytes(tables: Tables) -> int:
    return sum(table.nbytes for table in tables)
