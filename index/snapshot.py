"""A consistent, read-only view of one archive or of several as one, which an ingest never blocks."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow as pa
from tantivy import Query

from ..core.errors import ArchiveError
from .fulltext import UNITS, DamagedIndexError, FullText, Unit
from .manifest import read_manifest
from .members import Archives, Ids, Member, as_ids, members_of
from .mirrors import commits, lockable, mirrored
from .notes import Note
from .parquet import require_intact
from .scans import id_columns, scan, scan_for
from .schema import TABLES
from .searching import SearchIndex
from .tantivy_files import origins

Parameters = Mapping[str, object]

MOST_SOUGHT_IDS = 2000
"""A join with up to this many ids reads only the row groups that hold them."""


class Snapshot:
    """The stored tables as views in an in-memory DuckDB, and the indexes."""

    def __init__(
        self,
        db: duckdb.DuckDBPyConnection,
        members: Sequence[Member],
        indexes: Mapping[Unit, SearchIndex],
        not_indexed: int,
    ) -> None:
        self.db = db
        self.members = members
        """Given to `open_snapshot`, they give the same articles again, whatever has been added since."""
        self.root = members[0].root
        """The folder whose cache is used."""
        self.segments = [segment for member in members for segment in member.manifest.segments]
        self.state = " ".join(member.manifest.digest for member in members)
        """It changes whenever the articles do."""
        self.not_indexed = not_indexed
        """Articles that are stored but left out, because indexing them has not finished."""
        self.is_level = not not_indexed and all(
            part.searcher.num_docs == sum(getattr(segment, unit) for segment in member.manifest.segments)
            for unit, index in indexes.items()
            for part, member in zip(index.parts, members, strict=True)
        )
        """Whether the indexes hold exactly what the tables do, so that their counts are right."""
        self.notes: Mapping[int, Sequence[Note]] = {}
        """What people have said of each sentence, if that was asked for."""
        self.rejected: Sequence[int] = ()
        """The sentences that people say are no predictions. If there are any, they are the table `rejected` too."""
        self.duplicates = self._find_duplicates()
        """The articles that are left out because an earlier archive has them too, if there are any."""
        self.has_copies = bool(self.duplicates) or any(member.manifest.copies for member in members)
        hidden = self.duplicates["id"].to_numpy() if self.duplicates else ()
        self.indexes = {
            unit: index.restricted(Query.all_query(), but=hidden) if len(hidden) else index
            for unit, index in indexes.items()
        }
        self._revisions: dict[str, str] = {}
        for table in TABLES:
            self.revise(table, "")

    def _find_duplicates(self) -> pa.Table | None:
        if len(self.members) == 1:
            return None
        from .duplicates import duplicates

        self.db.register("duplicates", found := duplicates(self.db, self.members))
        return found if len(found) else None

    def revise(self, table: str, columns: str) -> None:
        """From now on, read some columns of a table as expressions, given as `expression AS column, ...`."""
        self._revisions[table] = f"REPLACE ({columns})" if columns else ""
        if table == "copies" and self.duplicates:
            from .duplicates import with_duplicates_as_copies

            stored = with_duplicates_as_copies(self.members)
        else:
            stored = scan(self.members, table)
        self.db.execute(f"CREATE OR REPLACE TEMP VIEW {table} AS {self._as_read(table, stored)}")

    def only(self, table: str, key: str, ids: Collection[int] | Ids) -> str:
        """SQL for the rows of any relation whose `key` is one of `ids`. It holds until the next call for that relation.

        From a stored table, only the files and row groups that hold them are read.
        """
        wanted = as_ids(ids)
        self.db.register(relation := f"wanted_{table}", pa.table({"id": wanted}))
        if table not in TABLES:
            return f"(FROM {table} WHERE {key} IN (FROM {relation}))"
        return f"({self._as_read(table, scan_for(self.members, table, key, wanted, relation))})"

    def _as_read(self, table: str, stored: str) -> str:
        owner = next((name for name, shift in id_columns(table).items() if not shift), None)
        distinct = f"WHERE {owner} NOT IN (SELECT id FROM duplicates)" if self.duplicates and owner else ""
        revision = self._revisions[table]
        return f"SELECT * {revision} FROM ({stored}) {distinct}" if revision or distinct else stored

    def lacking(self, *needed: str) -> list[str]:
        """A remark if some articles were stored without a table or column that a query needs; otherwise empty.

        Name a table as `times` and a column as `sentences.speaker`.
        """
        segments = [segment for segment in self.segments if any(map(segment.lacks, needed))]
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
        is_outdated = any(
            part.is_outdated(member.manifest)
            for index in self.indexes.values()
            for part, member in zip(index.parts, self.members, strict=True)
        )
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
def open_snapshot(archives: Archives, *, searchable: bool = True, private: bool = False) -> Iterator[Snapshot]:
    """Open archives to read. With `searchable`, the tables are cut back to what the indexes hold, so the two agree.

    A `private` one has a database of its own, whose settings may be changed.
    """
    members = members_of(archives)
    with ExitStack() as stack:
        stack.enter_context(_failures_explained(members))
        opened = [_open(member, stack, searchable) for member in members]
        indexes = {unit: _as_one([own[unit] for _, own in opened], members, stack) for unit in UNITS if searchable}
        held = [member for member, _ in opened]
        database = _Database() if private else _shared_database(os.getpid())
        db = stack.enter_context(database.connection if private else database.connection.cursor())
        db.execute(f"SET enable_progress_bar = false; SET dynamic_or_filter_threshold = {MOST_SOUGHT_IDS}")
        yield Snapshot(db, held, indexes, _articles(members) - _articles(held))


def _articles(members: Sequence[Member]) -> int:
    return sum(segment.articles for member in members for segment in member.manifest.segments)


def _open(member: Member, stack: ExitStack, searchable: bool) -> tuple[Member, dict[Unit, FullText]]:
    """The archive without the segments that an index lacks, and its indexes."""
    root, manifest = member.root, member.manifest
    with _failures_explained([member]):
        require_intact(root, manifest.files)
        folders = {
            unit: stack.enter_context(lockable(manifest.index_path(root) / unit)) for unit in UNITS if searchable
        }
        indexes = {unit: FullText(folder, unit, version=manifest.index_version) for unit, folder in folders.items()}
        held = min((index.segments_held(manifest.segments) for index in indexes.values()), default=None)
    if held is not None and held < len(manifest.segments):
        if read_manifest(root) != manifest:
            raise _replaced(root)  # they may have been removed instead
        manifest = replace(manifest, segments=manifest.segments[:held])
    return Member(root.absolute(), manifest), indexes


def _as_one(parts: Sequence[FullText], members: Sequence[Member], stack: ExitStack) -> SearchIndex:
    if len({(part.fields, part.version) for part in parts}) > 1:
        pairs = zip(parts, members, strict=True)
        older = next(member.root for part, member in pairs if part.is_outdated(member.manifest))
        raise ArchiveError(
            f"The index of {older} was made by another version of Chronoseek, so it cannot be searched with the "
            f"others. Run `chronoseek verify --archive {older}`."
        )
    return SearchIndex(parts, cache(partial(_joined, parts, stack)))


def _joined(parts: Sequence[FullText], stack: ExitStack) -> tuple[FullText, Sequence[int]]:
    folders = [part.folder for part in parts]
    while True:
        before, folder = commits(folders), stack.enter_context(mirrored(folders))
        try:
            return FullText(folder, parts[0].unit), origins(folder)
        except DamagedIndexError:
            if commits(folders) == before:  # or else a writer merged away some files meanwhile
                raise


def _replaced(root: Path) -> ArchiveReplacedError:
    return ArchiveReplacedError(f"{root} changed while it was being read. Ask again.")


@contextmanager
def _failures_explained(members: Sequence[Member]) -> Iterator[None]:
    try:
        yield
    except ArchiveReplacedError:
        raise
    except (ArchiveError, DamagedIndexError, duckdb.Error, FileNotFoundError) as error:
        for root, manifest in ((member.root, member.manifest) for member in members):
            if not manifest.paths(root) <= read_manifest(root).paths(root):
                raise _replaced(root) from error
            if isinstance(error, duckdb.Error):
                require_intact(root, manifest.files, thorough=True)
        named = " or ".join(str(member.root) for member in members)
        if isinstance(error, DamagedIndexError):
            advice = f"`chronoseek verify --archive {named if len(members) == 1 else 'DIR'}`"
            raise ArchiveError(
                f"The index of {named} cannot be used ({error}). Rebuild it from the stored text with {advice}."
            ) from error
        if isinstance(error, duckdb.IOException | duckdb.OutOfMemoryException):
            raise ArchiveError(f"Cannot read {named}: {error}") from error
        raise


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
