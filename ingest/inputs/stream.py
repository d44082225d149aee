"""From paths to dated articles: through folders and containers, with small files spread over the workers."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...core.records import Article, Published
from ...core.workers import Workers, batches
from ...files.input_file import READ_ERRORS, InputFile, OverLimitError
from ..options import ReadOptions
from ..readers.base import ChosenColumns, Problem, Remark
from ..readers.formats import READERS
from .containers import Allowance, is_container, is_document, unpack
from .contents import contents, reader_for
from .folders import find_files

SMALL_FILE = 4_000_000
"""Bytes on disk. Up to this, a worker reads a file whole; a larger one is streamed by the main process."""
PARCEL = 1_000_000
"""Bytes of small files that a worker takes at once."""
FILE_OVERHEAD = 10_000
NAMED_IN_A_REMARK = 5
NOTHING_FOUND = (
    "No records were found. Empty, hidden and read-me files are passed over, and so are archives: "
    "to copy one, ingest what `chronoseek export` writes."
)


class Recognized(NamedTuple):
    """The format of a file. It comes before the file's records."""

    format: str
    file: str


Item = Article | Problem | Remark | ChosenColumns | Recognized


class Task(NamedTuple):
    """A file to read. Its size counts the companions that are read with it."""

    path: Path
    place: PurePath
    size: int


@dataclass(frozen=True)
class Nesting:
    """Where in a container a file lies."""

    depth: int
    allowance: Allowance


class ArticleStream:
    """The articles and problems in some files. Iterate it once; `remarks` then holds what was assumed."""

    def __init__(self, paths: Iterable[Path], options: ReadOptions, workers: Workers | None = None) -> None:
        self._options = options
        self._workers = workers or Workers(1)
        self._files, passed_over = find_files(paths)
        self._total = sum(map(_size, self._files))
        self._finished = 0
        self._current: InputFile | None = None
        self.dates: dict[str, Counter[Published]] = defaultdict(Counter)
        """For each format, how many articles have each publication date."""
        self.files: Counter[str] = Counter()
        """How many files of each format have been read."""
        self.columns: dict[str, Mapping[str, str]] = {}
        """By file, the column that each field of a table is read from: the first, if its header changes."""
        self.remarks: list[str] = []
        if passed_over:
            self.remarks.append(_passed_over(passed_over))

    @property
    def share_read(self) -> float:
        """From 0 to 1, by bytes on disk."""
        return (self._finished + (self._current.position if self._current else 0)) / max(self._total, 1)

    def __iter__(self) -> Iterator[Article | Problem]:
        tasks = _tasks([(path, path) for path in self._files], self._options)
        form, name, is_empty = "", "", True
        for item in self._spread(tasks, self._workers, None):
            if isinstance(item, Recognized):
                form, name = item
                self.files[item.format] += 1
            elif isinstance(item, Remark):
                self.remarks.append(item.message)
            elif isinstance(item, ChosenColumns):
                self.columns[name] = {**item.columns, **self.columns.get(name, {})}
            else:
                is_empty = False
                if isinstance(item, Article):
                    self.dates[form][item.published] += 1
                yield item
        if is_empty and not self.remarks:
            self.remarks.append(NOTHING_FOUND)

    def _spread(self, tasks: Iterable[Task], workers: Workers, nesting: Nesting | None) -> Iterator[Item]:
        outermost = nesting is None
        for is_small, run in groupby(tasks, lambda task: task.size <= SMALL_FILE or task.size > _size(task.path)):
            parcels = batches(run, lambda task: task.size + FILE_OVERHEAD, PARCEL if is_small else 0)
            read = workers.map(partial(_read_parcel, self._options, Path.cwd()), parcels) if is_small else parcels
            for parcel in read:
                for entry in parcel:
                    task, items = (entry, None) if isinstance(entry, Task) else entry
                    file = InputFile(task.path, self._options.encoding, task.place)
                    self._current = file if outermost else self._current
                    yield from _guarded(file, self._any_file(file, nesting)) if items is None else items
                    if outermost:
                        self._current, self._finished = None, self._finished + task.size

    def _any_file(self, file: InputFile, nesting: Nesting | None) -> Iterator[Item]:
        if (items := _items(file, self._options)) is not None:
            yield from items
            return
        depth, allowance = (nesting.depth, nesting.allowance) if nesting else (0, Allowance(file.largest_expansion))
        with TemporaryDirectory(prefix="chronoseek-") as scratch:
            problems = unpack(file, Path(scratch), allowance, depth)
            files, passed_over = find_files([Path(scratch)])
            members = [(path, file.place / path.relative_to(scratch)) for path in files]
            if passed_over := [path for path in passed_over if not path.name.startswith((".", "__"))]:
                yield Remark(_passed_over([Path(file.name, path.relative_to(scratch)) for path in passed_over]))
            tasks = _tasks(members, self._options)
            yield from self._spread(tasks, self._workers.on_this_machine(), Nesting(depth + 1, allowance))
            yield from problems


def _tasks(files: Sequence[tuple[Path, PurePath]], options: ReadOptions) -> Iterator[Task]:
    """The files that no other file reads. Those that may have companions are asked first, a folder at a time."""
    taken: set[str] = set()
    for _, in_folder in groupby(files, lambda file: file[0].parent):
        sizes = {file: _size(file[0]) for file in in_folder}
        for reader in (reader for reader in READERS if reader.companions):
            for path, place in (file for file in sizes if file[0].is_file()):
                file = InputFile(path, options.encoding, place)
                with suppress(*READ_ERRORS):  # reading it will report them
                    if reader.companions and os.path.realpath(path) not in taken and reader.recognizes(file, options):
                        own = {os.path.realpath(other.path) for other in reader.companions(file)}
                        own.discard(os.path.realpath(path))
                        sizes[path, place] += sum(_size(Path(other)) for other in own - taken)
                        taken |= own
        yield from (Task(*file, size) for file, size in sizes.items() if os.path.realpath(file[0]) not in taken)


def _read_parcel(options: ReadOptions, folder: Path, tasks: Sequence[Task]) -> list[Task | tuple[Task, list[Item]]]:
    """Read small files on a worker, leaving containers unread. Relative paths start at `folder`."""
    read: list[Task | tuple[Task, list[Item]]] = []
    for task in tasks:
        file = InputFile(folder / task.path, options.encoding, folder / task.place, name=task.place)
        try:
            items = _items(file, options)
        except READ_ERRORS:
            items = None  # the main process meets it again, and reports it
        read.append(task if items is None else (task, list(_guarded(file, items))))
    return read


def _items(file: InputFile, options: ReadOptions) -> Iterator[Item] | None:
    """Everything that a file's reader gives, or None for a container."""
    if file.path.is_file() and not file.members and is_container(file):
        return None  # a tar file opens with its first member, which a reader would recognize
    if reader := reader_for(file, options):
        named = (
            Remark(f"{file.name}: {i.message}") if isinstance(i, Remark) else i for i in contents(file, reader, options)
        )
        return (item for part in ([Recognized(reader.name, file.name)], named) for item in part)
    if is_document(file):
        message = "a document without text, or in a format that is not read. Save it as DOCX, plain text or PDF."
        return iter([Problem(file.name, 0, "unknown_format", message)])
    return None if file.members else iter([_unknown_format(file)] if file.head(4096).strip() else [])


def _guarded(file: InputFile, items: Iterable[Item]) -> Iterator[Item]:
    line = 0
    try:
        for item in items:
            line = item.line if isinstance(item, Article | Problem) and item.file == file.name else line
            yield item
    except READ_ERRORS as error:
        what = "anything after this record" if line else "the file"
        reason = "too_long" if isinstance(error, OverLimitError) else "unreadable_file"
        yield Problem(file.name, line, reason, f"cannot read {what}: {getattr(error, 'strerror', None) or error}")  # type: ignore[arg-type]


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _passed_over(paths: Sequence[Path]) -> str:
    more = len(paths) - NAMED_IN_A_REMARK
    some = ", ".join(map(str, paths[:NAMED_IN_A_REMARK])) + (f" and {more:,} more" if more > 0 else "")
    return f"Passed over hidden, read-me, page-part, BagIt and report files: {some}."


def _unknown_format(file: InputFile) -> Problem:
    message = (
        "not in a format that Chronoseek reads; `chronoseek ingest --help` lists them. "
        "For a table, name its columns with --field."
    )
    return Problem(file.name, 0, "unknown_format", message)
