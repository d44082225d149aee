"""Writing and reading a segment's files."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ..core.errors import ArchiveError
from .manifest import DATA, Segment, Stored, fresh_name
from .schema import TABLES, ColumnSpec, TableSpec


def write_table(name: str, table: pa.Table, root: Path) -> Stored:
    """Write a new file and see it onto the disk. It is no part of the archive until a manifest names it."""
    path = root / DATA / f"{fresh_name()}.{name}.parquet"
    spec = TABLES.get(name) or TableSpec((), None)  # a later release may have added the table
    prose = {column.name for column in spec.columns if column.values == "prose"}
    with path.open("xb") as file:
        pq.write_table(
            table,
            file,
            row_group_size=spec.row_group,
            compression="zstd",
            use_dictionary=[_leaf(column) for column in spec.columns if column.values == "repeating"],
            write_statistics=[name for name in table.column_names if name not in prose],
        )
        file.flush()
        os.fsync(file.fileno())
    return Stored(path.name, path.stat().st_size, _crc32(path), tuple(table.column_names))


def _leaf(column: ColumnSpec) -> str:
    return f"{column.name}.list.element" if pa.types.is_list(column.type) else column.name


def _crc32(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def is_intact(file: Stored, root: Path, *, thorough: bool) -> bool:
    """Whether a file has its recorded size and, if `thorough`, its checksum."""
    path = file.path(root)
    try:
        return path.stat().st_size == file.size and (not thorough or _crc32(path) == file.crc32)
    except FileNotFoundError:
        return False


def require_intact(root: Path, files: Iterable[Stored], *, thorough: bool = False) -> None:
    for file in files:
        if not is_intact(file, root, thorough=thorough):
            raise ArchiveError(
                f"{file.path(root)} is damaged or missing. Restore it from a backup, or run `chronoseek verify`."
            )


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    with path.open("rb") as file:
        return pq.ParquetFile(file).read(columns)


def read_columns(root: Path, segment: Segment, table: str, columns: Sequence[str]) -> pa.Table:
    """Some registered columns of a segment's table. One that the segment lacks is null."""
    schema, file = TABLES[table].schema, segment.files.get(table)
    held = read_table(file.path(root), [n for n in columns if n in file.columns]) if file else schema.empty_table()
    nulls = {name: pa.nulls(len(held), schema.field(name).type) for name in columns if name not in held.column_names}
    return pa.table({name: nulls[name] if name in nulls else held[name] for name in columns})


def read_rows(path: Path, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
    with path.open("rb") as file:
        yield from pq.ParquetFile(file).iter_batches(1024, columns=columns, use_threads=False)
