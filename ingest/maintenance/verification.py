"""Checking an archive's files, and making again whatever can be derived from its text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.errors import ArchiveError
from ...core.workers import Workers
from ...index.manifest import NOTES, SET_ASIDE, Manifest, Segment, Stored, read_manifest
from ...index.notes import mend_notes, notes_damage
from ...index.parquet import is_intact
from ...index.segments import stored_articles
from ...index.snapshot import ArchiveReplacedError, open_snapshot
from ...index.writer import open_writer
from ..pipeline import Progress, segment_of


@dataclass(frozen=True)
class Verification:
    articles: int
    """How many articles have sound stored text."""
    files: int
    damaged: tuple[str, ...]
    """Files that are missing or do not match their checksum."""
    lost_articles: int
    """How many articles were in damaged files. Only their source files or a backup can bring them back."""
    index_rebuilt: bool
    remarks: list[str]

    @property
    def is_whole(self) -> bool:
        """Whether nothing is left for the user to do."""
        return not self.remarks


def check(root: Path, progress: Progress) -> Verification:
    """Check every file and the index. It changes nothing, so it works on a read-only disk."""
    while True:
        manifest = read_manifest(root)
        damaged = _damaged(root, manifest, progress)
        if not damaged or read_manifest(root) == manifest:  # or else a writer replaced them
            remarks = [f"{file.path(root)} is damaged or missing." for file in damaged]
            return _verification(root, manifest, damaged, False, remarks or _index_faults(root), _notes_fault(root))


def _notes_fault(root: Path) -> str:
    damage = notes_damage(root)
    return damage and f"{damage} Run `chronoseek verify` to mend it."


def _index_faults(root: Path) -> list[str]:
    try:
        with open_snapshot(root) as snapshot:
            return snapshot.index_remarks()
    except ArchiveReplacedError:
        return []  # a writer is at work, and mends the index first
    except ArchiveError as error:
        return [str(error)]


def mend(root: Path, workers: int | None, progress: Progress) -> Verification:
    """Rebuild the index and any damaged annotations. Damaged text and notes are set aside, never deleted."""
    with open_writer(root, recover=False) as writer, Workers(workers) as pool:
        old, notes_fault = writer.manifest, mend_notes(root)
        damaged = _damaged(root, old, progress)
        lost = [file for file in damaged if file.name.endswith((".articles.parquet", ".copies.parquet"))]
        forgotten = [file for file in damaged if file in old.removed]
        for path in (path for file in lost + forgotten if (path := file.path(root)).exists()):
            path.replace(path.with_name(path.name + SET_ASIDE))
        segments = tuple(_mended(root, old, damaged, pool))
        copies, removed = (tuple(file for file in files if file not in damaged) for files in (old.copies, old.removed))
        writer.rebuild(replace(old, segments=segments, copies=copies, removed=removed))
    remarks = [
        f"{file.path(root)} was damaged or missing, and what is left of it is kept with the suffix {SET_ASIDE}. "
        "Ingest your files again, which adds only what was in it, or restore the archive from a backup."
        for file in lost
    ]
    remarks += [
        f"{file.path(root)}, the list of what was removed, was damaged or missing. An ingest will bring those articles "
        "back: remove them again then, or restore the archive from a backup."
        for file in forgotten
    ]
    return _verification(root, old, damaged, True, remarks, notes_fault)


def _damaged(root: Path, manifest: Manifest, progress: Progress) -> list[Stored]:
    files, damaged = manifest.files, []
    for done, file in enumerate(files):
        progress(done / len(files), done)
        damaged += [] if is_intact(file, root, thorough=True) else [file]
    return damaged


def _mended(root: Path, manifest: Manifest, damaged: list[Stored], workers: Workers) -> Iterator[Segment]:
    for segment in manifest.segments:
        if not any(file in damaged for file in segment.files.values()):
            yield segment
        elif segment.files["articles"] not in damaged:
            yield segment_of(root, stored_articles(root, segment), workers)


def _verification(
    root: Path, manifest: Manifest, damaged: list[Stored], rebuilt: bool, remarks: list[str], notes_fault: str
) -> Verification:
    lost = sum(segment.articles for segment in manifest.segments if segment.files["articles"] in damaged)
    sound = sum(segment.articles for segment in manifest.segments) - lost
    files = len(manifest.files) + bool(notes_fault or (root / NOTES).exists())
    names = [file.name for file in damaged] + [NOTES] * bool(notes_fault)
    return Verification(sound, files, tuple(names), lost, rebuilt, remarks + [notes_fault] * bool(notes_fault))
