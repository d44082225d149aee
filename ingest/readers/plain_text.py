"""A text file or a Word document: one article, dated by its name, its folder or a line over its text."""

import re
from collections.abc import Iterator

from ...files.input_file import LONGEST_RECORD, InputFile
from ...files.rows import too_long
from ...language.en.sentences import OPENERS, WRAPPED_WIDTH
from ..dates.path_dates import date_in_name, words_in_name
from ..dates.text_headers import header_field, header_lines, opens_with_headline, text_date
from .base import Problem, Record
from .markup import root_name
from .prose import is_writing
from .vendors import printouts

NOT_ARTICLES = frozenset(
    """.py .js .ts .css .c .h .cpp .java .rb .go .rs .php .r .sh .bat .ps1 .sql .log .ini .cfg .conf .toml .yaml .yml
    .csv .tsv .json .jsonl .xml .xsl .dtd .ps .eps .ris .bib .eml .mbox .srt .vtt""".split()
)
"""Suffixes of files that are never plain text, lest one that no reader knows be stored as an article."""
JUDGED = 16_384
"""How many bytes at the start of a file decide whether it is prose."""
LONGEST_HEADLINE = 160
SHORT_LINE = 0.75
"""The most that a headline's length may be, as a share of the longest line near it."""

_SENTENCE_END = re.compile(r"(?:(?<![A-Z])\.|[,;:。、-])[\"'”’」]?$")


def recognizes(file: InputFile) -> bool:
    if file.place.suffix.lower() in NOT_ARTICLES or file.members or _is_markup(file) or not file.text_encoding:
        return False
    opening = file.head(JUDGED).decode(file.text_encoding, errors="replace")
    return not opening.startswith(("%PDF", "{\\rtf")) and is_writing(opening)


def read(file: InputFile) -> Iterator[Record | Problem]:
    text = whole_text(file)
    yield too_long(file, 1) if text is None else _article(file, text)


def recognizes_document(file: InputFile) -> bool:
    return printouts.kind(file) in ("docx", "rtf") and is_writing(printouts.sample(file)[:JUDGED])


def read_document(file: InputFile) -> Iterator[Record]:
    lines = printouts.lines_of(file)
    yield _article(file, "".join(("\n\n" if line.gap else "\n") + line.text for line in lines).strip())


def _article(file: InputFile, text: str) -> Record:
    head = header_lines(text)
    dated = text_date(file.place, head, text)
    first, _, rest = text.partition("\n")
    if title := header_field(head, "title|headline"):
        text = rest.strip() if first.strip().endswith(title) else text
    elif _is_headline(first.strip(), rest) or opens_with_headline(head):
        title, text = first.strip(" \t#"), rest.strip()
    return Record(
        1,
        *dated,
        title=title or _name(file),
        text=text,
        source=header_field(head, "source|publication|newspaper") or None,
        author=header_field(head, "author|byline") or None,
    )


def whole_text(file: InputFile) -> str | None:
    """A file's trimmed text, with line ends as `\\n`. None if it is longer than a record may be."""
    lines, size = [], 0
    for line in file.lines():
        lines.append(line.rstrip("\r\n"))
        size += len(line)
        if size > LONGEST_RECORD:
            return None
    return "\n".join(lines).strip("\ufeff\x1a").strip()


def _is_markup(file: InputFile) -> bool:
    """Whether a file is markup. A wire story may open with a name in angle brackets, but closes no tag."""
    return bool(root_name(file) and re.search(r"</|/>|<[?!]|<(?i:html)", file.opening))


def _is_headline(line: str, rest: str) -> bool:
    if not rest or len(line) > LONGEST_HEADLINE or _SENTENCE_END.search(line) or not any(map(str.isalpha, line)):
        return False
    if rest.lstrip()[0].islower() or (len(line.split()) <= 4 and date_in_name(line)):
        return False
    following = rest[: 10 * LONGEST_HEADLINE].split("\n")
    if not following[0].strip() or line.isupper():
        return True
    # In wrapped text, a name that starts the second line may well continue the first.
    width, next_word = max(map(len, following)), following[0].split()[0]
    starts_afresh = width > WRAPPED_WIDTH or next_word in OPENERS or next_word.isupper() or not next_word.isascii()
    return starts_afresh and len(line) < SHORT_LINE * width


def _name(file: InputFile) -> str:
    words = words_in_name(file.place).encode(errors="replace").decode()
    return words if re.search(r"[^\W\d_]{2}", words) else ""
