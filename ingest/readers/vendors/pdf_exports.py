"""Nexis, ProQuest and Factiva exports that were saved as PDF. An article's "line" is its page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ....files.input_file import InputFile
from ..base import Problem, Record, Remark
from ..fragments import letters
from ..scans.hyphens import join_hyphenated
from ..scans.pdf_pages import Page, PdfLine
from . import factiva, nexis, proquest
from .printouts import SENTENCE_END, Line, text_lines

FOOT = 60
"""Points from the foot of a page within which no story is set."""
LONGEST_NAME = 60
RUNNING_HEAD = 3
"""Lines of the headline that Nexis repeats at the top of an article's later pages."""
HEADLINE = 400
"""Characters at the top of an article's first page."""

_PAGE_NUMBER = r"(?:Page|Seite|Página|Pagina) \d+(?: (?:of|von|sur|de|van) \d+)?"
_FURNITURE = re.compile(
    rf"(?:{_PAGE_NUMBER} ?)?(?:© ?\d{{4}} Factiva, Inc\..*|PDF (?:GENERATED|GENERADO|GÉNÉRÉ|ERSTELLT) .*)?"
)


def export_records(file: InputFile, pages: Sequence[Page]) -> Iterator[Record | Problem | Remark] | None:
    """The records of an export, or None if the pages are none, as a scan behind ProQuest's cover is not."""
    text = "\n".join(line.text for page in pages for line in page.lines)
    if proquest.is_export(text) and not any(page.is_scan for page in pages):
        items: Iterator[Record | Problem | Remark] = proquest.records(file, _lines(_ruled(_texts(_bare(pages)))))
    elif factiva.is_export(text):
        items = factiva.records(file, _lines(_texts(_bare(pages))))
    elif nexis.is_export(text):
        items = nexis.records(file, _lines(_without_running_heads(_texts(_without_downloader(_bare(pages))))))
    else:
        return None
    return (replace(item, text=join_hyphenated(item.text)) if isinstance(item, Record) else item for item in items)


def _bare(pages: Sequence[Page]) -> list[Page]:
    """The pages without their numbers and the database's notice."""
    kept = ([line for line in page.lines if not _FURNITURE.fullmatch(line.text)] for page in pages)
    return [page._replace(lines=lines) for page, lines in zip(pages, kept, strict=True) if lines]


def _texts(pages: Sequence[Page]) -> list[tuple[int, str]]:
    return [(page.number, page.text) for page in pages]


def _ruled(pages: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The pages, with ProQuest's rule before each that starts a record."""
    for number, text in pages:
        yield number, f"{proquest.RULE}\n\n{text}" if proquest.OPENING_LINK in text else text


def _without_downloader(pages: Sequence[Page]) -> list[Page]:
    """The pages without the name of whoever fetched them, which Nexis prints at the foot of each."""
    feet = [page.from_the_top[-1] for page in pages]
    seen = Counter(foot.text for foot in feet)

    def is_name(foot: PdfLine, page: Page) -> bool:
        if nexis.is_label(foot.text) or not foot.height or len(foot.text) > LONGEST_NAME:
            return False
        if len(pages) > 1:
            return seen[foot.text] > max(len(pages) / 2, 1)
        return foot is not page.lines[-1] and foot.top < FOOT

    return [
        page._replace(lines=[line for line in page.lines if line is not foot]) if is_name(foot, page) else page
        for page, foot in zip(pages, feet, strict=True)
    ]


def _without_running_heads(pages: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    head, is_first = "", True
    for number, text in pages:
        if is_first or nexis.LENGTH.search(text):
            head = text[:HEADLINE]
            yield number, f"\n\n{text}"
        else:
            lines = text.split("\n")
            repeated = (count for count in range(RUNNING_HEAD, 0, -1) if _repeats(" ".join(lines[:count]), head))
            yield number, "\n".join(lines[next(repeated, 0) :]).lstrip("\n")
        is_first = bool(nexis.END.search(text[-100:]))


def _repeats(top: str, head: str) -> bool:
    """Whether words repeat an article's headline, which may be cut short or followed by its source and date."""
    own = letters(top)
    lines = [found for line in head.split("\n") if (found := letters(line))]
    if letters(head).startswith(own):
        return True
    # Classic LexisNexis gives headline, source and date in another order than on the first page.
    used = [line for line in lines if line in own]
    return len(used) > 1 and sum(map(len, used)) >= len(own)


def _lines(pages: Iterable[tuple[int, str]]) -> Iterator[Line]:
    def numbered() -> Iterator[tuple[int, str]]:
        for number, text in pages:
            if text.startswith("\n\n"):
                yield number, ""
            if text:
                yield number, text
            if SENTENCE_END.search(text[-10:]):
                yield number, ""

    return text_lines(numbered())
