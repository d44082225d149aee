"""The commit protocol: new Parquet files, then the manifest, then the index."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import filelock
import pyarrow as pa

from ..errors import ArchiveError
from .analyzer import fingerprint
from .fulltext import UNITS, FullText
from .manifest import (
    DATA,
    LOCK,
    MANIFEST,
    Manifest,
    Segment,
    data_files,
    fresh_name,
    read_manifest,
    write_manifest,
)
from .parquet import read_rows, write_table
from .tables import Numbered, Tables, stored_article


class Writer:
    """The one process that may change an archive. Get it from `open_writer`."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self.root = root
        self.manifest = manifest

    def keys(self) -> set[str]:
        paths = (segment.path(self.root, "articles") for segment in self.manifest.segments)
        return {key for path in paths for rows in read_rows(path, ["key"]) for key in rows["key"].to_pylist()}

    def stored(self, segment: Segment) -> Iterator[Numbered]:
        for rows in read_rows(segment.path(self.root, "articles")):
            yield from map(stored_article, rows.to_pylist())

    def write(self, tables: Tables, annotators: str) -> Segment:
        """Put a segment's files on disk. They are no part of the archive until committed."""
        ids = tables.articles["id"]
        sizes = (tables.articles.num_rows, tables.sentences.num_rows)
        segment = Segment(fresh_name(), ids[0].as_py(), ids[-1].as_py(), *sizes, annotators)
        for name, table in tables._asdict().items():
            write_table(name, table, segment.path(self.root, name))
        return segment

    def append(self, segment: Segment) -> None:
        self._commit(replace(self.manifest, segments=(*self.manifest.segments, segment)))
        self._index(self.manifest)

    def rebuild(self, segments: Iterable[Segment]) -> None:
        """Make `segments` the whole archive, under a new index. Readers see the old or the new."""
        manifest = replace(_empty_manifest(), segments=tuple(segments))
        self._index(manifest)
        self._commit(manifest)
        self._remove_unnamed_files()

    def recover(self) -> None:
        """Finish what an interrupted writer left, and replace an index that cannot be used."""
        self._remove_unnamed_files()
        if self._index_is_usable():
            self._index(self.manifest)
        else:
            self.rebuild(self.manifest.segments)

    def _index_is_usable(self) -> bool:
        try:
            for unit in UNITS:
                FullText(self.manifest.index_path(self.root), unit)
        except ValueError:
            return False
        return self.manifest.analyzer == fingerprint()

    def _commit(self, manifest: Manifest) -> None:
        manifest = replace(manifest, generation=self.manifest.generation + 1)
        write_manifest(self.root, manifest)
        self.manifest = manifest

    def _index(self, manifest: Manifest) -> None:
        try:
            for unit in UNITS:
                FullText(manifest.index_path(self.root), unit, create=True).catch_up(self.root, manifest)
        except ValueError as error:  # how Tantivy reports a failure to write
            raise OSError(str(error)) from error

    def _remove_unnamed_files(self) -> None:
        for path in set(data_files(self.root)) - self.manifest.paths(self.root):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _empty_manifest() -> Manifest:
    return Manifest(generation=0, index=fresh_name(), tantivy=version("tantivy"), analyzer=fingerprint())


@contextmanager
def open_writer(root: Path, *, create: bool) -> Iterator[Writer]:
    """Lock and recover the archive. Whatever fails inside, what was committed stays whole."""
    try:
        if not create or (root / MANIFEST).exists():
            read_manifest(root)  # refuse someone else's folder before adding anything to it
        (root / DATA).mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(root / LOCK, blocking=False):
            writer = Writer(root, read_manifest(root) if (root / MANIFEST).exists() else _first_manifest(root))
            writer.recover()
            yield writer
    except filelock.Timeout:
        raise ArchiveError(f"Another command is writing to {root}. Run this one when it has finished.") from None
    except (OSError, pa.ArrowInvalid) as error:
        raise ArchiveError(
            f"Cannot update {root}: {error}\nWhat was committed is safe. Mend the cause and run the command again."
        ) from error


def _first_manifest(root: Path) -> Manifest:
    # Without this, recovery would take every stored article for a leftover.
    if any(path.suffix == ".parquet" for path in data_files(root)):
        raise ArchiveError(f"{root} holds articles but has lost its {MANIFEST}. Restore it from a backup.")
    return _empty_manifest()
