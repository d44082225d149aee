"""The calls that fill, correct, check and export an archive."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ..index.notes import Note
from ..ingest.options import AS_FOUND, ReadOptions
from ..language.periods import When
from ..retrieval.notes import open_with_notes
from ..retrieval.query.scope import EVERYTHING, Scope
from .base import AnyPath, ArchiveBase, as_names, as_paths, as_workers, silent

if TYPE_CHECKING:
    from ..ingest.maintenance.correction import Correction
    from ..ingest.maintenance.reannotation import ReannotationReport
    from ..ingest.maintenance.removal import RemovalReport
    from ..ingest.maintenance.verification import Verification
    from ..ingest.pipeline import IngestReport, Progress
    from ..ingest.preview import Preview
    from ..retrieval.history import EarlierNote


class ArchiveMaintenance(ArchiveBase):
    def ingest(
        self,
        paths: AnyPath | Iterable[AnyPath],
        options: ReadOptions = AS_FOUND,
        *,
        restore: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> IngestReport:
        """Add the articles in some files and folders, here or on a Dask cluster. Running it again adds nothing.

        What was removed stays out, unless `restore` asks for it back.
        """
        from ..ingest.pipeline import ingest

        return ingest(self.folder, as_paths(paths), options, as_workers(workers, scheduler), progress, restore)

    def preview(
        self,
        paths: AnyPath | Iterable[AnyPath],
        options: ReadOptions = AS_FOUND,
        *,
        restore: bool = False,
        workers: int | None = None,
        progress: Progress = silent,
    ) -> Preview:
        """What `ingest` would find and add. Nothing is written."""
        from ..ingest.preview import preview

        return preview(self.folder, as_paths(paths), options, as_workers(workers), progress, restore)

    def remove(
        self,
        articles: str | Iterable[str] = (),
        *,
        sources: str | Iterable[str] = (),
        ingests: int | Iterable[int] = (),
        purge: bool = False,
    ) -> RemovalReport:
        """Take out articles, sources or ingests, and keep them out. `purge` erases all removed text from the disk."""
        from ..ingest.maintenance.removal import remove

        numbers = [ingests] if isinstance(ingests, int) else list(ingests)
        return remove(self.folder, as_names(articles), as_names(sources), numbers, purge)

    def correct(self, article: str, published: When) -> Correction:
        """Mend an article's publication date, and read it again against that."""
        from ..ingest.maintenance.correction import correct

        return correct(self.folder, article, str(published))

    def review(
        self,
        prediction: str,
        *,
        verdict: str | None = None,
        known_on: When | None = None,
        rejected: bool | None = None,
        note: str | None = None,
        scope: Scope = EVERYTHING,
        seen: Collection[str] | None = None,
    ) -> list[Note]:
        """Record a person's word on a prediction. None leaves a part as it is; "" withdraws a verdict or note.

        Returns what it withdrew or replaced. It raises `ConflictError` rather than do so to a note that the scope's
        `as_of` hides or, given `seen`, whose code is not among those.
        """
        from ..analysis.reviewing import Review, review

        said = Review(verdict, known_on, rejected, note, scope.as_of, seen)
        return self._amend(lambda snapshot: review(snapshot, prediction, said))

    def history(self, scope: Scope = EVERYTHING) -> list[EarlierNote]:
        """The corrections that were withdrawn or replaced, the last to go first. Only `as_of` hides any."""
        from ..retrieval.history import history

        return self._read(lambda snapshot: history(snapshot, scope.as_of), searchable=False)

    def restore(self, codes: str | Iterable[str], scope: Scope = EVERYTHING) -> list[Note]:
        """Bring back corrections of the `history`. Returns those that they replace, which join it."""
        from ..analysis.reviewing import restore

        chosen = as_names(codes)
        return self._amend(lambda snapshot: restore(snapshot, chosen, scope.as_of))

    def export(
        self,
        out: AnyPath | TextIO,
        scope: Scope = EVERYTHING,
        *,
        format: str | None = None,
        table: str = "articles",
        force: bool = False,
    ) -> int:
        """Write a table, or with the format "duckdb" all of them, and count its rows. A suffix implies a format."""
        from ..views.exports import export

        if isinstance(out, str | os.PathLike):
            return self._read(
                lambda snapshot: export(snapshot, Path(out), format, table, scope, force), searchable=False
            )
        with open_with_notes(self.folders, searchable=False) as snapshot:  # never twice, as a stream cannot be rewound
            return export(snapshot, out, format, table, scope, force)

    def verify(self, *, mend: bool = True, workers: int | None = None, progress: Progress = silent) -> Verification:
        """Check every stored file and, with `mend`, make the index and any damaged annotations again."""
        from ..ingest.maintenance import verification

        return verification.mend(self.folder, workers, progress) if mend else verification.check(self.folder, progress)

    def reannotate(
        self, *, everything: bool = False, workers: int | None = None, progress: Progress = silent
    ) -> ReannotationReport:
        """Read again, from the stored text, the articles that other annotators read."""
        from ..ingest.maintenance.reannotation import reannotate

        return reannotate(self.folder, everything, workers, progress)

    def merge_forecasters(self, names: str | Iterable[str], into: str) -> None:
        """Record that some forecasters are one with another."""
        from ..analysis.forecasters.corrections import merge

        self._amend(lambda snapshot: merge(snapshot, as_names(names), into))

    def split_forecaster(self, name: str, predictions: str | Iterable[str] = ()) -> None:
        """Record that a spelling is a forecaster of its own, or that some predictions are by the forecaster `name`."""
        from ..analysis.forecasters.corrections import split

        self._amend(lambda snapshot: split(snapshot, name, as_names(predictions)))

    def rename_forecaster(self, name: str, new_name: str) -> None:
        """Record the name to show for a forecaster."""
        from ..analysis.forecasters.corrections import rename

        self._amend(lambda snapshot: rename(snapshot, name, new_name))

    def restore_forecaster(self, name: str) -> list[Note]:
        """Withdraw every merge, split and renaming that has this name on either side, and return them."""
        from ..analysis.forecasters.corrections import undo

        return self._amend(lambda snapshot: undo(snapshot, name))
