"""Bringing an archive up to date with today's annotators, from its stored text."""

from dataclasses import dataclass, replace
from pathlib import Path

from ...core.workers import Workers
from ...index.manifest import Segment
from ...index.parquet import require_intact
from ...index.segments import stored_articles, unanalysed_languages
from ...index.writer import open_writer
from ...language.registry import is_analysed
from ..pipeline import Progress, segment_of


@dataclass(frozen=True)
class ReannotationReport:
    articles: int
    reannotated: int


def reannotate(root: Path, everything: bool, workers: int | None, progress: Progress) -> ReannotationReport:
    """Read outdated segments again. It commits once, so readers and a crash see all the old annotations or the new."""
    with open_writer(root, recover=False) as writer, Workers(workers) as pool:
        require_intact(root, writer.manifest.files)
        writer.remove_unnamed_files()
        segments = list(writer.manifest.segments)
        stale = [i for i, segment in enumerate(segments) if everything or _is_stale(root, segment)]
        total, done = sum(segments[i].articles for i in stale), 0
        for i in stale:
            segments[i] = segment_of(root, stored_articles(root, segments[i]), pool)
            done += segments[i].articles
            progress(done / total, done)
        if stale:
            writer.rebuild(replace(writer.manifest, segments=tuple(segments)))
        else:
            writer.recover()
            writer.migrate()
        return ReannotationReport(sum(segment.articles for segment in segments), done)


def _is_stale(root: Path, segment: Segment) -> bool:
    """Whether a segment is outdated, or holds a language that could not be analysed then and can now."""
    return segment.is_outdated or any(map(is_analysed, unanalysed_languages(root, segment)))
