"""Ingest: read, skip what is known, annotate on every core, and commit a segment at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..core.errors import ArchiveError
from ..core.workers import Workers, batches
from ..index.indexing import index_alone
from ..index.manifest import DATA, Segment
from ..index.notes import add_notes, move_notes
from ..index.parquet import is_intact
from ..index.removed import write_marks
from ..index.segments import unanalysed_languages, write_segment
from ..index.tables import Numbered, Tables, concatenated
from ..index.writer import Writer, open_writer
from ..language.advice import not_analysed
from ..language.version import ANNOTATORS
from .annotating import annotated_tables, characters
from .dedup import Deduplicator
from .inputs.stream import ArticleStream
from .options import ReadOptions
from .readers.base import Problem

SEGMENT_BYTES = 64_000_000
"""Rows held in memory before a commit, and so the most work that a crash can cost."""
SEGMENT_CHARACTERS = 16_000_000
"""What becomes one segment where a single task makes it, as on a remote worker."""
REDATED_NAMED = 20

Progress = Callable[[float, int], None]
"""Called with the share of the job that is done, from 0 to 1, and the records seen so far."""


@dataclass
class IngestReport:
    """`found` = `added` + `already_there` + `undated` + `failed` + `kept_out`. `problems` lists undated and failed."""

    found: int = 0
    added: int = 0
    already_there: int = 0
    undated: int = 0
    failed: int = 0
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    ingest: int | None = None
    """The number of this ingest, by which `remove` can undo it. None if it stored nothing."""
    kept_out: int = 0
    """Articles and copies that were removed earlier."""
    redated: int = 0
    """Of those added, how many took the place of a stored article whose date was mended in its file."""

    def count(self, problem: Problem) -> None:
        self.problems.append(problem)
        self.undated += problem.undated
        self.failed += not problem.undated


def ingest(
    root: Path, paths: Iterable[Path], options: ReadOptions, workers: Workers, progress: Progress, restore: bool = False
) -> IngestReport:
    stream = ArticleStream(paths, options, workers)
    report = IngestReport(remarks=stream.remarks)
    unanalysed: Counter[str] = Counter()
    with workers, open_writer(root, create=True) as writer:
        dedup = Deduplicator(root, writer.manifest, writer.indexes["articles"].stored_with, restore)
        for segment in _segments(writer, new_articles(stream, dedup, report, progress), workers):
            _commit(writer, dedup, [segment])
            unanalysed += unanalysed_languages(root, segment)
        _commit(writer, dedup, [])
        writer.compact()
        report.remarks += [not_analysed(*counted) for counted in sorted(unanalysed.items())]
        report.ingest = dedup.ingest if writer.manifest.last_ingest == dedup.ingest else None
    return report


def new_articles(
    stream: ArticleStream, dedup: Deduplicator, report: IngestReport, progress: Progress
) -> Iterator[Numbered]:
    """The articles that the archive lacks. `report` counts every record, and gets the remarks at the end."""
    for item in stream:
        report.found += 1
        progress(stream.share_read, report.found)
        if isinstance(item, Problem):
            report.count(item)
        elif isinstance(outcome := dedup.number_if_new(item), Numbered):
            report.added += 1
            yield outcome
        elif outcome == "kept_out":
            report.kept_out += 1
        else:
            report.already_there += 1
    report.redated = len(mended := dedup.finish())
    report.remarks += [*dedup.remarks, *map(str, mended[:REDATED_NAMED])]
    if report.redated > REDATED_NAMED:
        report.remarks.append(f"Likewise {report.redated - REDATED_NAMED:,} more have a new date in their file.")
    if report.kept_out:
        report.remarks.append(f"Kept out {report.kept_out:,} that had been removed. --restore brings them back.")


def _commit(writer: Writer, dedup: Deduplicator, segments: Sequence[Segment]) -> None:
    copies, notes, mended, marks = dedup.take_extras(segments[-1].last_id if segments else None)
    add_notes(writer.root, notes)
    if not (segments or copies or mended or marks is not None):
        return
    manifest = replace(writer.manifest, last_ingest=dedup.ingest)
    if marks is not None:
        manifest = replace(manifest, removed=write_marks(writer.root, marks))
    if keys := {one.key: one.new.key for one in mended}:
        move_notes(writer.root, keys)
        copies = [*(copy for copy in writer.copies() if copy.key not in keys), *copies]
        manifest = replace(manifest, copies=())
    manifest = replace(manifest, copies=manifest.copies + writer.write_copies(copies))
    writer.exchange(manifest, [one.id for one in mended], segments)
    dedup.committed(writer.manifest.last_id)


def _segments(writer: Writer, articles: Iterable[Numbered], workers: Workers) -> Iterator[Segment]:
    """Write the articles as segments. Remote workers write and index their own, and send back only the names."""
    root = writer.root
    if workers.are_remote:
        build = partial(_built, root.resolve())
        for segment, index in workers.map(build, batches(articles, characters, SEGMENT_CHARACTERS)):
            if not all(is_intact(file, root, thorough=True) for file in segment.files.values()):
                raise ArchiveError(f"What a worker wrote cannot be seen here. Put {root} on storage that all share.")
            writer.built[segment.first_id] = root / DATA / index
            yield segment
        return
    for tables in _parts(articles, workers):
        segment = write_segment(root, [tables], ANNOTATORS)
        tables.clear()
        yield segment


def _built(root: Path, articles: Iterable[Numbered]) -> tuple[Segment, str]:
    return (segment := segment_of(root, articles)), index_alone(root, segment)


def segment_of(root: Path, articles: Iterable[Numbered], workers: Workers | None = None) -> Segment:
    return write_segment(root, _parts(articles, workers or Workers(1)), ANNOTATORS)


def _parts(articles: Iterable[Numbered], workers: Workers) -> Iterator[Tables]:
    for some in batches(annotated_tables(articles, workers), _bytes, SEGMENT_BYTES):
        tables = concatenated(some)
        some.clear()
        yield tables


def _bytes(tables: Tables) -> int:
    return sum(table.nbytes for table in tables.values())
