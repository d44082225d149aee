"""Laying what people have said over what the machine found."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from datetime import date

import pyarrow as pa

from ..index.members import Archives
from ..index.notes import Note, NoteKind
from ..index.pooled_notes import standing_notes
from ..index.schema import NOTES
from ..index.snapshot import Snapshot, open_snapshot
from .inspection import prediction_id
from .lookup import articles_by_id, define_rows, rows_with
from .reprints.printings import folded_with_reprints

_last_placed: tuple[object, Mapping[int, Sequence[Note]]] = (None, {})


@contextmanager
def open_with_notes(archives: Archives, *, searchable: bool = True, private: bool = False) -> Iterator[Snapshot]:
    """A snapshot with the view `notes`, in which a rejected sentence is no prediction."""
    with open_snapshot(archives, searchable=searchable, private=private) as snapshot:
        notes = standing_notes(snapshot)
        define_rows(snapshot, "notes", list(map(astuple, notes)), NOTES)
        snapshot.notes = _placed(snapshot, [note for note in notes if note.field and note.kind != "judgment"])
        rejected = [identifier for identifier in snapshot.notes if note_on(snapshot, identifier, "rejection")]
        snapshot.rejected = rejected
        if rejected:
            snapshot.define("rejected", "SELECT unnest($ids) AS id", {"ids": rejected})
            snapshot.revise("sentences", "prediction AND id NOT IN (FROM rejected) AS prediction")
        yield snapshot


def note_on(snapshot: Snapshot, sentence_id: int, kind: NoteKind, as_of: date = date.max) -> Note | None:
    notes = snapshot.notes.get(sentence_id, ())
    return next((note for note in notes if note.kind == kind and is_known(note, notes, as_of)), None)


def is_known(note: Note, beside: Sequence[Note], as_of: date) -> bool:
    """Whether a reader at `as_of` may see it. A note without a day of its own has that of a verdict `beside` it."""
    if note.kind == "note":
        days = [note.about] if note.about else [other.about for other in beside if other.kind == "verdict"]
        return all(day <= str(as_of) for day in days)
    return note.kind != "verdict" or note.value not in ("happened", "contradicted") or note.about <= str(as_of)


def verdict_notes(snapshot: Snapshot) -> dict[str, Note]:
    """People's verdicts, by the id of each prediction that has one."""
    notes = {identifier: note for identifier in snapshot.notes if (note := note_on(snapshot, identifier, "verdict"))}
    rows = rows_with(snapshot, "sentences", "id, article_id, field, start", "id", list(notes))
    articles = articles_by_id(snapshot, [row["article_id"] for row in rows])
    return {prediction_id(articles[r["article_id"]]["key"], r["field"], r["start"]): notes[r["id"]] for r in rows}


def _placed(snapshot: Snapshot, notes: Sequence[Note]) -> Mapping[int, Sequence[Note]]:
    """The notes on each sentence and its reprints, remembered until the archive or its notes change."""
    global _last_placed
    state, (known_for, placed) = (snapshot.state, notes), _last_placed
    if known_for != state:
        placed = _with_printings(snapshot, by_sentence(snapshot, notes)) if notes else {}
        _last_placed = state, placed
    return placed


def by_sentence(snapshot: Snapshot, notes: Sequence[Note]) -> dict[int, list[Note]]:
    """Notes are matched to sentences by overlap, because other annotators may cut sentences elsewhere."""
    numbered = [(*astuple(note), n) for n, note in enumerate(notes)]
    define_rows(snapshot, "placed", numbered, NOTES.append(pa.field("n", pa.int64())))
    noted = snapshot.table("SELECT id, key FROM articles WHERE key IN (SELECT key FROM placed)")
    snapshot.db.register("noted", noted)
    sql = f"""SELECT s.id, n FROM placed p JOIN noted a USING (key)
        JOIN {snapshot.only("sentences", "article_id", noted["id"].to_numpy())} s ON s.article_id = a.id
        WHERE s.field = p.field
          AND 2 * (least(s."end", p."end") - greatest(s.start, p.start)) > least(s."end" - s.start, p."end" - p.start)
        ORDER BY n"""
    placed = defaultdict(list)
    for row in snapshot.rows(sql):
        placed[row["id"]].append(notes[row["n"]])
    return dict(placed)


def _with_printings(snapshot: Snapshot, placed: dict[int, list[Note]]) -> dict[int, list[Note]]:
    for group in folded_with_reprints(snapshot, set(placed)):
        if notes := [note for identifier in group for note in placed.get(identifier, ())]:
            placed |= dict.fromkeys(group, notes)
    return placed
