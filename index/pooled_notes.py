"""The notes of a snapshot's archives as one set. Each note is kept with the archives that hold its article."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from .notes import Note, add_notes, earlier_notes, read_notes
from .scans import scan
from .snapshot import Snapshot


def standing_notes(snapshot: Snapshot) -> list[Note]:
    """Like `read_notes`. Where two archives have a note on one subject, the first archive's holds."""
    first = {note.subject: note for note in reversed(list(_pooled(snapshot, read_notes)))}
    return [first[subject] for subject in sorted(first)]


def gone_notes(snapshot: Snapshot) -> list[Note]:
    """Like `earlier_notes`, archive by archive."""
    return list(dict.fromkeys(_pooled(snapshot, earlier_notes)))


def store_notes(snapshot: Snapshot, notes: Sequence[Note]) -> None:
    """Add each wherever its article is, so that it holds in those archives alone too. One on a name goes to all."""
    if len(snapshot.members) == 1:
        add_notes(snapshot.root, notes)
        return
    originals, wanted = _originals(snapshot), {note.key for note in notes}
    keys = [*wanted, *(key for key, original in originals.items() if original in wanted)]
    for member in snapshot.members:
        sql = f"SELECT key FROM ({scan([member], 'articles')}) WHERE key IN (SELECT unnest($keys::VARCHAR[]))"
        held = {originals.get(row["key"], row["key"]): row["key"] for row in snapshot.rows(sql, {"keys": keys})}
        own = (replace(note, key=held.get(note.key, "")) for note in notes if note.key in held or not note.key)
        add_notes(member.root, own)


def _pooled(snapshot: Snapshot, read: Callable[[Path], list[Note]]) -> Iterator[Note]:
    notes = [note for member in snapshot.members for note in read(member.root)]
    originals = _originals(snapshot) if notes else {}
    return (replace(note, key=originals[note.key]) if note.key in originals else note for note in notes)


def _originals(snapshot: Snapshot) -> dict[str, str]:
    """By key, the duplicates that differ from their original in typography, and so have a key of their own."""
    sql = "SELECT key, original_key FROM duplicates WHERE key != original_key"
    return dict(snapshot.db.execute(sql).fetchall()) if snapshot.duplicates else {}
