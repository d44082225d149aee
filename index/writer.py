"""The commit protocol: new Parquet files, then the manifest, then the index."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

import filelock
import pyarrow as pa

from ..core.errors import ArchiveError
from ..core.records import Copy
from ..core.windows import when_free
from .analyzer import fingerprint
from .fulltext import INDEX_VERSION, UNITS, DamagedIndexError, FullText, Unit
from .indexing import catch_up, merge_adopted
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
from .migrations import FORMAT_VERSION
from .notes import copy_notes
from .parquet import require_intact, write_table
from .schema import TABLES
from .segments import JOINED_AT_ONCE, joined, stored_copies, without, worth_joining
from .tables import table_of

REBUILT_BELOW = 2000
REBUILT_FROM = 0.1
"""Deleted documents sway BM25 until they are merged away. So a small archive, or one that loses this share of its
articles, gets a new index."""


class Writer:
    """The one process that may change an archive. Get it from `open_writer`."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self.root = root
        self.manifest = manifest
        self.indexes: dict[Unit, FullText] = {}
        self.built: dict[int, Path] = {}
        """By a new segment's first id, the indexes of it alone that a worker has built."""

    def copies(self) -> Iterator[Copy]:
        return stored_copies(self.root, self.manifest)

    def write_copies(self, copies: Sequence[Copy]) -> tuple[Stored, ...]:
        return (write_table("copies", table_of(copies, TABLES["copies"].schema), self.root),) if copies else ()

    def exchange(
        self, manifest: Manifest, ids: Sequence[int], added: Sequence[Segment], *, rebuild: bool = False
    ) -> None:
        """Commit a manifest, less the articles with some ids and with some new segments."""
        articles = sum(segment.articles for segment in manifest.segments)
        manifest = replace(manifest, segments=(*without(self.root, manifest.segments, ids), *added))
        if rebuild or (ids and (articles < REBUILT_BELOW or len(ids) >= REBUILT_FROM * articles)):
            self.rebuild(manifest)
        else:
            self.commit(manifest)

    def commit(self, manifest: Manifest) -> None:
        """Commit, then update the index. Articles that are new to it must have the highest ids, and so come last."""
        self._commit(manifest)
        self._index(self.manifest)

    def rebuild(self, manifest: Manifest) -> None:
        """Commit under a new index, which holds nothing of what has gone. Readers see the old or the new."""
        manifest = _with_new_index(manifest)
        self.indexes, self.built = {}, {}
        self._index(manifest)
        self._commit(manifest)
        self.remove_unnamed_files()

    def migrate(self) -> None:
        """Store an older archive's manifest in the current format, as any commit does."""
        if self.manifest.format_version != FORMAT_VERSION:
            self._commit(self.manifest)

    def compact(self) -> None:
        """Join indexes, segments and lists of copies. Each is committed alone, so little spare disk is needed."""
        merge_adopted(self.indexes.values(), 1)
        for run in worth_joining(self.manifest.segments):
            at = (segments := self.manifest.segments).index(run[0])
            segments = (*segments[:at], joined(self.root, run), *segments[at + len(run) :])
            self._commit(replace(self.manifest, segments=segments))
            self.remove_unnamed_files()
        if len(self.manifest.copies) >= JOINED_AT_ONCE:
            self._commit(replace(self.manifest, copies=self.write_copies(list(self.copies()))))
        self.remove_unnamed_files()

    def recover(self) -> None:
        """Finish what an interrupted writer left, and replace an index that is damaged or outdated."""
        require_intact(self.root, self.manifest.files)
        self.remove_unnamed_files()
        try:
            self.indexes = {unit: FullText(self.manifest.index_path(self.root) / unit, unit) for unit in UNITS}
            if any(index.is_outdated(self.manifest) for index in self.indexes.values()):
                raise DamagedIndexError
            self._index(self.manifest)
        except DamagedIndexError:
            self.rebuild(self.manifest)

    def remove_unnamed_files(self) -> None:
        for path in set(data_files(self.root)) - self.manifest.paths(self.root):
            when_free(partial(shutil.rmtree, path) if path.is_dir() else path.unlink)

    def _commit(self, manifest: Manifest) -> None:
        last_id = max([manifest.last_id, *(segment.last_id for segment in manifest.segments)])
        generation = self.manifest.generation + 1
        manifest = replace(manifest, generation=generation, last_id=last_id, format_version=FORMAT_VERSION)
        write_manifest(self.root, manifest)
        self.manifest = manifest

    def _index(self, manifest: Manifest) -> None:
        for unit in UNITS:
            if unit not in self.indexes:
                self.indexes[unit] = FullText(manifest.index_path(self.root) / unit, unit, create=True)
        catch_up(self.indexes, self.root, manifest, self.built)


@contextmanager
def open_writer(root: Path, *, create: bool = False, recover: bool = True) -> Iterator[Writer]:
    """Lock and recover the archive. Whatever fails inside, what was committed stays whole."""
    try:
        manifest_to_extend(root)  # refuse someone else's folder before adding anything to it
        if not create:
            read_manifest(root)
        (root / DATA).mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(root / LOCK, blocking=False):
            writer = Writer(root, manifest_to_extend(root))
            copy_notes(root)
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


def manifest_to_extend(root: Path) -> Manifest:
    """The manifest that an ingest starts from: the archive's own, or an empty one of generation 0."""
    if os.path.isfile(root):  # noqa: PTH113 - unlike Path's, it never raises
        raise ArchiveError(f"{root} is a file. Name a folder with --archive.")
    if (root / MANIFEST).exists():
        return read_manifest(root)
    # Without this, recovery would take every stored article for a leftover.
    if any(path.suffix == ".parquet" for path in data_files(root)):
        raise ArchiveError(f"{root} holds articles but has lost its {MANIFEST}. Restore it from a backup.")
    return _with_new_index(Manifest(generation=0, index="", tantivy="", analyzer="", index_version=0))


def _with_new_index(manifest: Manifest) -> Manifest:
    return replace(
        manifest, index=fresh_name(), tantivy=version("tantivy"), analyzer=fingerprint(), index_version=INDEX_VERSION
    )
