"""The notes log on disk. People's work cannot be made again, so each line is kept twice, and damage is never erased."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..core.drafts import publish
from ..core.errors import ArchiveError
from .manifest import DATA, NOTES, NOTES_COPY, SET_ASIDE, fresh_name

SECONDS_TO_WAIT = 30
CUT_SHORT = b" [cut short]"
"""Closes a half line when others are written after it, so that readers pass over it and `verify` still finds it."""


class StoredLog(NamedTuple):
    """The bytes of the log and of its copy. The copy is written last, so a sound log holds every line of it."""

    copy: bytes
    log: bytes

    @property
    def missing(self) -> list[bytes]:
        """The lines that the log has lost."""
        return [] if self.log.startswith(self.copy) else _lacking(self.copy, self.log)

    @property
    def lines(self) -> list[bytes]:
        """The lines of both, in the order in which they were written."""
        return _split(self.copy) + _lacking(self.log, self.copy) if self.missing else _split(self.log)


def read_log(root: Path) -> StoredLog:
    return StoredLog(_read(root / DATA / NOTES_COPY), _read(root / NOTES))


def append(root: Path, ending: bytes, lines: Sequence[bytes]) -> None:
    """Add lines to both files, after `ending` has closed the log's last line."""
    _write(root / NOTES, "ab", ending + _joined(lines))
    is_closed = (copy := _read(root / DATA / NOTES_COPY)).endswith(b"\n") or not copy
    _write(root / DATA / NOTES_COPY, "ab", b"\n" * (not is_closed) + _joined(lines))


def replace_copy(root: Path, lines: Sequence[bytes]) -> None:
    _replace(root, root / DATA / NOTES_COPY, lines)


def replace_log(root: Path, lines: Sequence[bytes]) -> None:
    _replace(root, root / NOTES, lines)


def set_aside(root: Path, content: bytes) -> Path:
    _write(path := root / DATA / f"{fresh_name()}.notes.jsonl{SET_ASIDE}", "xb", content)
    return path


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Held for every write. It is not the archive's lock, so a note does not wait for an ingest."""
    import filelock

    try:
        with filelock.FileLock(root / DATA / "notes.lock", timeout=SECONDS_TO_WAIT):
            yield
    except OSError as error:
        raise ArchiveError(f"Cannot write to {root / NOTES}: {error.strerror or error}. Nothing was saved.") from error


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise ArchiveError(f"Cannot read {path}: {error.strerror}.") from error


def _write(path: Path, mode: str, content: bytes) -> None:
    with path.open(mode) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _replace(root: Path, path: Path, lines: Sequence[bytes]) -> None:
    _write(draft := root / DATA / "notes.tmp", "wb", _joined(lines))
    publish(draft, path)


def _split(content: bytes) -> list[bytes]:
    return [line for line in map(bytes.strip, content.split(b"\n")) if line]


def _joined(lines: Sequence[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


def _lacking(content: bytes, other: bytes) -> list[bytes]:
    """The lines of `content` that `other` lacks, or holds less often."""
    held, lacking = Counter(_split(other)), []
    for line in _split(content):
        held[line] -= 1
        lacking += [line] * (held[line] < 0)
    return lacking
