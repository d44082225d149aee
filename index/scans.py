"""SQL that reads a registered table from the Parquet files of some archives."""

import glob
import os
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import numpy as np
import pyarrow as pa

from .manifest import DATA, Segment, Stored
from .members import ARCHIVE_BITS, Ids, Member, own_ids
from .schema import SENTENCE_BITS, TABLES


def id_columns(table: str) -> dict[str, int]:
    """The table's columns that hold ids, each with the bits by which it shifts an article's id."""
    shifts = {"id": SENTENCE_BITS * (table != "articles"), "article_id": 0, "sentence_id": SENTENCE_BITS}
    return {name: shift for name, shift in shifts.items() if name in TABLES[table].names}


def scan(members: Sequence[Member], table: str) -> str:
    """All its rows."""
    selects: list[str] = []
    for position, member in enumerate(members):
        selects += _selects(member, position, table, _files(member, table, member.manifest.segments))
    return " UNION ALL ".join(selects) or _no_rows(table)


def scan_for(members: Sequence[Member], table: str, key: str, ids: Ids, relation: str) -> str:
    """The rows whose `key` is among the ordered `ids`, which `relation` holds too. No other segment is opened."""
    selects, shift = list[str](), id_columns(table)[key]
    for position, member in enumerate(members):
        segments, articles = member.manifest.segments, own_ids(ids, position, shift) >> shift
        starts, ends = np.searchsorted(
            articles, [[own.first_id for own in segments], [own.last_id + 1 for own in segments]]
        )
        files = _files(member, table, [segments[at] for at in np.flatnonzero(starts < ends)])
        wanted = f"SELECT id - {position << ARCHIVE_BITS + shift} FROM {relation}" if position else f"FROM {relation}"
        selects += (f"{select} WHERE f.{key} IN ({wanted})" for select in _selects(member, position, table, files))
    return " UNION ALL ".join(selects) or _no_rows(table)


@cache
def _no_rows(table: str) -> str:
    return f"SELECT {', '.join(_null(field) for field in TABLES[table].schema)} WHERE false"


def _files(member: Member, table: str, segments: Sequence[Segment]) -> Sequence[Stored]:
    if not TABLES[table].rows:
        return member.manifest.copies
    return [segment.files[table] for segment in segments if table in segment.files]


def _selects(member: Member, position: int, table: str, files: Sequence[Stored]) -> Iterator[str]:
    """One for each run of files that hold the same columns. A column that they lack is null."""
    folder = glob.escape(str(member.root.resolve() / DATA) + os.sep).replace("'", "''")
    moved = {name: f"f.{name} + {position << ARCHIVE_BITS + by} AS {name}" for name, by in id_columns(table).items()}
    for held, alike in groupby(files, lambda file: file.columns):
        columns = (
            _null(field) if field.name not in held else (position and moved.get(field.name)) or f'f."{field.name}"'
            for field in TABLES[table].schema
        )
        paths = ", ".join(f"'{folder}{file.name}'" for file in alike)
        yield f"SELECT {', '.join(columns)} FROM read_parquet([{paths}], hive_partitioning = false) f"


def _null(field: pa.Field) -> str:
    return f'NULL::{_sql_type(field.type)} AS "{field.name}"'


def _sql_type(kind: pa.DataType) -> str:
    if pa.types.is_list(kind):
        return f"{_sql_type(kind.value_type)}[]"
    return {"date32[day]": "DATE", "int8": "TINYINT"}.get(str(kind), str(kind))  # DuckDB knows Arrow's other names
