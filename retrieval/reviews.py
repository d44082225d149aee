"""What people have said, sentence by sentence."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ..index.notes import Note
from ..index.snapshot import Snapshot
from .inspection import prediction_id
from .lookup import articles_by_id, rows_with
from .notes import note_on


@dataclass(frozen=True)
class Reviewed:
    """A sentence at its first printing, and a person's word on it."""

    id: str
    ids: tuple[str, ...]
    """The ids of all its printings, for each of which that word holds."""
    published: str
    source: str | None
    title: str
    sentence: str
    verdict: Note | None
    rejected: bool
    note: str | None


def reviews(snapshot: Snapshot, as_of: date) -> list[Reviewed]:
    """What people have said that could be known by `as_of`, oldest sentence first."""
    rows = rows_with(snapshot, "sentences", "id, article_id, field, start, text", "id", list(snapshot.notes))
    articles = articles_by_id(snapshot, [row["article_id"] for row in rows], "last_day")
    printed = [row | articles[row["article_id"]] for row in rows]
    groups: dict[tuple[Note, ...], list[dict[str, Any]]] = defaultdict(list)
    for row in sorted(printed, key=lambda row: (row["published"], row["key"], row["id"])):
        if row["last_day"] <= as_of:
            groups[tuple(snapshot.notes[row["id"]])].append(row)
    known = (_reviewed(notes, group, as_of) for notes, group in groups.items())
    return [review for review in known if review.verdict or review.rejected or review.note]


def peoples_verdicts(snapshot: Snapshot, as_of: date) -> dict[int, str]:
    """By sentence id, the verdicts that people gave and that could be known by `as_of`."""
    notes = {identifier: _as_known(note_on(snapshot, identifier, "verdict"), as_of) for identifier in snapshot.notes}
    return {identifier: note.value for identifier, note in notes.items() if note}


def _as_known(verdict: Note | None, as_of: date) -> Note | None:
    """A later verdict is hidden if it tells an outcome. Any other holds on every day, but hides its own day."""
    if verdict is None or verdict.about <= str(as_of):
        return verdict
    return None if verdict.value in ("happened", "contradicted") else replace(verdict, about=str(as_of))


def _reviewed(notes: tuple[Note, ...], group: list[dict[str, Any]], as_of: date) -> Reviewed:
    said = {note.kind: note for note in reversed(notes)}
    ids = tuple(prediction_id(row["key"], row["field"], row["start"]) for row in group)
    first = group[0]
    cited = first["published"], first["source"], first["title"], first["text"]
    note = said["note"].value if "note" in said else None
    verdict = _as_known(said.get("verdict"), as_of)
    return Reviewed(ids[0], ids, *cited, verdict=verdict, rejected="rejection" in said, note=note)
