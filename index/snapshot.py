"""A consistent, read-only view of an archive, which an ingest never blocks."""

import glob
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa

from ..core.errors import ArchiveError
from .fulltext import UNITS, DamagedIndexError, FullText, Unit
from .manifest import Manifest, Segment, Stored, read_manifest
from .notes import Note
from .parquet import require_intact
from .readonly_index import lockable
from .schema import TABLES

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

    def lacking(self, *needed: str) -> list[str]:
        """A remark if some articles were stored without a table or column that a query needs; otherwise empty.

        Name a table as `times` and a column as `sentences.speaker`.
        """
        segments = [segment for segment in self.manifest.segments if any(map(segment.lacks, needed))]
        if not segments:
            return []
        names = " and ".join(f"`{name}`" for name in needed if any(segment.lacks(name) for segment in segments))
        return [
            f"{sum(segment.articles for segment in segments):,} articles were stored without {names}, so this answer "
            "may be incomplete. Run `chronoseek reannotate`."
        ]

    def index_remarks(self) -> list[str]:
        """Why a search of this snapshot may miss articles; empty if its indexes are complete and current."""
        behind = (
            f"{self.not_indexed:,} stored articles are not searchable yet. "
            "An ingest is running, or was interrupted and needs running again. `chronoseek verify` indexes them too."
        )
        outdated = "The index was made by another version of Chronoseek and may miss words. Run `chronoseek verify`."
        is_outdated = any(index.is_outdated(self.manifest) for index in self.indexes.values())
        return [behind] * bool(self.not_indexed) + [outdated] * is_outdated

    def table(self, sql: str, parameters: Parameters | None = None) -> pa.Table:
        return self.db.sql(sql, params=parameters).to_arrow_table()

    def batches(self, sql: str, rows: int) -> pa.RecordBatchReader:
        """Stream a result that is too large to hold. Finish it before the next query."""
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
    """Open an archive to read. With `searchable`, the tables are cut back to what the indexes hold, so the two agree.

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
            advice = f"Rebuild it from the stored text with `chronoseek verify --archive {root}`."
            raise ArchiveError(f"The index of {root} cannot be used ({error}). {advice}") from error
        if isinstance(error, duckdb.Error):
            require_intact(root, manifest.files, thorough=True)
        if isinstance(error, duckdb.IOException | duckdb.OutOfMemoryException):
            raise ArchiveError(f"Cannot read {root}: {error}") from error
        raise


def _open_indexes(root: Path, manifest: Manifest, stack: ExitStack) -> dict[Unit, FullText]:
    folder = stack.enter_context(lockable(manifest.index_path(root)))
    return {unit: FullText(folder, unit, version=manifest.index_version) for unit in UNITS}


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
    """One database for each process, so that a Parquet footer is parsed once. Each snapshot has its own views."""
    return _Database()


def _define_views(db: duckdb.DuckDBPyConnection, root: Path, segments: Sequence[Segment], manifest: Manifest) -> None:
    db.execute(f"SET enable_progress_bar = false; SET dynamic_or_filter_threshold = {MOST_SOUGHT_IDS}")
    for name, table in TABLES.items():
        files = (
            [segment.files[name] for segment in segments if name in segment.files] if table.rows else manifest.copies
        )
        if files:
            scans = (_scan(db, root, table.schema, list(alike)) for _, alike in groupby(files, lambda f: f.columns))
            db.execute(f"CREATE TEMP VIEW stored_{name} AS {' UNION ALL '.join(scans)}")
        else:
            db.register(f"stored_{name}", table.schema.empty_table())
        db.execute(f"CREATE TEMP VIEW {name} AS FROM stored_{name}")


def _scan(db: duckdb.DuckDBPyConnection, root: Path, schema: pa.Schema, files: Sequence[Stored]) -> str:
    """A SELECT of the registered columns from files that all hold the same ones. Those that they lack are null."""
    globs = ", ".join("'" + glob.escape(str(file.path(root))).replace("'", "''") + "'" for file in files)
    columns = {name: f'"{name}"' for name in schema.names}
    if missing := [field for field in schema if field.name not in files[0].columns]:
        types = zip(missing, db.from_arrow(pa.schema(missing).empty_table()).types, strict=True)
        columns |= {field.name: f'NULL::{kind} AS "{field.name}"' for field, kind in types}
    return f"SELECT {', '.join(columns.values())} FROM read_parquet([{globs}], hive_partitioning = false)"
