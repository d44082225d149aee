"""A consistent, read-only view of an archive, which an ingest never blocks."""

import glob
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa

from ..errors import ArchiveError
from .analyzer import fingerprint
from .fulltext import UNITS, FullText, Unit
from .manifest import Manifest, Segment, read_manifest
from .schema import SCHEMAS

Parameters = Mapping[str, object]


class Snapshot:
    """The views `articles`, `sentences` and `times` in an in-memory DuckDB, and the indexes."""

    def __init__(
        self,
        db: duckdb.DuckDBPyConnection,
        manifest: Manifest,
        indexes: Mapping[Unit, FullText],
        not_indexed: int,
    ) -> None:
        self.db = db
        self.manifest = manifest
        self.indexes = indexes
        self.not_indexed = not_indexed
        """Articles that are stored but left out, because indexing them has not finished."""

    def table(self, sql: str, parameters: Parameters | None = None) -> pa.Table:
        return self.db.sql(sql, params=parameters).to_arrow_table()

    def rows(self, sql: str, parameters: Parameters | None = None) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self.table(sql, parameters).to_pylist()
        return rows

    def value(self, sql: str, parameters: Parameters | None = None) -> Any:
        return self.db.execute(sql, parameters).fetchall()[0][0]

    def define(self, name: str, sql: str, parameters: Parameters | None = None) -> None:
        """Keep a query's result as a temporary table."""
        self.db.execute(f"CREATE OR REPLACE TEMP TABLE {name} AS {sql}", parameters)


@contextmanager
def open_snapshot(root: Path, *, searchable: bool = True, manifest: Manifest | None = None) -> Iterator[Snapshot]:
    """With `searchable`, the tables are cut back to what the indexes hold, so the two agree.

    Another snapshot's `manifest` gives its articles again, whatever has been added since.
    """
    manifest = manifest or read_manifest(root)
    indexes = _open_indexes(root, manifest) if searchable else {}
    held = min((index.segments_held(manifest.segments) for index in indexes.values()), default=None)
    segments = manifest.segments[:held]
    not_indexed = sum(segment.articles for segment in manifest.segments[len(segments) :])
    with TemporaryDirectory(prefix="chronoseek-") as scratch, _connect(scratch) as db:
        try:
            _define_views(db, root.resolve(), segments)
            yield Snapshot(db, manifest, indexes, not_indexed)
        except (duckdb.IOException, duckdb.InvalidInputException) as error:
            if read_manifest(root).index != manifest.index:
                raise ArchiveReplacedError(f"{root} was rebuilt while it was being read. Ask again.") from error
            raise ArchiveError(f"{root} is damaged: {error}\nRestore that file from a backup.") from error


class ArchiveReplacedError(ArchiveError):
    """A rebuild removed the files that a reader was using. A new snapshot will work."""


def _open_indexes(root: Path, manifest: Manifest) -> dict[Unit, FullText]:
    rebuild = f"Rebuild it from the stored text with `chronoseek reannotate --archive {root}`."
    if manifest.analyzer != fingerprint():
        raise ArchiveError(f"The index of {root} was made with another stemmer and would miss words. {rebuild}")
    try:
        return {unit: FullText(manifest.index_path(root), unit) for unit in UNITS}
    except ValueError as error:
        if read_manifest(root).index != manifest.index:
            raise ArchiveReplacedError(f"{root} was rebuilt while it was being opened. Ask again.") from error
        raise ArchiveError(f"The index of {root} cannot be opened ({error}). {rebuild}") from error


def _connect(scratch: str) -> duckdb.DuckDBPyConnection:
    # Extensions would be downloaded, and replacement scans would show Python's variables to SQL.
    switched_off = ("autoinstall_known_extensions", "autoload_known_extensions", "python_enable_replacements")
    db = duckdb.connect(config={**dict.fromkeys(switched_off, False), "temp_directory": scratch})
    db.execute("SET enable_progress_bar = false; SET parquet_metadata_cache = true")
    return db


def _define_views(db: duckdb.DuckDBPyConnection, root: Path, segments: Sequence[Segment]) -> None:
    for name, schema in SCHEMAS.items():
        if segments:
            globs = [glob.escape(str(segment.path(root, name))) for segment in segments]
            db.read_parquet(globs, hive_partitioning=False).create_view(name)
        else:
            db.register(name, schema.empty_table())
