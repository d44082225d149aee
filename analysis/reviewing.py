"""People's corrections to single predictions. Each holds for the prediction's reprints too."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from ..core.errors import ArchiveError, ConflictError, NotFoundError, UsageError
from ..core.records import VERDICTS
from ..index.manifest import DATA, read_manifest
from ..index.notes import LONGEST_NOTE, Note, NoteKind
from ..index.pooled_notes import gone_notes, standing_notes, store_notes
from ..index.snapshot import Snapshot
from ..language.periods import When, parse_period
from ..retrieval.history import history
from ..retrieval.inspection import sentence_named
from ..retrieval.notes import by_sentence, is_known, note_on
from ..retrieval.reprints.printings import folded_with_reprints
from ..retrieval.reviews import printed_by

SECONDS_TO_WAIT = 60


@dataclass(frozen=True)
class Review:
    """None leaves a part as it is. An empty `verdict` or `note` withdraws the person's."""

    verdict: str | None = None
    known_on: When | None = None
    """From when the verdict and note could be known. If empty, a note does not keep the day of the one it replaces."""
    rejected: bool | None = None
    note: str | None = None
    as_of: date = date.max
    """Where the person stands."""
    seen: Collection[str] | None = None
    """The codes of the notes that the person was shown, if no other may be replaced."""

    def __post_init__(self) -> None:
        if self.verdict and self.verdict not in VERDICTS:
            raise UsageError(f'"{self.verdict}" is not a verdict. Choose from {", ".join(VERDICTS)}.')
        if len(self.note or "") > LONGEST_NOTE:
            raise UsageError(f"A note may have {LONGEST_NOTE:,} characters.")
        if self.known_on and not (self.verdict or (self.note or "").strip()):
            raise UsageError(f"Give the verdict or note that is known from {self.known_on}, or leave out that day.")


@contextmanager
def taking_turns(roots: Sequence[Path]) -> Iterator[None]:
    """Hold this from reading the notes until adding to them, so that nobody's save comes between."""
    import filelock

    with ExitStack() as held:
        for root in sorted(roots, key=Path.resolve):  # in one order for everybody, or two could wait for each other
            read_manifest(root)
            try:
                held.enter_context(filelock.FileLock(root / DATA / "review.lock").acquire(SECONDS_TO_WAIT))
            except OSError as error:
                raise ArchiveError(f"Cannot write to {root}: {error.strerror or error}. Nothing was saved.") from error
        yield


def review(snapshot: Snapshot, prediction: str, said: Review) -> list[Note]:
    """Returns the notes that were withdrawn or replaced."""
    sentence = _sentence(snapshot, prediction)
    verdict_day, note_day = _days(snapshot, sentence["id"], said)
    parts: dict[NoteKind, tuple[str | None, str]] = {
        "verdict": (said.verdict, verdict_day),
        "rejection": (None if said.rejected is None else "rejected" * said.rejected, ""),
        "note": (said.note and said.note.strip().encode(errors="replace").decode(), note_day),
    }
    new = [_note(sentence, kind, value, about) for kind, (value, about) in parts.items() if value is not None]
    old_verdict, old_note = (note_on(snapshot, sentence["id"], kind, said.as_of) for kind in ("verdict", "note"))
    # A note that was written with a verdict must not come to light when that verdict moves to a later day.
    if said.note is None and said.verdict and old_verdict and old_note and old_verdict.about == old_note.about:
        new.append(replace(old_note, about=max(old_note.about, verdict_day)))
    return _store(snapshot, *_exchange(snapshot.notes.get(sentence["id"], ()), new, said.as_of, said.seen))


def restore(snapshot: Snapshot, codes: Sequence[str], as_of: date) -> list[Note]:
    """Bring back some notes of the `history`. Returns those that they replace."""
    offered = {earlier.code for earlier in history(snapshot, as_of)}
    standing = standing_notes(snapshot)
    if unknown := set(codes) - offered - {note.code for note in standing}:
        raise NotFoundError(f'Nothing that was withdrawn or replaced has the code "{min(unknown)}".')
    notes = [note for note in gone_notes(snapshot) if note.code in codes]
    new = [note for note in notes if not note.field]
    old = [note for note in standing if note.subject in {name.subject for name in new}]
    for sentence, own in by_sentence(snapshot, [note for note in notes if note.field]).items():
        going, coming = _exchange(snapshot.notes.get(sentence, ()), own, as_of, None)
        old, new = old + going, new + coming
    return _store(snapshot, old, new)


def judge(snapshot: Snapshot, topic: str, prediction: str, label: str) -> None:
    """A label for evaluation. It changes no result, so that judging stays apart from what is judged."""
    new = _note(_sentence(snapshot, prediction), "judgment", label, topic)
    judgments = (note for note in standing_notes(snapshot) if note.kind == new.kind)
    alike = (n for n in judgments if replace(n, value=label, start=new.start, end=new.end) == new)
    _store(snapshot, [note for note in alike if note.start < new.end and new.start < note.end], [new])


def _sentence(snapshot: Snapshot, prediction: str) -> dict[str, Any]:
    if sentence := sentence_named(snapshot, prediction):
        return sentence
    raise NotFoundError(f'No prediction has the id "{prediction}". `predictions` lists them.')


def _exchange(
    standing: Sequence[Note], new: Sequence[Note], as_of: date, seen: Collection[str] | None
) -> tuple[list[Note], list[Note]]:
    """Of a sentence's notes, those that must go, and of the new, those that change anything.

    An old one may stand on another printing, or on a sentence that was cut differently.
    """
    changes = [
        note
        for note in new
        if {(old.value, old.about) for old in standing if old.kind == note.kind} != {(note.value, note.about)}
    ]
    going = [old for old in standing if old.kind in {note.kind for note in changes}]
    for old in going:
        if not is_known(old, standing, as_of):
            raise ConflictError(f"This would replace a {old.kind} that is hidden as of {as_of}.", is_hidden=True)
        if seen is not None and old.code not in seen:
            raise ConflictError(f"Someone else has saved a {old.kind} on this prediction in the meantime.")
    return going, [note for note in changes if note.value]


def _store(snapshot: Snapshot, old: Sequence[Note], new: Sequence[Note]) -> list[Note]:
    """Returns the old notes, but for one whose words are only given another day."""
    store_notes(snapshot, [*(replace(note, value="") for note in old), *new])
    return [note for note in old if note.value not in {kept.value for kept in new if kept.kind == note.kind == "note"}]


def _days(snapshot: Snapshot, sentence: int, said: Review) -> tuple[str, str]:
    """From when a new verdict and a new note could be known. A note that stands alone may have no day."""
    if said.known_on:
        return (day := _given_day(snapshot, sentence, said.known_on, said.as_of)), day
    here = str(min(said.as_of, snapshot.value("SELECT max(last_day) FROM articles")))
    if said.verdict or said.as_of < date.max:
        return here, here
    dating = ("verdict", "note") if said.known_on is None else ("verdict",)
    return here, max((note.about for note in snapshot.notes.get(sentence, ()) if note.kind in dating), default="")


def _given_day(snapshot: Snapshot, sentence: int, known_on: When, as_of: date) -> str:
    period = parse_period(known_on)
    first = printed_by(snapshot, next(iter(folded_with_reprints(snapshot, [sentence])), [sentence]), date.max)[0]
    if period.last_day < first["first_day"]:
        raise UsageError(f"It was published on {first['published']}, so nothing about it was known from {known_on}.")
    # The default day, which forms send back, is the end of a year if the newest article has only that.
    if period.first_day > max(date.today(), snapshot.value("SELECT max(last_day) FROM articles")):
        raise UsageError(f"{known_on} is in the future, so nothing is known from then yet.")
    if period.last_day > as_of:
        raise UsageError(f"You are reading as of {as_of}, so what is known from {known_on} would be hidden from you.")
    return str(min(period.last_day, max(date.today(), period.first_day)))


def _note(sentence: dict[str, Any], kind: NoteKind, value: str, about: str) -> Note:
    return Note(kind, sentence["key"], value, sentence["field"], sentence["start"], sentence["end"], about)
