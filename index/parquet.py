"""Writing and reading a segment's files."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ..core.errors import ArchiveError
from .manifest import DATA, Stored, fresh_name
from .schema import ROW_GROUP, SCHEMAS


def write_table(name: str, table: pa.Table, root: Path) -> Stored:
    """Write a new file and see it onto the disk. It is no part of the archive until a manifest names it."""
    path = root / DATA / f"{fresh_name()}.{name}.parquet"
    unique = {"text", "title", "key", "fingerprint", "url", "alias", "id", "template", "particulars"}
    repeating = [n if n != "terms" else "terms.list.element" for n in SCHEMAS[name].names if n not in unique]
    with path.open("xb") as file:
        pq.write_table(
            table,
            file,
            row_group_size=ROW_GROUP[name],
            compression="zstd",
            use_dictionary=repeating,
            write_statistics=[n for n in SCHEMAS[name].names if n not in ("text", "title", "terms", "particulars")],
        )
        file.flush()
        os.fsync(file.fileno())
    return Stored(path.name, path.stat().st_size, _crc32(path))


def _crc32(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def is_intact(file: Stored, root: Path, *, thorough: bool) -> bool:
    """By its size, or thoroughly by its checksum."""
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


def read_rows(path: Path, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
    with path.open("rb") as file:
        yield from pq.ParquetFile(file).iter_batches(1024, columns=columns, use_threads=False)
