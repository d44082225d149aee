"""What people add to an archive. It is kept apart from machine output, in a log that only grows."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import Literal, get_args

from ..core.errors import ArchiveError
from ..core.records import VERDICTS, Field
from .manifest import DATA, NOTES

NoteKind = Literal["date", "verdict", "rejection", "note", "judgment", "speaker", "forecaster"]
LONGEST_NOTE = 10_000
SECONDS_TO_WAIT = 30


@dataclass(frozen=True)
class Note:
    """One thing that a person said of an article or, if it has a `field`, of a stretch of its words.

    A later note on the same subject takes its place, and an empty `value` withdraws it.
    """

    kind: NoteKind
    key: str
    value: str
    field: Field | None = None
    start: int = 0
    end: int = 0
    about: str = ""
    """For a judgment, its topic. For a verdict, and a note that has one, the day from which it could be known.

    A note on a forecaster has no `key`. It says that the name in `about` is the forecaster in `value`.
    """

    def __post_init__(self) -> None:
        """Raises ValueError, as the log and exports can be edited by hand."""
        texts, offsets = (self.key, self.value, self.about), (self.start, self.end)
        if self.kind not in get_args(NoteKind) or self.field not in (None, *get_args(Field)):
            raise ValueError("not a note")
        if not all(isinstance(text, str) for text in texts) or not all(isinstance(at, int) for at in offsets):
            raise ValueError("not a note")
        "".join(texts).encode()
        if not 0 <= self.start <= self.end < 2**31:
            raise ValueError("not a place")
        if self.value and self.kind == "date":
            date.fromisoformat(f"{self.value}-01-01"[:10] if len(self.value) in (4, 7, 10) else "")
        if self.value and self.kind == "verdict":
            date.fromisoformat(self.about if self.value in VERDICTS else "")

    @property
    def subject(self) -> tuple[object, ...]:
        about = self.about if self.kind in ("judgment", "forecaster") else ""
        return self.key, self.field or "", self.start, self.kind, about

    @property
    def code(self) -> str:
        """A short name for exactly this note."""
        return hashlib.sha256(repr((self.subject, self.value, self.about)).encode()).hexdigest()[:10]


def read_notes(root: Path) -> list[Note]:
    """The notes that have not been replaced or withdrawn, by article and place."""
    latest = {note.subject: note for note in _logged(root)}
    return [latest[subject] for subject in sorted(latest) if latest[subject].value]


def earlier_notes(root: Path) -> list[Note]:
    """The notes that have been replaced or withdrawn, the last to go first."""
    latest: dict[object, Note] = {}
    gone = []
    for note in _logged(root):
        gone.append(latest.get(note.subject))
        latest[note.subject] = note
    return [note for note in dict.fromkeys(reversed(gone)) if note and note.value and latest[note.subject] != note]


def add_notes(root: Path, notes: Iterable[Note]) -> None:
    """Append notes to the log, which is on disk when this returns. It does not wait for an ingest."""
    lines = _lines(notes)
    if not lines:
        return
    with _locked(root), (root / NOTES).open("a+b") as log:
        log.seek(0)
        logged = log.read()
        whole, _, last = logged.rpartition(b"\n")
        if last and _note(last) is None:
            log.truncate(len(whole) + bool(whole))  # the half line of a writer that was killed
        elif last:
            log.write(b"\n")
        log.write(lines)
        log.flush()
        os.fsync(log.fileno())


def erase_notes(root: Path, keys: Collection[str]) -> None:
    """Rewrite the log without the notes on some articles, for a purge: a note may quote its article."""
    with _locked(root):
        logged = list(_logged(root))
        if any(note.key in keys for note in logged):
            with (draft := root / DATA / "notes.tmp").open("wb") as file:
                file.write(_lines(note for note in logged if note.key not in keys))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(root / NOTES)


def noted_keys(root: Path) -> set[str]:
    """The key of every article that has a note in the log, even a withdrawn one."""
    return {note.key for note in _logged(root)}


def _lines(notes: Iterable[Note]) -> bytes:
    return "".join(json.dumps(asdict(note)) + "\n" for note in notes).encode()


def _logged(root: Path) -> Iterator[Note]:
    try:
        lines = (root / NOTES).read_bytes().split(b"\n")
    except FileNotFoundError:
        return
    except OSError as error:
        raise ArchiveError(f"Cannot read {root / NOTES}: {error.strerror}.") from error
    for number, line in enumerate(lines, 1):
        if note := _note(line):
            yield note
        elif line.strip() and number < len(lines):  # a last line without its end is still being written
            raise ArchiveError(f"{root / NOTES}, line {number}: this is not a note. Mend or delete the line.")


def _note(line: bytes) -> Note | None:
    with suppress(ValueError, TypeError, RecursionError):
        return Note(**json.loads(line))
    return None


@contextmanager
def _locked(root: Path) -> Iterator[None]:
    import filelock

    try:
        with filelock.FileLock(root / DATA / "notes.lock", timeout=SECONDS_TO_WAIT):
            yield
    except OSError as error:
        raise ArchiveError(f"Cannot write to {root / NOTES}: {error.strerror or error}. Nothing was saved.") from error
