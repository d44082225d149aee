"""A consistent, read-only view of an archive, which an ingest never blocks."""

import glob
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa

from ..core.errors import ArchiveError
from .analyzer import fingerprint
from .fulltext import UNITS, DamagedIndexError, FullText, Unit
from .manifest import TABLES, Manifest, Segment, read_manifest
from .notes import Note
from .parquet import require_intact
from .schema import SCHEMAS

Parameters = Mapping[str, object]

MOST_SOUGHT_IDS = 2000
"""A join with up to this many ids reads only the row groups that hold them."""


class Snapshot:
    """The stored tables as views in an in-memory DuckDB, and the indexes."""

    def __init__(
        self,
        db: duckdb.DuckDBPyConnection,
        root: Path,
        manifest: Manifest,
        indexes: Mapping[Unit, FullText],
        not_indexed: int,
    ) -> None:
        self.db = db
        self.root = root
        self.manifest = manifest
        self.indexes = indexes
        self.not_indexed = not_indexed
        """Articles that are stored but left out, because indexing them has not finished."""
        self.notes: Mapping[int, Sequence[Note]] = {}
        """What people have said of each sentence, if that was asked for."""
        self.rejected: Sequence[int] = ()
        """The sentences that people say are no predictions. If there are any, they are the table `rejected` too."""

    def table(self, sql: str, parameters: Parameters | None = None) -> pa.Table:
        return self.db.sql(sql, params=parameters).to_arrow_table()

    def batches(self, sql: str, rows: int) -> pa.RecordBatchReader:
        """A result too large to hold. Finish it before the next query."""
        return self.db.sql(sql).to_arrow_reader(rows)

    def rows(self, sql: str, parameters: Parameters | None = None) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self.table(sql, parameters).to_pylist()
        return rows

    def value(self, sql: str, parameters: Parameters | None = None) -> Any:
        return self.db.execute(sql, parameters).fetchall()[0][0]

    def define(self, name: str, sql: str, parameters: Parameters | None = None) -> None:
        """Keep a query's result as a temporary table."""
        self.db.execute(f"CREATE OR REPLACE TEMP TABLE {name} AS {sql}", parameters)


class ArchiveReplacedError(ArchiveError):
    """A writer removed files that a reader was using. A new snapshot will work."""


@contextmanager
def open_snapshot(
    root: Path, *, searchable: bool = True, manifest: Manifest | None = None, private: bool = False
) -> Iterator[Snapshot]:
    """With `searchable`, the tables are cut back to what the indexes hold, so the two agree.

    Another snapshot's `manifest` gives its articles again, whatever has been added since. A `private` one has a
    database of its own, whose settings may be changed.
    """
    manifest = manifest or read_manifest(root)
    with ExitStack() as stack:
        stack.enter_context(_failures_explained(root, manifest))
        require_intact(root, manifest.files)
        indexes = _open_indexes(root, manifest, stack) if searchable else {}
        held = min((index.segments_held(manifest.segments) for index in indexes.values()), default=None)
        segments = manifest.segments[:held]
        not_indexed = sum(segment.articles for segment in manifest.segments[len(segments) :])
        if not_indexed and read_manifest(root) != manifest:
            raise _replaced(root)  # they may have been removed instead
        database = _Database() if private else _shared_database(os.getpid())
        db = stack.enter_context(database.connection if private else database.connection.cursor())
        _define_views(db, root.resolve(), segments, manifest)
        yield Snapshot(db, root, manifest, indexes, not_indexed)


def _replaced(root: Path) -> ArchiveReplacedError:
    return ArchiveReplacedError(f"{root} changed while it was being read. Ask again.")


@contextmanager
def _failures_explained(root: Path, manifest: Manifest) -> Iterator[None]:
    try:
        yield
    except ArchiveReplacedError:
        raise
    except (ArchiveError, DamagedIndexError, duckdb.Error, FileNotFoundError) as error:
        if not manifest.paths(root) <= read_manifest(root).paths(root):
            raise _replaced(root) from error
        if isinstance(error, DamagedIndexError):
            raise ArchiveError(f"The index of {root} cannot be used ({error}). {_rebuild(root)}") from error
        if isinstance(error, duckdb.Error):
            require_intact(root, manifest.files, thorough=True)
        if isinstance(error, duckdb.IOException | duckdb.OutOfMemoryException):
            raise ArchiveError(f"Cannot read {root}: {error}") from error
        raise


def _rebuild(root: Path) -> str:
    return f"Rebuild it from the stored text with `chronoseek verify --archive {root}`."


def _open_indexes(root: Path, manifest: Manifest, stack: ExitStack) -> dict[Unit, FullText]:
    if manifest.analyzer != fingerprint():
        raise DamagedIndexError("it was made with another stemmer and would miss words")
    folder = manifest.index_path(root)
    if not all(os.access(path, os.W_OK) for path in folder.glob("*/.tantivy-meta.lock")) or not os.access(
        folder, os.W_OK
    ):
        folder = _linked(folder, Path(stack.enter_context(TemporaryDirectory(prefix="chronoseek-"))))
    return {unit: FullText(folder, unit) for unit in UNITS}


def _linked(folder: Path, scratch: Path) -> Path:
    """Even to read, Tantivy makes a lock file, so a read-only index is opened through a folder of links."""
    for path in folder.resolve().glob("*/*"):
        if path.suffix != ".lock":
            (scratch / path.parent.name).mkdir(exist_ok=True)
            (scratch / path.parent.name / path.name).symlink_to(path)
    return scratch


class _Database:
    def __init__(self) -> None:
        self._scratch = TemporaryDirectory(prefix="chronoseek-", ignore_cleanup_errors=True)
        # Extensions would be downloaded, replacement scans would show Python's variables to SQL, and the file cache
        # would grow with the archive.
        switched_off = (
            *("autoinstall_known_extensions", "autoload_known_extensions"),
            *("python_enable_replacements", "enable_external_file_cache"),
        )
        settings = {**dict.fromkeys(switched_off, False), "temp_directory": self._scratch.name}
        self.connection = duckdb.connect(config=settings)  # type: ignore[arg-type]
        self.connection.execute("SET GLOBAL parquet_metadata_cache = true")


@cache
def _shared_database(process: int) -> _Database:
    """One for each process, so that a Parquet file's footer is parsed once. Each snapshot's views are its own."""
    return _Database()


def _define_views(db: duckdb.DuckDBPyConnection, root: Path, segments: Sequence[Segment], manifest: Manifest) -> None:
    db.execute(f"SET enable_progress_bar = false; SET dynamic_or_filter_threshold = {MOST_SOUGHT_IDS}")
    files = {name: [segment.files[name] for segment in segments] for name in TABLES} | {"copies": [*manifest.copies]}
    for name, stored in files.items():
        if stored:
            globs = ", ".join("'" + glob.escape(str(file.path(root))).replace("'", "''") + "'" for file in stored)
            db.execute(f"CREATE TEMP VIEW stored_{name} AS FROM read_parquet([{globs}], hive_partitioning = false)")
        else:
            db.register(f"stored_{name}", SCHEMAS[name].empty_table())
        db.execute(f"CREATE TEMP VIEW {name} AS FROM stored_{name}")
