"""An archive's tables as files that other programs read."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from ..core.drafts import draft_folder, publish
from ..core.errors import ChronoseekError, UsageError
from ..index.manifest import is_archive_file
from ..index.migrations import FORMAT_VERSION
from ..index.readonly_sql import PREDICTIONS
from ..index.schema import segment_tables
from ..index.snapshot import Snapshot
from ..retrieval.query.scope import IN_SCOPE, Scope
from .rows import Row, write_csv, write_jsonl

FORMATS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".parquet": "parquet",
    ".duckdb": "duckdb",
    ".db": "duckdb",
}
ROWS_AT_ONCE = 2048
OLDEST_DUCKDB = "v1.0.0"
"""The oldest release that can open an exported database."""

_CHOSEN = {
    "articles": "FROM articles WHERE id IN (SELECT id FROM chosen)",
    "sentences": "SELECT * EXCLUDE (template, particulars) FROM sentences WHERE article_id IN (SELECT id FROM chosen)",
    **{
        name: f"FROM {name} WHERE article_id IN (SELECT id FROM chosen)"
        for name in segment_tables()
        if name not in ("articles", "sentences")
    },
    "predictions": f"FROM ({PREDICTIONS}) WHERE article_id IN (SELECT id FROM chosen)",
    "copies": "FROM copies WHERE key IN (SELECT key FROM chosen)",
    "notes": "FROM notes WHERE kind = 'forecaster' OR key IN (SELECT key FROM chosen)",
}
TABLES = tuple(_CHOSEN)
_FOR_PEOPLE = """SELECT coalesce(alias, key) AS id, key, published, title, text, source, author, url, page, form,
    language, published_from, first_published, file, line FROM ({})"""


def export(snapshot: Snapshot, out: Path | TextIO, form: str | None, table: str, scope: Scope, force: bool) -> int:
    """The number of rows of `table`. A file appears whole or not at all."""
    form = _format(out, form, table)
    snapshot.define("chosen", f"SELECT id, key FROM {IN_SCOPE}", scope.parameters)
    if not isinstance(out, Path):
        _write_text(snapshot, out, form, table)
    else:
        _check_free(out, force)
        try:
            with draft_folder(out.parent) as scratch:
                _write(snapshot, draft := scratch / "export", form, table)
                publish(draft, out)
        except (OSError, duckdb.IOException) as error:
            raise ChronoseekError(f"Cannot write {out}: {getattr(error, 'strerror', None) or error}.") from error
    return int(snapshot.value(f"SELECT count(*) FROM ({_CHOSEN[table]})"))


def _format(out: Path | TextIO, form: str | None, table: str) -> str:
    form = form or (FORMATS.get(out.suffix.lower()) if isinstance(out, Path) else "jsonl")
    if form is None or form not in FORMATS.values():
        raise UsageError("Give --format jsonl, csv, parquet or duckdb, or a file name that ends in one of them.")
    if table not in TABLES:
        raise UsageError(f'"{table}" is not a table. Choose from {", ".join(TABLES)}.')
    if form in ("parquet", "duckdb") and not isinstance(out, Path):
        raise UsageError(f"Name the {form} file to write with --out FILE.")
    return form


def _check_free(out: Path, force: bool) -> None:
    real = Path(os.path.realpath(out))
    if any(map(is_archive_file, (real, *real.parents))):
        raise ChronoseekError(f"{out} is part of an archive. Choose another --out.")
    if os.path.lexists(out) and not force:
        raise ChronoseekError(f"{out} already exists. Choose another --out, or give --force to replace it.")


def _write(snapshot: Snapshot, path: Path, form: str, table: str) -> None:
    if form == "duckdb":
        with duckdb.connect(path, config={"storage_compatibility_version": OLDEST_DUCKDB}) as db:
            for name, sql in _CHOSEN.items():
                db.from_arrow(snapshot.batches(sql, ROWS_AT_ONCE)).create(name)
    elif form == "parquet":
        batches = snapshot.batches(_flat(table), ROWS_AT_ONCE)
        with path.open("wb") as file, pq.ParquetWriter(file, batches.schema, compression="zstd") as writer:
            for batch in batches:
                writer.write_batch(batch)
    else:
        with path.open("w", encoding="utf-8-sig" if form == "csv" else "utf-8", newline="") as text:
            _write_text(snapshot, text, form, table)


def _flat(table: str) -> str:
    return _FOR_PEOPLE.format(_CHOSEN[table]) if table == "articles" else _CHOSEN[table]


def _write_text(snapshot: Snapshot, out: TextIO, form: str, table: str) -> None:
    if form == "jsonl" and table == "articles":
        write_jsonl(_whole_articles(snapshot), out)
        return
    batches = snapshot.batches(_flat(table), ROWS_AT_ONCE)
    if form == "csv":
        write_csv(_rows(batches), batches.schema.names, out)
    else:
        write_jsonl(_rows(batches), out)


def _whole_articles(snapshot: Snapshot) -> Iterator[Row]:
    """With all that it takes to make the same archive again."""
    extras: dict[str, dict[str, list[Row]]] = {"copies": {}, "notes": {}}
    for name, by_key in extras.items():
        for row in snapshot.rows(_CHOSEN[name]):
            row.pop("ingest", None)
            by_key.setdefault(row.pop("key"), []).append(row)
    for article in _rows(snapshot.batches(_flat("articles"), ROWS_AT_ONCE)):
        own = {name: by_key[article["key"]] for name, by_key in extras.items() if article["key"] in by_key}
        if on_forecasters := extras["notes"].pop("", None):  # they have no article, and go with the first
            own["notes"] = [*own.get("notes", ()), *on_forecasters]
        yield {"chronoseek": FORMAT_VERSION, **article, **own}


def _rows(batches: pa.RecordBatchReader) -> Iterator[Row]:
    return (row for batch in batches for row in batch.to_pylist())
