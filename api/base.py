"""Opening an archive for one call, and reading the arguments that many calls take."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager, suppress
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from ..core.errors import UsageError
from ..index.manifest import read_manifest
from ..index.members import distinct_folders
from ..index.notes import Note, read_notes
from ..index.pooled_notes import standing_notes
from ..index.snapshot import ArchiveReplacedError, Snapshot, open_snapshot
from ..retrieval.cache import NO_CACHE, ResultCache
from ..retrieval.notes import open_with_notes
from ..retrieval.privacy import hide_paths

if TYPE_CHECKING:
    from ..core.workers import Workers

AnyPath = str | os.PathLike[str]
Answer = TypeVar("Answer")


def silent(share: float, records: int) -> None:
    """The default progress callback, which shows nothing."""


def as_paths(paths: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def as_names(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def as_workers(count: int | None, scheduler: str | None = None) -> Workers:
    from ..core.workers import Workers
    from ..ingest.cluster import Cluster

    return Cluster(scheduler) if scheduler else Workers(count)


class ArchiveBase:
    def __init__(self, folder: AnyPath | Iterable[AnyPath], *, cache: bool = False) -> None:
        self.folders = distinct_folders(path.expanduser() for path in as_paths(folder))
        self._cache = ResultCache() if cache else NO_CACHE
        self._hides_paths = False

    @property
    def folder(self) -> Path:
        """The one folder of an archive that is to be changed. Several can only be asked, and given notes."""
        if len(self.folders) > 1:
            raise UsageError("This works on one archive at a time. Name only one.")
        return self.folders[0]

    def without_paths(self) -> Self:
        """The same archive, whose lists and articles leave out any id, address or other cell that names a file."""
        hiding = copy(self)
        hiding._hides_paths, hiding._cache = True, NO_CACHE if self._cache is NO_CACHE else ResultCache()
        return hiding

    def notes(self) -> list[Note]:
        """All that people have said and not withdrawn."""
        if len(self.folders) > 1:
            return self._read(standing_notes, searchable=False)
        read_manifest(self.folder)  # the notes of a damaged archive can still be read
        return read_notes(self.folder)

    def _read(self, ask: Callable[[Snapshot], Answer], *, searchable: bool = True, private: bool = False) -> Answer:
        def asked(snapshot: Snapshot) -> Answer:
            if self._hides_paths:
                hide_paths(snapshot)
            return ask(snapshot)

        return _retried(lambda: open_with_notes(self.folders, searchable=searchable, private=private), asked)

    def _amend(self, change: Callable[[Snapshot], Answer]) -> Answer:
        """Add to the notes, with nobody else's coming between."""
        from ..analysis.reviewing import taking_turns

        with taking_turns(self.folders):
            return self._read(change, searchable=False)

    def _kept(self, key: Hashable, ask: Callable[[Snapshot], Answer]) -> Callable[[Snapshot], Answer]:
        """`ask`, answered from the cache if there is one."""
        return lambda snapshot: self._cache.get(snapshot, key, lambda: ask(snapshot))

    def _measure(self, ask: Callable[[Snapshot], Answer]) -> Answer:
        """An evaluation sees the machine's work without people's corrections."""
        return _retried(lambda: open_snapshot(self.folders), ask)


def _retried(opening: Callable[[], AbstractContextManager[Snapshot]], ask: Callable[[Snapshot], Answer]) -> Answer:
    while True:
        with suppress(ArchiveReplacedError), opening() as snapshot:
            return ask(snapshot)
