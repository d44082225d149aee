"""The commit protocol: new Parquet files, then the manifest, then the index."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import filelock
import pyarrow as pa

from ..core.errors import ArchiveError
from ..core.records import Copy
from .analyzer import fingerprint
from .fulltext import UNITS, DamagedIndexError, FullText, Unit
from .indexing import catch_up
from .manifest import (
    DATA,
    LOCK,
    MANIFEST,
    Manifest,
    Segment,
    Stored,
    data_files,
    fresh_name,
    read_manifest,
    write_manifest,
)
from .parquet import read_rows, require_intact, write_table
from .schema import COPIES
from .segments import JOINED_AT_ONCE, compacted
from .tables import table_of


class Writer:
    """The one process that may change an archive. Get it from `open_writer`."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self.root = root
        self.manifest = manifest
        self.indexes: dict[Unit, FullText] = {}

    def copies(self) -> Iterator[Copy]:
        for file in self.manifest.copies:
            yield from (Copy(**row) for rows in read_rows(file.path(self.root)) for row in rows.to_pylist())

    def write_copies(self, copies: Sequence[Copy]) -> tuple[Stored, ...]:
        return (write_table("copies", table_of(copies, COPIES), self.root),) if copies else ()

    def append(self, segments: Sequence[Segment], copies: Sequence[Copy], ingest: int) -> None:
        now = self.manifest
        grown = replace(now, segments=(*now.segments, *segments), copies=now.copies + self.write_copies(copies))
        self.commit(replace(grown, last_ingest=ingest))

    def commit(self, manifest: Manifest) -> None:
        """Articles that are new to the index must have higher ids than any before, and so come last."""
        self._commit(manifest)
        self._index(self.manifest)

    def rebuild(self, manifest: Manifest) -> None:
        """Commit under a new index, which holds nothing of what has gone. Readers see the old or the new."""
        manifest = replace(manifest, index=fresh_name(), tantivy=version("tantivy"), analyzer=fingerprint())
        self.indexes = {}
        self._index(manifest)
        self._commit(manifest)
        self.remove_unnamed_files()

    def compact(self) -> None:
        manifest = replace(self.manifest, segments=tuple(compacted(self.root, self.manifest.segments)))
        if len(manifest.copies) >= JOINED_AT_ONCE:
            manifest = replace(manifest, copies=self.write_copies(list(self.copies())))
        if manifest != self.manifest:
            self._commit(manifest)
        self.remove_unnamed_files()

    def recover(self) -> None:
        """Finish what an interrupted writer left, and replace an index that cannot be used."""
        require_intact(self.root, self.manifest.files)
        self.remove_unnamed_files()
        try:
            if self.manifest.analyzer != fingerprint():
                raise DamagedIndexError
            self.indexes = {unit: FullText(self.manifest.index_path(self.root), unit) for unit in UNITS}
            self._index(self.manifest)
        except DamagedIndexError:
            self.rebuild(self.manifest)

    def remove_unnamed_files(self) -> None:
        for path in set(data_files(self.root)) - self.manifest.paths(self.root):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()

    def _commit(self, manifest: Manifest) -> None:
        last_id = max([manifest.last_id, *(segment.last_id for segment in manifest.segments)])
        manifest = replace(manifest, generation=self.manifest.generation + 1, last_id=last_id)
        write_manifest(self.root, manifest)
        self.manifest = manifest

    def _index(self, manifest: Manifest) -> None:
        for unit in UNITS:
            if unit not in self.indexes:
                self.indexes[unit] = FullText(manifest.index_path(self.root), unit, create=True)
        try:
            catch_up(self.indexes, self.root, manifest)
        except ValueError as error:  # how Tantivy reports a failure to write
            raise OSError(f"its index cannot be written, perhaps because the disk is full ({error})") from error


@contextmanager
def open_writer(root: Path, *, create: bool = False, recover: bool = True) -> Iterator[Writer]:
    """Lock and recover the archive. Whatever fails inside, what was committed stays whole."""
    if os.path.isfile(root):  # noqa: PTH113 - unlike Path's, it never raises
        raise ArchiveError(f"{root} is a file. Name a folder with --archive.")
    try:
        if not create or (root / MANIFEST).exists():
            read_manifest(root)  # refuse someone else's folder before adding anything to it
        (root / DATA).mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(root / LOCK, blocking=False):
            writer = Writer(root, read_manifest(root) if (root / MANIFEST).exists() else _first_manifest(root))
            if recover:
                writer.recover()
            yield writer
    except filelock.Timeout:
        raise ArchiveError(f"Another command is writing to {root}. Run this one when it has finished.") from None
    except (OSError, pa.ArrowInvalid, DamagedIndexError) as error:
        raise ArchiveError(
            f"Cannot update {root}: {error}\nWhat was committed is safe. Mend the cause and run the command again. "
            "If a file is damaged, `chronoseek verify` mends it."
        ) from error


def _first_manifest(root: Path) -> Manifest:
    # Without this, recovery would take every stored article for a leftover.
    if any(path.suffix == ".parquet" for path in data_files(root)):
        raise ArchiveError(f"{root} holds articles but has lost its {MANIFEST}. Restore it from a backup.")
    return Manifest(generation=0, index=fresh_name(), tantivy=version("tantivy"), analyzer=fingerprint())
