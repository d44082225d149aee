"""A librarian's word on who is who: merging, splitting and renaming forecasters. Each is kept as a note."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ...core.errors import NotFoundError, UsageError
from ...index.notes import Note
from ...index.pooled_notes import standing_notes, store_notes
from ...index.snapshot import Snapshot
from ...language.naming import plain_key
from ...retrieval.forecasters.directory import Directory, directory
from ...retrieval.inspection import sentence_named

LONGEST_NAME = 200


def merge(snapshot: Snapshot, names: Sequence[str], into: str) -> None:
    """Make several forecasters, or unclear surnames, one with another."""
    known = directory(snapshot, date.max)
    kept = one_name(known, into)
    merged = [name if name in known.others else one_name(known, name) for name in names]
    if not merged or kept in merged:
        raise UsageError(f'Give names of other forecasters to merge into "{kept}". These are one already.')
    _lead_to(snapshot, merged, kept)


def rename(snapshot: Snapshot, name: str, new_name: str) -> None:
    """The old name stays among the forecaster's names."""
    known = directory(snapshot, date.max)
    old, new = one_name(known, name), _valid(new_name)
    if taken := [own.name for own in known.forecasters.values() if own.id == plain_key(new) and own.name != old]:
        raise UsageError(f'"{taken[0]}" is another forecaster. Merge the two if they are one.')
    if new != old:
        _lead_to(snapshot, [old], new)


def split(snapshot: Snapshot, name: str, predictions: Sequence[str]) -> None:
    """Make one spelling a forecaster of its own or, given `predictions`, give those to the forecaster `name`."""
    if predictions:
        store_notes(snapshot, [note for one in predictions for note in _assigning(snapshot, one, _valid(name))])
        return
    known = directory(snapshot, date.max)
    spellings = (
        spelling for own in known.named(name) for spelling in own.names if plain_key(spelling) == plain_key(name)
    )
    if (spelling := next(spellings, None)) is None:
        raise NotFoundError(f'No forecaster has the spelling "{name}". `forecaster NAME` lists the spellings of each.')
    store_notes(snapshot, [_note(spelling, spelling)])


def undo(snapshot: Snapshot, name: str) -> list[Note]:
    """Withdraw every merge, split and renaming that has this name on either side, and return them."""
    notes = [note for note in standing_notes(snapshot) if note.kind in ("forecaster", "speaker")]
    own = [note for note in notes if plain_key(name) in {plain_key(side) for side in (note.about, note.value) if side}]
    if not own:
        raise NotFoundError(f'No correction names "{name}".')
    store_notes(snapshot, [replace(note, value="") for note in own])
    return own


def one_name(known: Directory, typed: str) -> str:
    """The usual name of the one forecaster meant. Raises if there is none, or several."""
    if len(found := known.named(typed)) == 1:
        return found[0].name
    [message] = known.remarks([typed]) or [f'"{typed}" is no forecaster: the articles do not say who is meant.']
    raise UsageError(message)


def _lead_to(snapshot: Snapshot, names: Sequence[str], target: str) -> None:
    """An earlier note that leads away from the target is withdrawn, or the two would go in a circle."""
    earlier = (note for note in standing_notes(snapshot) if note.kind == "forecaster" and note.about == target)
    withdrawn = [replace(note, value="") for note in earlier if note.value != target]
    store_notes(snapshot, withdrawn + [_note(name, target) for name in names])


def _note(name: str, target: str) -> Note:
    return Note("forecaster", "", target, about=name)


def _assigning(snapshot: Snapshot, prediction: str, name: str) -> list[Note]:
    if not (sentence := sentence_named(snapshot, prediction)):
        raise NotFoundError(f'No prediction has the id "{prediction}". `predictions` lists them.')
    earlier = [replace(note, value="") for note in snapshot.notes.get(sentence["id"], ()) if note.kind == "speaker"]
    return [*earlier, Note("speaker", sentence["key"], name, sentence["field"], sentence["start"], sentence["end"])]


def _valid(name: str) -> str:
    name = " ".join(name.encode(errors="replace").decode().split())
    if not plain_key(name) or len(name) > LONGEST_NAME:
        raise UsageError(f"A name needs a letter or a digit, and may have {LONGEST_NAME} characters.")
    return name
