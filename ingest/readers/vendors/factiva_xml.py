"""Factiva's XML export."""

from collections.abc import Iterator

from ....files.input_file import InputFile
from ...dates.datelines import day_of
from ..base import Record
from ..markup import Element, line_number, root_name, xml_records
from ..wires.conventions import author_of, first_line, select, story_text
from .factiva import without_notices
from .printouts import NO_DATE

_ROOTS = ("ppsresponse", "ppsarticleresponse", "ppsarticleresultset", "ppsarticle")


def recognizes(file: InputFile) -> bool:
    root = root_name(file).lower()
    return root in _ROOTS or (bool(root) and "<accessionNo>" in file.opening and "<publicationDate>" in file.opening)


def read(file: InputFile) -> Iterator[Record]:
    return map(_record, xml_records(file, "article"))


def _record(article: Element) -> Record:
    parts = select(article, "leadParagraph") + select(article, "tailParagraphs")
    paragraphs = (paragraph for part in parts for paragraph in select(part, "paragraph") or [part])
    headline = select(article, "headline/paragraph") or select(article, "headline")
    return Record(
        line_number(article),
        day_of(first_line(article, "publicationDate/date", "publicationDate")),
        "publicationDate",
        " ".join(first_line(part, ".") for part in headline),
        without_notices(map(story_text, paragraphs)),
        alias=first_line(article, "accessionNo") or None,
        source=first_line(article, "sourceName") or None,
        author=author_of(first_line(article, "byline")),
        page=first_line(article, "pages/page", "pages") or None,
        date_hint=NO_DATE,
    )
