"""What an ingest would do, without doing it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from heapq import nsmallest
from operator import attrgetter
from pathlib import Path

from ..core.errors import ArchiveError
from ..core.records import Article, Published
from ..core.workers import Workers
from ..index.documents import identities
from ..index.fulltext import Identity
from ..index.manifest import Manifest
from ..index.members import Member
from ..index.parquet import read_table, require_intact
from ..index.snapshot import open_snapshot
from ..index.tables import Numbered
from ..index.writer import manifest_to_extend
from .dedup import Deduplicator
from .inputs.stream import ArticleStream
from .options import ReadOptions
from .pipeline import IngestReport, Progress, new_articles

SAMPLES = 3


@dataclass(frozen=True)
class FormatPreview:
    format: str
    files: int
    articles: int
    first_published: str | None
    last_published: str | None


@dataclass
class Preview(IngestReport):
    """The report that an ingest would give, and what the files hold."""

    first_published: str | None = None
    last_published: str | None = None
    formats: list[FormatPreview] = field(default_factory=list)
    columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each table, the column chosen for each field."""
    samples: list[Article] = field(default_factory=list)


def preview(
    root: Path, paths: Iterable[Path], options: ReadOptions, workers: Workers, progress: Progress, restore: bool = False
) -> Preview:
    """Run an ingest up to the point where it would annotate. It writes nothing, and needs no archive."""
    stream = ArticleStream(paths, options, workers)
    report = Preview(remarks=stream.remarks, columns=stream.columns)
    drawn: list[Numbered] = []
    with workers, ExitStack() as stack:
        manifest = manifest_to_extend(root)
        dedup = Deduplicator(root, manifest, _lookup(root, manifest, stack), restore)
        for numbered in new_articles(stream, dedup, report, progress):
            drawn = nsmallest(SAMPLES, [*drawn, numbered], attrgetter("key"))  # a hash is a fair draw, and repeats
    dates = stream.dates
    report.formats = [_format(name, files, dates[name]) for name, files in stream.files.most_common()]
    report.first_published, report.last_published = _span({day for days in dates.values() for day in days})
    report.samples = sorted((numbered.article for numbered in drawn), key=lambda article: article.published)
    return report


def _lookup(root: Path, manifest: Manifest, stack: ExitStack) -> Callable[[str], Identity | None]:
    """Finds stored articles by fingerprint. An index that ingest would first repair is passed over for the tables."""
    with suppress(ArchiveError), ExitStack() as opened:
        snapshot = opened.enter_context(open_snapshot([Member(root, manifest)]))
        [index] = snapshot.indexes["articles"].parts
        if not snapshot.index_remarks() and snapshot.is_level:
            stack.push(opened.pop_all())
            return index.stored_with
    require_intact(root, manifest.files)
    known = (identities(read_table(segment.path(root, "articles")), segment) for segment in manifest.segments)
    return {mark: identity for rows in known for identity, marks in rows for mark in marks}.get


def _format(name: str, files: int, days: Counter[Published]) -> FormatPreview:
    return FormatPreview(name, files, days.total(), *_span(set(days)))


def _span(days: set[Published]) -> tuple[str | None, str | None]:
    return min(map(str, days), default=None), max(map(str, days), default=None)
