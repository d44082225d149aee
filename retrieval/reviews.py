"""What people have said, sentence by sentence."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ..index.notes import Note
from ..index.snapshot import Snapshot
from .inspection import prediction_id
from .lookup import articles_by_id, rows_with
from .notes import is_known, note_on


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
    known_on: str | None
    """The day from which the verdict could be known or, without one, the note."""
    codes: tuple[str, ...]
    """Of the notes behind all this. Given to `review` as `seen`, they keep it from replacing any other."""


def reviews(snapshot: Snapshot, as_of: date) -> list[Reviewed]:
    """What people have said that could be known by `as_of`, oldest sentence first."""
    groups: dict[tuple[Note, ...], list[dict[str, Any]]] = defaultdict(list)
    for row in printed_by(snapshot, list(snapshot.notes), as_of):
        groups[tuple(snapshot.notes[row["id"]])].append(row)
    known = (_reviewed(notes, group, as_of) for notes, group in groups.items())
    return [review for review in known if review.verdict or review.rejected or review.note]


def peoples_verdicts(snapshot: Snapshot, as_of: date) -> dict[int, str]:
    """By sentence id, the verdicts that people gave and that could be known by `as_of`."""
    return {own: note.value for own in snapshot.notes if (note := note_on(snapshot, own, "verdict", as_of))}


def printed_by(snapshot: Snapshot, ids: Sequence[int], as_of: date) -> list[dict[str, Any]]:
    """Those of these sentences that had appeared by `as_of`, with their citations, oldest first."""
    rows = rows_with(snapshot, "sentences", "id, article_id, field, start, text", "id", ids)
    articles = articles_by_id(snapshot, [row["article_id"] for row in rows], "first_day", "last_day")
    printed = (row | articles[row["article_id"]] for row in rows)
    return sorted(
        (row for row in printed if row["last_day"] <= as_of), key=lambda r: (r["published"], r["key"], r["id"])
    )


def day_shown(note: Note, as_of: date) -> Note:
    """A verdict that tells no outcome holds on every day, but hides a later day of its own."""
    return replace(note, about=min(note.about, str(as_of))) if note.kind == "verdict" else note


def _reviewed(notes: tuple[Note, ...], group: list[dict[str, Any]], as_of: date) -> Reviewed:
    known = [note for note in notes if is_known(note, notes, as_of)]
    said = {note.kind: day_shown(note, as_of) for note in reversed(known)}
    ids = tuple(prediction_id(row["key"], row["field"], row["start"]) for row in group)
    first, verdict, note = group[0], said.get("verdict"), said.get("note")
    cited, dated = (first["published"], first["source"], first["title"], first["text"]), verdict or note
    return Reviewed(
        ids[0],
        ids,
        *cited,
        verdict=verdict,
        rejected="rejection" in said,
        note=note.value if note else None,
        known_on=dated.about or None if dated else None,
        codes=tuple(note.code for note in known),
    )
