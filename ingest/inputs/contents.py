"""What one file holds: dated articles, and a Problem for every record that gives none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...core.records import Article
from ...core.text import without_surrogates
from ...files.input_file import LONGEST_RECORD, READ_ERRORS, InputFile
from ...files.rows import too_long
from ..dates.dating import FileDating
from ..options import ReadOptions
from ..readers.base import ChosenColumns, Problem, Reader, Record, Remark
from ..readers.formats import READERS

_UNDECODED = re.compile("[\udc80-\udcff]")
_WORDS = ("title", "text", "date", "date_field", "alias", "source", "author", "url", "page")


def reader_for(file: InputFile, options: ReadOptions) -> Reader | None:
    if not file.path.is_file() and not file.path.is_dir():
        raise OSError("it is a pipe, a device or a broken link. Save it as a file first.")
    return next((reader for reader in READERS if reader.recognizes(file, options)), None)


def contents(
    file: InputFile, reader: Reader, options: ReadOptions
) -> Iterator[Article | Problem | Remark | ChosenColumns]:
    def again() -> Iterator[Record]:
        with suppress(*READ_ERRORS):  # the first pass reports it
            items = reader.read(InputFile(file.path, file.encoding, file.place), options)
            yield from (item for item in items if isinstance(item, Record))

    dating = FileDating(file, options, again)
    for item in reader.read(file, options):
        dating.is_table = dating.is_table or isinstance(item, ChosenColumns)
        record = _checked(file, item) if isinstance(item, Record) else item
        yield _dated(file, record, dating) if isinstance(record, Record) else record
    yield from dating.remarks()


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
        return replace(record, **{name: without_surrogates(value) for name, value in words.items()})  # type: ignore[arg-type]
    return record


def _dated(file: InputFile, record: Record, dating: FileDating) -> Article | Problem:
    published = dating.published(record)
    if isinstance(published, Problem):
        return published
    article = Article(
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
        form=record.form,
    )
    return record.restore(article) if record.restore else article
