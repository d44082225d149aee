"""Which articles are new to an archive. Its index answers, so memory does not grow with the archive."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from ..core.records import Article, Copy, Published
from ..index.fulltext import Identity
from ..index.manifest import Manifest
from ..index.notes import Note, read_notes
from ..index.removed import ANY_NAME, NO_SOURCE, marks_of, names_of, read_marks
from ..index.segments import stored_copies
from ..index.tables import Numbered
from .mended_dates import MendedDate, MendedDates
from .readers.tables.exported import Exported

Skipped = Literal["already_there", "kept_out"]


class Extras(NamedTuple):
    """What an ingest stores beside its articles."""

    copies: list[Copy]
    notes: list[Note]
    mended: list[MendedDate]
    marks: set[bytes] | None
    """What is still kept out, or None if nothing has been restored."""


class Deduplicator:
    """Numbers the new articles of one ingest, and gathers what is to be stored beside them."""

    def __init__(
        self, root: Path, manifest: Manifest, lookup: Callable[[str], Identity | None], restore: bool = False
    ) -> None:
        """`lookup` finds the stored article that has a fingerprint. With `restore`, removed articles come back."""
        self.ingest = manifest.last_ingest + 1
        self._last_id = manifest.last_id
        self._lookup = lookup
        self._uncommitted: dict[str, tuple[int, Identity]] = {}
        copies = stored_copies(root, manifest)
        self._names = {name for copy in copies for name in _names(copy.key, copy.alias, copy.source)}
        self._notes = {note.subject: note for note in read_notes(root)}
        self._dates = {note.key: note.value for note in self._notes.values() if note.kind == "date"}
        self._marks, self._restores = read_marks(root, manifest), restore
        self._mended = MendedDates(root, manifest)
        self._extras = Extras([], [], [], None)
        self.remarks: list[str] = []

    def number_if_new(self, article: Article) -> Numbered | Skipped:
        """The article with a new id, or why it is not to be stored."""
        marks, numbered = [fingerprint := article.fingerprint()], None
        if stored := self._stored_with(fingerprint):
            self._remark_on_correction(article, stored[0])
        else:
            article = self._as_corrected(article, key := article.key())
            # Its file may have been mended too, and then gives the same article under the right date.
            marks = article.fingerprints() if article.first_published else marks
            stored = next(filter(None, map(self._stored_with, marks[1:])), None)
        if stored:
            self._mended.met(stored[0], article)
        if self._marks and self._stays_out(marks, article, None if stored else article.wording()):
            return "kept_out"
        if stored is None:
            self._last_id += 1
            numbered = Numbered(self._last_id, key, fingerprint, self.ingest, article)
            self._uncommitted |= dict.fromkeys(marks, (numbered.id, (key, article.alias, article.source)))
        else:
            where = (article.url, article.page, article.file, article.line)
            self._met_again(Copy(stored[0], article.alias, article.source, *where), stored)
        if isinstance(article, Exported):
            self._take_over(article, marks, stored or (key, article.alias, article.source), is_new=stored is None)
        elif numbered:
            self._mended.added(key, article)
        return numbered or "already_there"

    def finish(self) -> list[MendedDate]:
        """The stored articles that this ingest replaces. Call it once, after the last article."""
        self._extras.mended.extend(mended := self._mended.find())
        return mended

    def take_extras(self, last_id: int | None) -> Extras:
        """What has been gathered since the last call, to be committed with the articles up to `last_id` or with none.

        No article is replaced before all that could take its place are stored.
        """
        waiting = self._extras.mended if last_id not in (None, self._last_id) else []
        extras, self._extras = self._extras, Extras([], [], waiting, None)
        return extras._replace(mended=[]) if waiting else extras

    def committed(self, last_id: int) -> None:
        """Forget the articles up to `last_id`, which the index now finds."""
        self._uncommitted = {mark: entry for mark, entry in self._uncommitted.items() if entry[0] > last_id}

    def _stored_with(self, fingerprint: str) -> Identity | None:
        if entry := self._uncommitted.get(fingerprint):
            return entry[1]
        return self._lookup(fingerprint)

    def _stays_out(self, fingerprints: list[str], copy: Article | Copy, wording: str | None = None) -> bool:
        """Whether it was removed, and is not now restored. Give its `wording` if no copy of it is stored."""
        marks = marks_of(fingerprints, names_of(copy.alias, copy.source))
        if wording:
            marks |= marks_of([*fingerprints, wording], [ANY_NAME] if copy.source else [ANY_NAME, NO_SOURCE])
        if self._marks.isdisjoint(marks):
            return False
        if self._restores:
            self._marks -= marks
            self._extras = self._extras._replace(marks=self._marks)
        return not self._restores

    def _as_corrected(self, article: Article, key: str) -> Article:
        date = self._dates.get(key)
        return corrected(article, Published.fromisoformat(date)) if date else article

    def _remark_on_correction(self, article: Article, key: str) -> None:
        """An ingest changes no stored article, even if an export has its date corrected."""
        if article.first_published and self._dates.get(key) != str(article.published):
            self.remarks.append(
                f"{article.alias or key} is already there, and keeps its date. To take the one in the export: "
                f"chronoseek correct {key} --published {article.published}"
            )

    def _met_again(self, copy: Copy, stored: Identity) -> None:
        """Record a copy of a stored article if it has another id or source. A renamed file adds nothing."""
        if new := _names(copy.key, copy.alias, copy.source) - _names(*stored) - self._names:
            self._names |= new
            self._extras.copies.append(copy._replace(ingest=self.ingest))

    def _take_over(self, article: Exported, fingerprints: list[str], stored: Identity, is_new: bool) -> None:
        """Keep the copies and notes that came with an exported article."""
        for copy in (copy for copy in article.copies if not self._stays_out(fingerprints, copy)):
            self._met_again(copy._replace(key=stored[0]), stored)
        notes = (note if note.kind == "forecaster" else replace(note, key=stored[0]) for note in article.notes)
        for note in (note for note in notes if is_new or note.kind != "date"):
            if self._notes.setdefault(note.subject, note) is note:
                self._extras.notes.append(note)
                self._dates |= {note.key: note.value} if note.kind == "date" else {}


def _names(key: str, alias: str | None, source: str | None) -> set[str]:
    return {f"{key} {name}" for name in names_of(alias, source)}


CORRECTED = "a correction; first read from "


def corrected(article: Article, published: Published) -> Article:
    """The article under another date. It keeps its key, so notes stay and its file cannot bring the old date back."""
    first, origin = article.first_published or str(article.published), article.published_from.removeprefix(CORRECTED)
    if str(published) == first:
        return replace(article, published=published, first_published=None, published_from=origin)
    return replace(article, published=published, first_published=first, published_from=CORRECTED + origin)
