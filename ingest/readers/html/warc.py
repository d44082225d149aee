"""Web crawls: WARC, and the WARC files in a WACZ."""

import logging
import re
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from ....files.encodings import decoded, encoding_of
from ....files.input_file import LONGEST_RECORD, OPENING, READ_ERRORS, InputFile
from ....files.rows import too_long
from ....language.written_dates import is_ambiguous, readings
from ...options import ReadOptions
from ..base import Problem, Record, Remark
from .stories import story

_VERSION = re.compile(rb"WARC/[01]\.\d+[ \t]*[\r\n]+")
_PACKED_CRAWL = re.compile(r"archive/.+\.warc(?:\.gz)?")
_CHARSET = re.compile(r"""(?i)charset=["']?([\w-]+)""")
_HINT = "The page does not say when it was published, and the time of the crawl is no guide."


def recognizes(file: InputFile, options: ReadOptions) -> bool:
    return bool(_VERSION.match(file.head(16)))


def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark]:
    """The stories in a crawl. A record's "line" is its number in the file."""
    stories = no_stories = others = 0
    with file.binary() as stream:
        for number, entry in enumerate(_entries(stream), 1):
            if entry is None:
                yield Problem(file.name, number, "malformed", "the record's headers cannot be read.")
            elif not _is_page(entry):
                others += entry.rec_type in ("response", "revisit", "resource", "conversion")
            elif found := _page(file, number, entry, options):
                stories += 1
                yield found
            else:
                no_stories += 1
    if no_stories or others or not stories:
        yield Remark(
            f"passed over {no_stories:,} pages without a story, such as home and index pages, "
            f"and {others:,} revisits, redirects, errors and files that are not HTML."
        )


def _entries(stream: IO[bytes]) -> Iterator[Any]:
    """The records of a WARC file, going on past a damaged one, where warcio's own iterator stops."""
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.recordloader import ArcWarcRecordLoader

    logging.getLogger("warcio").setLevel(logging.ERROR)  # it would print an odd address as it is, escape codes and all
    loader = ArcWarcRecordLoader(verify_http=False)
    while line := stream.readline(OPENING):
        if _VERSION.fullmatch(line):
            try:
                entry = loader.parse_record_stream(stream, line, known_format="warc")
            except (ArchiveLoadFailed, AttributeError, EOFError):  # AttributeError: a response without an address
                entry = None
            yield entry if entry and entry.length is not None else None
            while entry and entry.length and entry.raw_stream.read(OPENING):
                pass
            if entry and entry.length and entry.raw_stream.limit:
                raise OSError("it is cut short.")


def _is_page(entry: Any) -> bool:
    headers = _page_headers(entry)
    if entry.rec_type == "response" and headers and headers.get_statuscode() in ("200", "203"):
        return "html" in headers.get_header("Content-Type", "html").lower()
    return entry.rec_type == "resource" and "html" in headers.get_header("Content-Type", "").lower()


def _page_headers(entry: Any) -> Any:
    """The headers that describe a record's content. A `resource` is a page without the server's reply around it."""
    return entry.rec_headers if entry.rec_type == "resource" else entry.http_headers


def _page(file: InputFile, number: int, entry: Any, options: ReadOptions) -> Record | Problem | None:
    url = entry.rec_headers.get_header("WARC-Target-URI", "").strip("<>")
    content = entry.content_stream().read(LONGEST_RECORD + 1)
    if len(content) > LONGEST_RECORD:
        return too_long(file, number)
    entry.raw_stream.read(OPENING)
    if entry.raw_stream.limit:
        raise OSError(f"it is cut short within {url}.")
    packing = _page_headers(entry).get_header("Content-Encoding")
    if packing and b"<" not in content[:8] and re.search(rb"[\0-\x08]", content[:1024]):
        return Problem(file.name, number, "malformed", f'{url} is compressed as "{packing}" and cannot be unpacked.')
    charset = _CHARSET.search(_page_headers(entry).get_header("Content-Type", ""))
    codec = file.encoding or encoding_of(content, charset[1] if charset else None).codec
    record = story(decoded(content, codec), number, url) if codec else None
    if record and not record.date:
        return Problem(file.name, number, "no_publication_date", f"no publication date for {url}. {_HINT}")
    if record and not (record.date_order or options.date_order) and is_ambiguous(readings(record.date)):
        message = f'"{record.date}" on {url} can be read in more than one order. Give --date-order dmy or mdy.'
        return Problem(file.name, number, "ambiguous_date", message)
    return record


def recognizes_wacz(file: InputFile, options: ReadOptions) -> bool:
    names = [member.filename for member in file.members]
    return "datapackage.json" in names and any(map(_PACKED_CRAWL.fullmatch, names))


def read_wacz(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark]:
    """The stories in the crawls of a WACZ. Its list of pages carries crawl times, and is not read."""
    with file.seekable() as stream, zipfile.ZipFile(stream) as packed, TemporaryDirectory() as scratch:
        for name in sorted(filter(_PACKED_CRAWL.fullmatch, packed.namelist())):
            crawl = InputFile(Path(scratch, "crawl"), file.encoding, file.place / name, f"{file.name}/{name}")
            try:
                with packed.open(name) as member, crawl.path.open("wb") as copy:
                    shutil.copyfileobj(member, copy)
                yield from read(crawl, options)
            except (*READ_ERRORS, RuntimeError) as error:  # RuntimeError: a password, or an unknown compression
                yield Problem(crawl.name, 0, "unreadable_file", f"cannot read all of the file: {error}")
