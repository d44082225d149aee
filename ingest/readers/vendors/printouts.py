"""A database's export as lines of text, whether it was saved as TXT, HTML, RTF or DOCX."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import lru_cache
from html import unescape
from itertools import islice, pairwise
from typing import IO, Literal, NamedTuple

from ....files.encodings import decoded
from ....files.input_file import LONGEST_RECORD, InputFile
from ....files.rows import too_long
from ..base import Problem
from ..markup import name_of, parse_html, root_name, text_of, xml_records

SAMPLE = 1_000_000
"""Bytes in which an export must show itself. Styles, logos and a table of contents come first."""
SAMPLE_PARAGRAPHS = 8000
"""Paragraphs in which a DOCX export must show itself. A cover takes a dozen for each of 500 documents."""
STRAY_NULS = 8
WRAPPED = range(40, 131)
"""The lengths of a line that was broken to fit a page."""
LONGEST_NOTICE = 400
NO_DATE = "The export gives none for this article."

_DOCX_TEXT = "word/document.xml"
_DOCX_MARKS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
_HTML_ROOTS = frozenset("html head body meta title style div a".split())
# A table or a container may hold a whole export in one of its cells.
_OTHER_FORMAT = re.compile(r'\s*(?:[{\[]\s*["{]|%PDF|WARC/|[\w ."-]{0,40}(?:[,;\t|][A-Za-z"_][\w ."-]{0,40})+[\r\n])')
_PICTURE = re.compile(r"[0-9a-fA-F]{128,}")
SENTENCE_END = re.compile(r"[.!?:][\"'”’»)]*$")
_FULL_STOP = re.compile(r"[.!?。][\"'”’»)]*$")
_PLAIN_WORD = re.compile(r"(?<!\S)[a-zà-ÿ]{2}")
_NOTICE = re.compile(
    r"^\(?(?:©|(?i:copyright|\(c\)),? ?(?:©|\([cC]\)|\(?\d{4}\b(?! (?!by )[a-z])|[A-Z][^.]{0,60}\d{4}\.?$))"
    r"|(?:^|[.,] )(?i:all rights reserved|tous droits réservés|alle rechte vorbehalten|alle rechten voorbehouden"
    r"|todos los derechos reservados)\.?\)?$"
)
_LINE_MARK = re.compile("\uf8f0(\\d{1,10})\uf8f0")


class Gap(IntEnum):
    """What comes before a line."""

    LINE_BREAK = 0
    PARAGRAPH_MARK = 1
    SPACE = 2


class Line(NamedTuple):
    """A line that is not empty, with its white space folded. `number` counts paragraphs in DOCX and RTF."""

    number: int
    text: str
    gap: Gap
    indented: bool = False


class FieldLabels:
    """The labels that open an export's fields, as in `Byline: Ada Penrose`, from a pattern for each field's name."""

    def __init__(self, patterns: Mapping[str, str]) -> None:
        named = "|".join(f"(?P<{name}>{words})" for name, words in patterns.items())
        self.match = re.compile(f"(?i)(?:{named}) ?: ?").match

    def name(self, line: Line) -> str | None:
        """The field whose label opens the line, if any."""
        label = self.match(line.text)
        return label.lastgroup if label else None


def kind(file: InputFile) -> Literal["docx", "rtf", "html", "text"] | None:
    if file.members:
        return "docx" if any(member.filename == _DOCX_TEXT for member in file.members) else None
    if file.opening.lstrip().startswith("{\\rtf"):
        return "rtf"
    if root := root_name(file):
        return "html" if root.lower() in _HTML_ROOTS else None
    return None if file.opening.count("\0") > STRAY_NULS or _OTHER_FORMAT.match(file.opening) else "text"


def first_text(file: InputFile) -> str:
    """The first SAMPLE bytes of a file, as text."""
    return decoded(file.head(SAMPLE), file.text_encoding)


@lru_cache(maxsize=1)
def sample(file: InputFile) -> str:
    """The first lines, roughly, for recognizing an export. Empty for a file that cannot be one."""
    match kind(file):
        case "docx":
            text = "\n".join(line.text for line in islice(_docx_lines(file), SAMPLE_PARAGRAPHS))
        case "rtf":
            text = _rtf_text(first_text(file))
        case "html":
            text = re.sub(r"(?i)</?(?:p|div|br|tr|h\d)\b[^<>]*>", "\n", first_text(file))
            text = unescape(re.sub(r"<[^<>]*>", "", text))
        case "text":
            text = first_text(file)
        case _:
            text = ""
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def lines_of(file: InputFile) -> Iterator[Line]:
    match kind(file):
        case "docx":
            return _docx_lines(file)
        case "rtf":
            return _rtf_lines(file)
        case "html":
            return _html_lines(file)
    return text_lines(enumerate(file.lines(), 1))


def text_lines(numbered: Iterable[tuple[int, str]], usual: Gap = Gap.LINE_BREAK) -> Iterator[Line]:
    """Lines from plain lines or paragraphs, each with its number. An empty one separates paragraphs."""
    gap = Gap.SPACE
    for number, raw in numbered:
        for part in raw.replace("\ufeff", "").replace("\0", "").strip("\r\n").split("\n"):
            if text := " ".join(part.split()):
                yield Line(number, text, gap, part.startswith("    "))
            gap = Gap.LINE_BREAK if text else Gap.SPACE
        gap = max(gap, usual)


class _DocxText(InputFile):
    """The part of a DOCX that holds its text. An export has six more parts for each article, which stay packed."""

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        with InputFile(self.path).seekable() as stream, zipfile.ZipFile(stream) as packed:
            try:
                part = packed.open(_DOCX_TEXT)
            except (RuntimeError, ValueError) as error:
                raise OSError(f"it is encrypted or damaged ({error}).") from error
            with part:
                yield part


def _docx_lines(file: InputFile) -> Iterator[Line]:
    paragraphs = (
        "".join(
            (part.text or "") if name_of(part) == "t" else _DOCX_MARKS.get(name_of(part), "")
            for run in paragraph.iter("{*}r")
            for part in run
        )
        for paragraph in xml_records(_DocxText(file.path), "p")
    )
    return text_lines(enumerate(paragraphs, 1), Gap.SPACE)


def _rtf_text(rtf: str) -> str:
    """A line for each paragraph, with U+2028 at the line breaks inside it."""
    from striprtf.striprtf import rtf_to_text

    # striprtf would walk through pictures a digit at a time, add each link's address, and end cells with "|".
    rtf = _PICTURE.sub("", rtf).replace("{\\field{", "{\\field {")
    rtf = re.sub(r"\\(?:(line)|(?:nest)?cell)(?![a-z]) ?", lambda word: "\u2028" if word[1] else "\t", rtf)
    try:
        text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise OSError(f"it is damaged RTF ({error}).") from error
    # RTF spells a character beyond 16 bits as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _rtf_lines(file: InputFile) -> Iterator[Line]:
    paragraphs = _rtf_text(file.text()).split("\n")
    return text_lines(enumerate((text.replace("\u2028", "\n") for text in paragraphs), 1), Gap.PARAGRAPH_MARK)


def _html_lines(file: InputFile) -> Iterator[Line]:
    # Each block is marked with its line in the file, which its text alone would not tell.
    marked = (
        re.sub(r"(?i)<(?:p|div)\b[^<>]*>", f"\\g<0>\uf8f0{number}\uf8f0", line)
        for number, line in enumerate(file.text().split("\n"), 1)
    )

    def paragraphs() -> Iterator[tuple[int, str]]:
        number = 1
        for paragraph in text_of(parse_html("\n".join(marked)).find("body")).split("\n\n"):
            number = int(mark[1]) if (mark := _LINE_MARK.search(paragraph)) else number
            yield number, _LINE_MARK.sub("", paragraph).strip()

    return text_lines(paragraphs(), Gap.SPACE)


def cut_after(file: InputFile, lines: Iterable[Line], ends: Callable[[Line], object]) -> Iterator[list[Line] | Problem]:
    """Runs of lines, each with the line that ends it. The last run may lack one."""
    run: list[Line] = []
    size = 0
    for line in lines:
        if size <= LONGEST_RECORD:
            run.append(line)
        size += len(line.text)
        if ends(line):
            yield run if size <= LONGEST_RECORD else too_long(file, run[0].number)
            run, size = [], 0
    if run:
        yield run if size <= LONGEST_RECORD else too_long(file, run[0].number)


def cut_short(file: InputFile, line: int) -> Problem:
    return Problem(file.name, line, "malformed", "the article breaks off before its end. Download it again.")


def find(lines: Sequence[Line], pattern: re.Pattern[str], start: int = 0, stop: int | None = None) -> int | None:
    """The index of the first line, from `start` up to `stop`, that opens with the pattern."""
    return next((at for at in range(len(lines))[start:stop] if pattern.match(lines[at].text)), None)


def paragraph_start(lines: Sequence[Line], at: int) -> int:
    return next((start for start in range(at, 0, -1) if lines[start].gap), 0)


def paragraph_end(lines: Sequence[Line], at: int) -> int:
    """The index after the last line of the paragraph that holds line `at`."""
    return next((end for end in range(at + 1, len(lines)) if lines[end].gap), len(lines))


def one_line(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines)


def is_sentence(paragraph: str) -> bool:
    """Whether a paragraph is running text, though it opens like a field: `NOTE: The pier is shut on Sundays.`"""
    return bool(_FULL_STOP.search(paragraph[-5:])) and len(_PLAIN_WORD.findall(paragraph)) > 1 + paragraph.count(";")


def is_notice(paragraph: str) -> bool:
    """Whether a paragraph is a publisher's copyright line."""
    return len(paragraph) <= LONGEST_NOTICE and bool(_NOTICE.search(paragraph))


def prose(lines: Sequence[Line]) -> str:
    """The lines as text, with an empty line between paragraphs and a line break where a line was only wrapped."""
    all_wrapped = all(len(line.text) < WRAPPED.stop for line in lines)

    def before(previous: Line, line: Line) -> str:
        runs_on = len(previous.text) in WRAPPED and not SENTENCE_END.search(previous.text)
        wrapped = runs_on or (all_wrapped and line.gap == Gap.LINE_BREAK)
        return "\n" if wrapped and line.gap != Gap.SPACE else "\n\n"

    return one_line(lines[:1]) + "".join(before(previous, line) + line.text for previous, line in pairwise(lines))
