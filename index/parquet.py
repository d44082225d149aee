"""Writing and reading a segment's files."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from .schema import ROW_GROUP, SCHEMAS


def write_table(name: str, table: pa.Table, path: Path) -> None:
    """Write a new file and see it onto the disk."""
    unique = {"text", "title", "key", "url", "alias", "id"}
    repeating = [n if n != "terms" else "terms.list.element" for n in SCHEMAS[name].names if n not in unique]
    with path.open("xb") as file:
        pq.write_table(
            table,
            file,
            row_group_size=ROW_GROUP[name],
            compression="zstd",
            use_dictionary=repeating,
            write_statistics=[n for n in SCHEMAS[name].names if n not in ("text", "title", "terms")],
        )
        file.flush()
        os.fsync(file.fileno())


def read_rows(path: Path, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
    with path.open("rb") as file:
        yield from pq.ParquetFile(file).iter_batches(1024, columns=columns, use_threads=False)
