"""Writing and reading a segment's files."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ..core.errors import ArchiveError
from .manifest import DATA, Segment, Stored, fresh_name
from .schema import TABLES, ColumnSpec, TableSpec

Piece = tuple[int, int]
"""The first and last id of some neighbouring articles."""
PIECE_BYTES = 32_000_000
"""On disk, and about three times as much in memory."""


class NewFile:
    """A table's file that is written a piece at a time. It is no part of the archive until a manifest names it."""

    def __init__(self, name: str, schema: pa.Schema, root: Path) -> None:
        self._path, self._columns = root / DATA / f"{fresh_name()}.{name}.parquet", tuple(schema.names)
        self._spec = spec = TABLES.get(name) or TableSpec((), None)  # a later release may have added the table
        prose = {column.name for column in spec.columns if column.values == "prose"}
        self._file = self._path.open("xb")
        self._writer = pq.ParquetWriter(
            self._file,
            schema,
            compression="zstd",
            use_dictionary=[_leaf(column) for column in spec.columns if column.values == "repeating"],
            write_statistics=[name for name in self._columns if name not in prose],
        )

    def write(self, table: pa.Table) -> None:
        self._writer.write_table(table, self._spec.row_group)

    def finish(self) -> Stored:
        """See it onto the disk."""
        self._writer.close()
        self._file.flush()
        os.fsync(self._file.fileno())
        return Stored(self._path.name, self._path.stat().st_size, _crc32(self._path), self._columns)

    def close(self) -> None:
        with self._file:
            self._writer.close()


def write_table(name: str, table: pa.Table, root: Path) -> Stored:
    with closing(NewFile(name, table.schema, root)) as file:
        file.write(table)
        return file.finish()


def _leaf(column: ColumnSpec) -> str:
    return f"{column.name}.list.element" if pa.types.is_list(column.type) else column.name


def _crc32(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 24):
            checksum = zlib.crc32(block, checksum)
    return checksum


def is_intact(file: Stored, root: Path, *, thorough: bool) -> bool:
    """Whether a file has its recorded size and, if `thorough`, its checksum."""
    try:
        size = os.stat(f"{root}/{DATA}/{file.name}").st_size  # noqa: PTH116 - every query does this for every file
        return size == file.size and (not thorough or _crc32(file.path(root)) == file.crc32)
    except FileNotFoundError:
        return False


def require_intact(root: Path, files: Iterable[Stored], *, thorough: bool = False) -> None:
    for file in files:
        if not is_intact(file, root, thorough=thorough):
            raise ArchiveError(
                f"{file.path(root)} is damaged or missing. Restore it from a backup, or run `chronoseek verify`."
            )


def read_table(path: Path, columns: Sequence[str] | None = None, piece: Piece | None = None) -> pa.Table:
    with path.open("rb") as file:
        stored = pq.ParquetFile(file)
        if piece is None:
            return stored.read(columns)
        owner = "article_id" if "article_id" in stored.schema_arrow.names else "id"
        at, groups = stored.schema.names.index(owner), range(stored.num_row_groups)
        ranges = {group: stored.metadata.row_group(group).column(at).statistics for group in groups}
        held = [group for group, ids in ranges.items() if ids and ids.min <= piece[1] and ids.max >= piece[0]]
        owners = stored.read_row_groups(held, [owner])[owner].to_numpy()
        start, end = np.searchsorted(owners, [piece[0], piece[1] + 1]).tolist()
        return stored.read_row_groups(held, columns).slice(start, end - start)


def pieces(root: Path, segment: Segment) -> list[Piece | None]:
    """The parts in which to read a segment, so that memory does not grow with it. None is all of it."""
    if segment.size <= PIECE_BYTES:
        return [None]
    ids = read_table(segment.path(root, "articles"), ["id"])["id"].to_numpy()
    return [(int(own[0]), int(own[-1])) for own in np.array_split(ids, segment.size // PIECE_BYTES + 1) if len(own)]


def read_columns(
    root: Path, segment: Segment, table: str, columns: Sequence[str], piece: Piece | None = None
) -> pa.Table:
    """Some registered columns of a segment's table. One that the segment lacks is null."""
    schema, file = TABLES[table].schema, segment.files.get(table)
    held = (
        read_table(file.path(root), [n for n in columns if n in file.columns], piece) if file else schema.empty_table()
    )
    nulls = {name: pa.nulls(len(held), schema.field(name).type) for name in columns if name not in held.column_names}
    return pa.table({name: nulls[name] if name in nulls else held[name] for name in columns})


def read_rows(path: Path, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
    with path.open("rb") as file:
        yield from pq.ParquetFile(file).iter_batches(1024, columns=columns, use_threads=False)
