"""What people have said, sentence by sentence."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from ..index.notes import Note
from ..index.snapshot import Snapshot
from .inspection import prediction_id
from .lookup import articles_by_id, rows_with


@dataclass(frozen=True)
class Reviewed:
    """A sentence at its first printing, and a person's word on it."""

    id: str
    ids: tuple[str, ...]
    """Those of all its printings, for each of which that word holds."""
    published: str
    source: str | None
    title: str
    sentence: str
    verdict: Note | None
    rejected: bool
    note: str | None


def reviews(snapshot: Snapshot, as_of: date) -> list[Reviewed]:
    rows = rows_with(snapshot, "sentences", "id, article_id, field, start, text", "id", list(snapshot.notes))
    articles = articles_by_id(snapshot, [row["article_id"] for row in rows], "last_day")
    printed = [row | articles[row["article_id"]] for row in rows]
    groups: dict[tuple[Note, ...], list[dict[str, Any]]] = defaultdict(list)
    for row in sorted(printed, key=lambda row: (row["published"], row["key"], row["id"])):
        if row["last_day"] <= as_of:
            groups[tuple(snapshot.notes[row["id"]])].append(row)
    return [_reviewed(notes, group) for notes, group in groups.items()]


def _reviewed(notes: tuple[Note, ...], group: list[dict[str, Any]]) -> Reviewed:
    said = {note.kind: note for note in reversed(notes)}
    ids = tuple(prediction_id(row["key"], row["field"], row["start"]) for row in group)
    first = group[0]
    cited = first["published"], first["source"], first["title"], first["text"]
    note = said["note"].value if "note" in said else None
    return Reviewed(ids[0], ids, *cited, verdict=said.get("verdict"), rejected="rejection" in said, note=note)
