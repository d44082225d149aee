"""What people add to an archive. It is kept apart from machine output, in a log that only grows."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path
from typing import Literal, get_args

from ..core.errors import ArchiveError
from ..core.records import VERDICTS, Field
from .manifest import NOTES
from .notes_log import CUT_SHORT, StoredLog, append, locked, read_log, replace_copy, replace_log, set_aside

NoteKind = Literal["date", "verdict", "rejection", "note", "judgment", "speaker", "forecaster"]
LONGEST_NOTE = 10_000
SECONDS_TO_SETTLE = 0.1

_KEY = re.compile(r'"key": ?"(\w+)"')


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
    lines = list(map(_line, notes))
    if not lines:
        return
    with locked(root):
        stored = _copied(root)
        last = stored.log.rpartition(b"\n")[2]
        append(root, last and (b"\n" if _note(last) else CUT_SHORT + b"\n"), lines)


def copy_notes(root: Path) -> None:
    """Make the second copy of a log that was written without one."""
    if (root / NOTES).exists():
        with locked(root):
            _copied(root)


def erase_notes(root: Path, keys: Collection[str]) -> None:
    """Rewrite the log without the notes on some articles, for a purge: a note may quote its article."""

    def unless_on_them(line: bytes) -> bytes:
        note = _note(line)
        named = [note.key] if note else _KEY.findall(line.decode(errors="replace"))
        return b"" if any(key in keys for key in named) else line

    _rewrite(root, unless_on_them)


def move_notes(root: Path, keys: Mapping[str, str]) -> None:
    """Put the notes on some articles under the keys of those that replace them, which have their own dates."""

    def moved(line: bytes) -> bytes:
        note = _note(line)
        return _line(replace(note, key=keys[note.key])) if note and note.key in keys and note.kind != "date" else line

    _rewrite(root, moved)


def noted_keys(root: Path) -> set[str]:
    """The key of every article that has a note in the log, even a withdrawn or half-written one."""
    return set(_KEY.findall(b"".join(read_log(root)).decode(errors="replace")))


def notes_damage(root: Path) -> str:
    """What is wrong with the log; empty if nothing is."""
    while damage := _damage(root, stored := read_log(root)):
        time.sleep(SECONDS_TO_SETTLE)
        if read_log(root) == stored:  # or else a note was being written
            break
    return damage


def mend_notes(root: Path) -> str:
    """Set a damaged log aside and write a sound one. Says what was wrong and was done; empty if nothing was."""
    with locked(root):
        stored = _copied(root)
        if not (damage := _damage(root, stored)):
            return ""
        kept = f" What was left of it is in {set_aside(root, stored.log)}." if stored.log else ""
        lines = list(filter(_note, stored.lines))
        replace_log(root, lines)
        replace_copy(root, lines)
    return f"{damage}{kept} It has been written again with every whole note; enter again any that was not saved."


def _damage(root: Path, stored: StoredLog) -> str:
    lines = enumerate(stored.log.split(b"\n"), 1)
    faults = [f"line {number} is no whole note" for number, line in lines if line.strip() and not _note(line)][:1]
    if lost := sum(1 for line in stored.missing if _note(line)):
        faults.append(f"it lacks {lost:,} of the notes that were saved, which the archive's second copy still holds")
    return f"{root / NOTES} is damaged or missing: {', and '.join(faults)}." if faults else ""


def _copied(root: Path) -> StoredLog:
    """The log, once its copy holds all of its notes. Call it under the lock."""
    stored = read_log(root)
    if stored.log != stored.copy:
        lines = list(filter(_note, stored.lines))
        if lines != stored.copy.splitlines():
            replace_copy(root, lines)
    return stored


def _rewrite(root: Path, changed: Callable[[bytes], bytes]) -> None:
    """Change or, by giving nothing, drop lines. Each file keeps its other lines, so any damage stays to be seen."""
    with locked(root):
        for content, store in zip(read_log(root), (replace_copy, replace_log), strict=True):
            *whole, last = content.split(b"\n")
            lines = [line for line in (*whole, last + CUT_SHORT * bool(last and not _note(last))) if line]
            if (new := list(filter(None, map(changed, lines)))) != lines:
                store(root, new)


def _line(note: Note) -> bytes:
    return json.dumps(asdict(note)).encode()


def _logged(root: Path) -> Iterator[Note]:
    """Every note in order, with those that the log has lost and its copy holds."""
    stored = read_log(root)
    notes = {line: _note(line) for line in stored.lines}
    # A last line without its end may still be being written.
    for number, line in enumerate(map(bytes.strip, stored.log.split(b"\n")[:-1]), 1):
        if line and not notes[line] and not line.endswith(CUT_SHORT.strip()):
            raise ArchiveError(f"{root / NOTES}, line {number}: this is not a note. Run `chronoseek verify`.")
    return filter(None, map(notes.get, stored.lines))


def _note(line: bytes) -> Note | None:
    with suppress(ValueError, TypeError, RecursionError):
        return Note(**json.loads(line))
    return None
