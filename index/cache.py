"""Close readings, kept in the archive's folder so that nothing is read twice. The cache can always be deleted.

An entry is found by a hash of what was read, and is masked with another. Without those texts it cannot be read, so
`remove --purge` has nothing to erase here.
"""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

from cachetools import LRUCache

from ..core.errors import ChronoseekError
from .manifest import CACHE

Asked = TypeVar("Asked")

FILE = Path(CACHE, "readings.sqlite")
WAIT_SECONDS = 10
SAMPLES, SAMPLE_BYTES = 64, 8192
_IN_MEMORY: LRUCache[bytes, bytes] = LRUCache(64_000_000, getsizeof=lambda value: len(value) + 200)
"""What could not be written, as on a read-only disk."""
_lock = threading.Lock()


@cache
def version_of(*paths: Path) -> str:
    """A digest of code and models, so that no reading outlives what made it. A large file is sampled throughout."""
    digest = hashlib.sha256(metadata.version("onnxruntime").encode())  # its releases round differently
    files = (file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path]))
    for file in files:
        if file.is_file() and file.suffix != ".pyc":
            with file.open("rb") as content:
                digest.update(b"%d" % (size := file.stat().st_size))
                for start in range(0, size, max(size // SAMPLES, SAMPLE_BYTES)):
                    content.seek(start)
                    digest.update(content.read(SAMPLE_BYTES))
    return digest.hexdigest()


def cached(
    root: Path | None, version: str, asked: Sequence[Asked], read: Callable[[list[Asked]], Iterable[Any]]
) -> list[Any]:
    """For each item, as JSON gives it back, what `read` makes of it. Items are told apart by their `repr`.

    Without an archive's folder, the readings are kept in memory.
    """
    names = [f"{version} {item!r}".encode(errors="backslashreplace") for item in asked]
    keys = [hashlib.sha256(name).digest()[:16] for name in names]
    known = _load(root and root / FILE, keys)
    if missing := {key: at for at, key in enumerate(keys) if key not in known}:
        answers = read([asked[at] for at in missing.values()])
        new = {
            key: _masked(json.dumps(answer).encode(), names[at])
            for (key, at), answer in zip(missing.items(), answers, strict=True)
        }
        _store(root and root / FILE, new)
        known |= new
    return [json.loads(_masked(known[key], name)) for key, name in zip(keys, names, strict=True)]


def require_writable(root: Path) -> None:
    """For work whose only result is the cache."""
    try:
        (root / CACHE).mkdir(exist_ok=True)
        (root / FILE).touch()
    except OSError as error:
        raise ChronoseekError(f"Readings cannot be kept in {root / CACHE}: {error.strerror}.") from error


def _masked(value: bytes, name: bytes) -> bytes:
    """Its own inverse."""
    mask = hashlib.shake_256(name).digest(len(value))
    return (int.from_bytes(value) ^ int.from_bytes(mask)).to_bytes(len(value))


def _check(value: bytes) -> bytes:
    """SQLite does not notice damage inside a value."""
    return hashlib.sha256(value).digest()[:4]


def _load(path: Path | None, keys: Sequence[bytes]) -> dict[bytes, bytes]:
    with _lock:
        known = {key: _IN_MEMORY[key] for key in keys if key in _IN_MEMORY}
    if path is None:
        return known
    address = f"{path.resolve().as_uri()}?mode=rw"  # SQLite falls back on reading alone
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, WAIT_SECONDS, uri=True)) as db:
        for key in keys:
            for (stored,) in db.execute("SELECT value FROM readings WHERE key = ?", (key,)):
                if isinstance(stored, bytes) and stored[:4] == _check(stored[4:]):
                    known[key] = stored[4:]
    return known


def _store(path: Path | None, entries: Mapping[bytes, bytes]) -> None:
    if path is None:
        with _lock:
            return _IN_MEMORY.update(entries)
    try:
        path.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(path, WAIT_SECONDS)) as db, db:
            db.execute("CREATE TABLE IF NOT EXISTS readings (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID")
            rows = ((key, _check(value) + value) for key, value in entries.items())
            db.executemany("INSERT OR REPLACE INTO readings VALUES (?, ?)", rows)
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            with suppress(OSError):
                path.unlink()
        _store(None, entries)
