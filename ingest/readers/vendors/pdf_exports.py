"""Nexis, ProQuest and Factiva exports that were saved as PDF. An article's "line" is its page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ....files.input_file import InputFile
from ..base import Problem, Record, Remark
from ..scans.hyphens import join_hyphenated
from ..scans.pdf_pages import Page
from . import factiva, nexis, proquest
from .printouts import SENTENCE_END, Line, text_lines

RUNNING_HEAD = 2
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
        items: Iterator[Record | Problem | Remark] = proquest.records(file, _lines(_ruled(_bare(pages))))
    elif factiva.is_export(text):
        items = factiva.records(file, _lines(_bare(pages)))
    elif nexis.is_export(text):
        items = nexis.records(file, _lines(_without_running_heads(_bare(pages))))
    else:
        return None
    return (replace(item, text=join_hyphenated(item.text)) if isinstance(item, Record) else item for item in items)


def _bare(pages: Sequence[Page]) -> list[tuple[int, str]]:
    """Each page's number and text, without its page number and the database's notice."""
    kept = ([line for line in page.lines if not _FURNITURE.fullmatch(line.text)] for page in pages)
    return [(page.number, page._replace(lines=lines).text) for page, lines in zip(pages, kept, strict=True)]


def _ruled(pages: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The pages, with ProQuest's rule before each that starts a record."""
    for number, text in pages:
        yield number, f"{proquest.RULE}\n\n{text}" if proquest.OPENING_LINK in text else text


def _without_running_heads(pages: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    headline = ""
    for number, text in pages:
        if nexis.LENGTH.search(text):
            headline = " ".join(text[:HEADLINE].split())
            yield number, f"\n\n{text}"
            continue
        lines = text.split("\n")
        repeated = (
            count for count in range(RUNNING_HEAD, 0, -1) if headline.startswith(" ".join(lines[:count]).rstrip(". …"))
        )
        yield number, "\n".join(lines[next(repeated, 0) :]).lstrip("\n")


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
