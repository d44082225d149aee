"""Bringing an archive up to date with today's annotators, from its stored text."""

from dataclasses import dataclass
from pathlib import Path

from ..index.tables import Tables
from ..index.writer import open_writer
from ..language.version import ANNOTATORS
from .pipeline import Progress, annotated_tables
from .workers import Workers


@dataclass(frozen=True)
class ReannotationReport:
    articles: int
    reannotated: int


def reannotate(root: Path, everything: bool, workers: int | None, progress: Progress) -> ReannotationReport:
    """One commit at the end: until then, readers and a crash both leave the old annotations whole."""
    with open_writer(root, create=False) as writer, Workers(workers) as pool:
        segments = list(writer.manifest.segments)
        stale = [i for i, segment in enumerate(segments) if everything or segment.annotators != ANNOTATORS]
        total, done = sum(segments[i].articles for i in stale), 0
        for i in stale:
            parts = list(annotated_tables(writer.stored(segments[i]), pool))
            segments[i] = writer.write(Tables.joined(parts), ANNOTATORS)
            done += segments[i].articles
            progress(done / total, done)
        if stale:
            writer.rebuild(segments)
        return ReannotationReport(sum(segment.articles for segment in segments), done)
