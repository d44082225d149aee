"""Stored articles whose date has since been mended in their own file, so that the new reading takes their place.

A notice that is printed again has the same words under another date too. So an article is replaced only if its file
no longer gives the old date, is otherwise still that file, and gives the new one to what is plainly the same record.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..core.records import Article
from ..index.manifest import Manifest
from ..index.parquet import read_columns
from ..index.segments import stored_copies, stored_with_ids
from .dates.path_dates import MONTH

_DATE_PARTS = re.compile(rf"(?ix)\d+|(?<![a-z]){MONTH}(?![a-z])|[\W_]")


class NewRecord(NamedTuple):
    """A record that this ingest added."""

    key: str
    published: str
    file: str
    line: int
    alias: str | None
    source: str | None


class MendedDate(NamedTuple):
    id: int
    key: str
    was: str
    new: NewRecord

    def __str__(self) -> str:
        new = self.new
        return f"{new.file}, line {new.line}: {new.alias or new.key} is now dated {new.published}; it was {self.was}."


class MendedDates:
    """Is shown each article of an ingest, and at the end says which stored ones they replace."""

    def __init__(self, root: Path, manifest: Manifest) -> None:
        self._root, self._manifest = root, manifest
        self._met: set[str] = set()
        self._known: Counter[str] = Counter()
        self._added: Counter[str] = Counter()
        self._new: dict[str, list[NewRecord]] = defaultdict(list)

    def met(self, key: str, article: Article) -> None:
        if self._manifest.segments:
            self._met.add(key)
            self._known[article.file] += 1

    def added(self, key: str, article: Article) -> None:
        if self._manifest.segments:
            where = (article.file, article.line, article.alias, article.source)
            self._new[article.wording()].append(NewRecord(key, str(article.published), *where))
            self._added[article.file] += 1

    def find(self) -> list[MendedDate]:
        if not self._new:
            return []
        suspects, sizes = self._suspects()
        pairs = list(self._pairs(suspects))
        paired = Counter(mended.new.file for mended, _, _ in pairs)
        in_place = {(mended.new.file, old_file) for mended, old_file, _ in pairs}
        still_held = {(new, old) for new, old in in_place if 2 * (self._known[new] + paired[new]) > sizes[old]}
        # Without an id or its old line, a record is known only if the file has gained nothing else.
        return [
            mended
            for mended, old_file, is_sure in pairs
            if ((file := mended.new.file), old_file) in still_held and (is_sure or paired[file] == self._added[file])
        ]

    def _suspects(self) -> tuple[set[int], Counter[str]]:
        """The ids of articles that were not met though their file or id was, and how many each file brought."""
        aliases = {(new.alias, new.source) for alike in self._new.values() for new in alike if _is_id(new.alias)}
        shapes, paths = set(map(_shape, self._added)), set(map(os.path.realpath, self._added))
        suspects, sizes, is_read = set[int](), Counter[str](), dict[str, bool]()
        for segment in self._manifest.segments:
            table = read_columns(self._root, segment, "articles", ["id", "key", "file", "alias", "source"])
            for identifier, key, file, alias, source in zip(*(column.to_pylist() for column in table), strict=True):
                sizes[file] += 1
                if key in self._met:
                    continue
                if file not in is_read:
                    is_read[file] = _shape(file) in shapes and (os.path.realpath(file) in paths or _is_gone(file))
                if is_read[file] or (alias, source) in aliases:
                    suspects.add(identifier)
        return suspects, sizes

    def _pairs(self, suspects: set[int]) -> Iterator[tuple[MendedDate, str, bool]]:
        """Each likely replacement, the old article's file, and whether the new has its id or line."""
        copied_in = defaultdict(set)
        for copy in stored_copies(self._root, self._manifest) if suspects else ():
            copied_in[copy.key].add(copy.file)
        for stored in stored_with_ids(self._root, self._manifest, suspects):
            old = stored.article
            rivals = self._new.get(old.wording(), [])
            fitting = [new for new in rivals if _may_replace(new, old)]
            if fitting and copied_in[stored.key] <= {old.file}:  # or else another file vouches for the old date
                new = min(fitting, key=lambda new: (new.alias != old.alias, abs(new.line - old.line)))
                rivals.remove(new)
                is_sure = bool(old.alias and new.alias) or new.line == old.line
                yield MendedDate(stored.id, stored.key, str(old.published), new), old.file, is_sure


def _may_replace(new: NewRecord, old: Article) -> bool:
    if new.source and old.source and new.source != old.source:
        return False
    if new.alias and old.alias:
        return new.alias == old.alias and (_is_same_file(new.file, old.file) or _is_id(old.alias))
    return _is_same_file(new.file, old.file)


def _is_id(alias: str | None) -> bool:
    """Whether it names a record outside its own file too, as a row's number does not."""
    return bool(alias and not alias.isdecimal())


def _is_same_file(new: str, old: str) -> bool:
    """Also if it has been moved, or the date in its name mended."""
    return os.path.realpath(new) == os.path.realpath(old) or (_shape(new) == _shape(old) and _is_gone(old))


def _shape(file: str) -> str:
    """A file's name without anything that could be a date."""
    return _DATE_PARTS.sub("", os.path.basename(file))  # noqa: PTH119 - it is called for every stored file


def _is_gone(file: str) -> bool:
    """Whether there is no such file, nor a container that could hold it."""
    return not any(os.path.isfile(path) for path in (Path(file), *Path(file).parents))  # noqa: PTH113 - never raises
