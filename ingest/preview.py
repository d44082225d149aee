"""What an ingest would do, without doing it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from heapq import nsmallest
from pathlib import Path

from ..core.records import Article
from ..core.workers import Workers
from ..index.manifest import MANIFEST
from ..index.snapshot import open_snapshot
from .dedup import Admission
from .options import ReadOptions
from .pipeline import IngestReport, Progress
from .readers.base import Problem
from .reading import Reading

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
    """`added` counts what would be."""

    first_published: str | None = None
    last_published: str | None = None
    formats: list[FormatPreview] = field(default_factory=list)
    columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each table, the column chosen for each field."""
    samples: list[Article] = field(default_factory=list)


def preview(root: Path, paths: Iterable[Path], options: ReadOptions, workers: Workers, progress: Progress) -> Preview:
    """It writes nothing, and needs no archive."""
    reading = Reading(paths, options, workers)
    report = Preview(remarks=reading.remarks, columns=reading.columns)
    dates: dict[str, Counter[str]] = defaultdict(Counter)
    with workers, ExitStack() as stack:
        index = stack.enter_context(open_snapshot(root)).indexes["articles"] if (root / MANIFEST).exists() else None
        admission = Admission(None, index, (), ())
        drawn: list[tuple[str, Article]] = []
        for item in reading:
            report.found += 1
            progress(reading.share_read, report.found)
            if isinstance(item, Problem):
                report.count(item)
                continue
            dates[reading.format][str(item.published)] += 1
            if numbered := admission.admit(item):
                report.added += 1
                drawn = nsmallest(SAMPLES, [*drawn, (numbered.key, item)])  # a hash is a fair draw, and repeats
            else:
                report.already_there += 1
    report.formats = [_format(name, files, dates[name]) for name, files in reading.files.most_common()]
    report.first_published, report.last_published = _span({day for days in dates.values() for day in days})
    report.samples = sorted((article for _, article in drawn), key=lambda article: article.published)
    return report


def _format(name: str, files: int, days: Counter[str]) -> FormatPreview:
    return FormatPreview(name, files, days.total(), *_span(set(days)))


def _span(days: set[str]) -> tuple[str | None, str | None]:
    return min(days, default=None), max(days, default=None)
