"""Parquet: one article a row. A record's line is its row number."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from ....files.input_file import InputFile
from ....files.rows import Row
from ...options import ReadOptions
from ..base import ChosenColumns, Problem, Record, Remark
from .columns import records

MAGIC = b"PAR1"
ROWS_AT_ONCE = 256


def recognizes(file: InputFile, options: ReadOptions) -> bool:
    return file.head(len(MAGIC)) == MAGIC


def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark | ChosenColumns]:
    return records(file, _rows(file), options)


def _rows(file: InputFile) -> Iterator[Row]:
    with file.seekable() as stream:
        number = 0
        try:
            table = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            for batch in table.iter_batches(ROWS_AT_ONCE, use_threads=False):
                for cells in zip(*map(_values, batch.columns), strict=True):
                    number += 1
                    yield Row(number, batch.schema.names, cells)
        except pa.ArrowException as error:
            raise OSError(str(error)) from error


def _values(column: pa.Array) -> list[object]:
    values: list[object] = column.cast(_with_times_as_text(column.type)).to_pylist()
    return values


def _with_times_as_text(kind: pa.DataType) -> pa.DataType:
    """The rows with timestamps as text, which keeps each one's own day and is safe for any year."""
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_with_times_as_text(field.type)) for field in kind])
    if pa.types.is_map(kind):
        return pa.map_(_with_times_as_text(kind.key_type), _with_times_as_text(kind.item_type))
    if pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind):
        return pa.large_list(_with_times_as_text(kind.value_type))
    return pa.string() if pa.types.is_temporal(kind) else kind
