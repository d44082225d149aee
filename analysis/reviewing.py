"""People's corrections to single predictions. Each holds for the prediction's reprints too."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..core.errors import NotFoundError, UsageError
from ..core.records import VERDICTS
from ..index.notes import LONGEST_NOTE, Note, NoteKind, add_notes
from ..index.snapshot import Snapshot
from ..language.periods import When, parse_period
from ..retrieval.inspection import sentence_named


@dataclass(frozen=True)
class Review:
    """None leaves a part as it is. An empty `verdict` or `note` withdraws the person's."""

    verdict: str | None = None
    known_on: When | None = None
    """From when the verdict could be known; unless given, the day of the archive's newest article."""
    rejected: bool | None = None
    note: str | None = None

    def __post_init__(self) -> None:
        if self.verdict and self.verdict not in VERDICTS:
            raise UsageError(f'"{self.verdict}" is not a verdict. Choose from {", ".join(VERDICTS)}.')
        if len(self.note or "") > LONGEST_NOTE:
            raise UsageError(f"A note may have {LONGEST_NOTE:,} characters.")


def review(snapshot: Snapshot, prediction: str, said: Review) -> None:
    add_notes(snapshot.root, list(_notes(snapshot, _sentence(snapshot, prediction), said)))


def judge(snapshot: Snapshot, topic: str, prediction: str, is_prediction: bool | None) -> None:
    """A label for evaluation. It changes no result, so that judging stays apart from what is judged."""
    value = "" if is_prediction is None else str(int(is_prediction))
    add_notes(snapshot.root, [_note(_sentence(snapshot, prediction), "judgment", value, topic)])


def _sentence(snapshot: Snapshot, prediction: str) -> dict[str, Any]:
    if sentence := sentence_named(snapshot, prediction):
        return sentence
    raise NotFoundError(f'No prediction has the id "{prediction}". `predictions` lists them.')


def _notes(snapshot: Snapshot, sentence: dict[str, Any], said: Review) -> Iterator[Note]:
    values: dict[NoteKind, str | None] = {
        "verdict": said.verdict,
        "rejection": None if said.rejected is None else "rejected" * said.rejected,
        "note": said.note and said.note.strip().encode(errors="replace").decode(),
    }
    for kind, value in values.items():
        if value is not None:
            # An earlier one may stand on another printing, or on a sentence that was cut differently.
            yield from (replace(note, value="") for note in snapshot.notes.get(sentence["id"], ()) if note.kind == kind)
        if value:
            yield _note(sentence, kind, value, _known_on(snapshot, said) if kind == "verdict" else "")


def _known_on(snapshot: Snapshot, said: Review) -> str:
    if said.known_on is None:
        return str(snapshot.value("SELECT max(last_day) FROM articles"))
    return str(parse_period(said.known_on).last_day)


def _note(sentence: dict[str, Any], kind: NoteKind, value: str, about: str) -> Note:
    return Note(kind, sentence["key"], value, sentence["field"], sentence["start"], sentence["end"], about)
