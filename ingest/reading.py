"""From paths to dated articles, with a Problem for every record that gives none."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..records import Article
from .dating import FileDating
from .files import LONGEST_RECORD, READ_ERRORS, InputFile, find_files
from .options import ReadOptions
from .readers import READERS
from .readers.base import Problem, Reader, Record, too_long

_UNDECODED = re.compile("[\udc80-\udcff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WORDS = ("title", "text", "date", "date_field", "alias", "source", "author", "url", "page")


class Reading:
    """One pass over some files. Iterate it once; `remarks` then holds what was assumed."""

    def __init__(
        self, paths: Iterable[Path], options: ReadOptions, is_own: Callable[[Path], bool] = lambda _: False
    ) -> None:
        self._options = options
        found, passed_over = find_files(paths, is_own)
        self._sizes = {path: _size(path) for path in found}
        self._total = sum(self._sizes.values())
        self._finished = 0
        self._current: InputFile | None = None
        self.remarks: list[str] = []
        if passed_over:
            names = ", ".join(str(path) for path in passed_over[:5])
            more = f" and {len(passed_over) - 5:,} more" if len(passed_over) > 5 else ""
            self.remarks.append(f"Passed over hidden and read-me files: {names}{more}.")

    @property
    def share_read(self) -> float:
        """From 0 to 1, by bytes on disk."""
        return (self._finished + (self._current.position if self._current else 0)) / max(self._total, 1)

    def __iter__(self) -> Iterator[Article | Problem]:
        for path, size in self._sizes.items():
            file = self._current = InputFile(path, self._options.encoding)
            line = 0
            try:
                for item in self._read(file):
                    line = item.line
                    yield item
            except READ_ERRORS as error:
                what = "anything after this record" if line else "the file"
                cause = getattr(error, "strerror", None) or error
                yield Problem(file.name, line, "unreadable_file", f"cannot read {what}: {cause}")
            self._current = None
            self._finished += size

    def _read(self, file: InputFile) -> Iterator[Article | Problem]:
        if not file.path.is_file() and not file.path.is_dir():
            raise OSError("it is a pipe, a device or a broken link. Save it as a file first.")
        reader = next((r for r in READERS if r.recognizes(file, self._options)), None)
        if reader is None:
            if file.head(4096).strip():
                yield _unknown_format(file)
            return
        dating = FileDating(file.name, self._options, lambda: self._records_again(file, reader))
        guessed: set[str | None] = set()
        for item in reader.read(file, self._options):
            guessed.add(item.guessed_text_field if isinstance(item, Record) else None)
            record = _checked(file, item) if isinstance(item, Record) else item
            yield _dated(file, record, dating) if isinstance(record, Record) else record
        if columns := '", "'.join(sorted(filter(None, guessed))):
            self.remarks.append(
                f'{file.name}: the text was taken from "{columns}". --field text=COLUMN decides otherwise.'
            )
        if years := dating.assumed_years:
            span = " to ".join(map(str, sorted({min(years), max(years)})))
            self.remarks.append(f"{file.name}: two-digit years were read as {span}. --century decides otherwise.")

    def _records_again(self, file: InputFile, reader: Reader) -> Iterator[Record]:
        with suppress(*READ_ERRORS):  # the first pass reports it
            items = reader.read(InputFile(file.path, file.encoding), self._options)
            yield from (item for item in items if isinstance(item, Record))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _unknown_format(file: InputFile) -> Problem:
    names = ", ".join(reader.name for reader in READERS)
    message = (
        f"not in a format that Chronoseek reads ({names}). A CSV file needs a header, "
        'with columns such as "date" and "text" or others named with --field.'
    )
    return Problem(file.name, 0, "unknown_format", message)


def _checked(file: InputFile, record: Record) -> Record | Problem:
    if len(record.title) + len(record.text) > LONGEST_RECORD:
        return too_long(file, record.line)
    if not (record.title.strip() or record.text.strip()):
        hint = 'If a column holds the text, name it with --field text="COLUMN".'
        return Problem(file.name, record.line, "no_text", f"neither title nor text. {hint}")
    words = {name: value for name in _WORDS if (value := getattr(record, name))}
    try:
        "".join(words.values()).encode()
    except UnicodeEncodeError:
        if any(map(_UNDECODED.search, words.values())):
            message = "some bytes are not text in the file's encoding. Save it as UTF-8, or give --encoding."
            return Problem(file.name, record.line, "wrong_encoding", message)
        # JSON can spell half of an emoji, which no encoding can store.
        return replace(record, **{name: _SURROGATE.sub("\ufffd", value) for name, value in words.items()})  # type: ignore[arg-type]
    return record


def _dated(file: InputFile, record: Record, dating: FileDating) -> Article | Problem:
    published = dating.published(record)
    if isinstance(published, Problem):
        return published
    return Article(
        published,
        record.title,
        record.text,
        alias=record.alias,
        source=record.source,
        author=record.author,
        url=record.url,
        page=record.page,
        published_from=f"{record.date_field}: {record.date}",
        file=file.name,
        line=record.line,
    )
