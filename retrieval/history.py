"""What people once said, and has since been withdrawn or replaced."""

from dataclasses import dataclass
from datetime import date

from ..index.notes import Note, NoteKind
from ..index.pooled_notes import gone_notes
from ..index.snapshot import Snapshot
from .inspection import prediction_id
from .notes import by_sentence, is_known
from .reviews import day_shown, printed_by


@dataclass(frozen=True)
class EarlierNote:
    code: str
    """The name by which it is restored."""
    kind: NoteKind
    value: str
    about: str
    """As in `Note`."""
    id: str | None = None
    """The prediction's. A note on a forecaster has none."""
    sentence: str | None = None


def history(snapshot: Snapshot, as_of: date) -> list[EarlierNote]:
    """The last to go comes first. Those that could not be known by `as_of` are left out, as are all on names."""
    notes = [note for note in gone_notes(snapshot) if note.kind not in ("date", "judgment")]
    placed = by_sentence(snapshot, [note for note in notes if note.field])
    places: dict[Note, tuple[str | None, str | None]] = {
        note: (None, None) for note in notes if not note.field and as_of == date.max
    }
    for row in printed_by(snapshot, list(placed), as_of):
        standing, own = snapshot.notes.get(row["id"], ()), placed[row["id"]]
        texts = {note.value for note in standing if note.kind == "note"}
        for note in own:
            if is_known(note, [*standing, *own], as_of) and not (note.kind == "note" and note.value in texts):
                places[note] = prediction_id(row["key"], row["field"], row["start"]), row["text"]
    return [
        EarlierNote(note.code, note.kind, note.value, day_shown(note, as_of).about, *places[note])
        for note in notes
        if note in places
    ]
