"""An ALTO or PAGE file that no METS describes: one page of OCR."""

import re
from collections.abc import Iterator

from ....files.input_file import InputFile
from ...dates.bylines import masthead_date, page_date
from ..base import Problem, Record
from ..markup import root_name
from .chronicling_america import cited_by_path
from .ocr_pages import PAGE_ROOT, ocr_pages, text_from

TOP_LINES = 6
_HINT = "OCR holds none. Ingest the folder with the issue's METS file, or name the folder YYYY-MM-DD."


def recognizes(file: InputFile) -> bool:
    return root_name(file).lower() in ("alto", PAGE_ROOT.lower())


def read(file: InputFile) -> Iterator[Record | Problem]:
    sequence = re.fullmatch(r"seq-(\d+)", file.place.parent.name)
    dated = None
    for page in ocr_pages(file):
        text = text_from(page.words[at] for at in page.order)
        dated = dated or page_date(file.place, masthead_date(re.split("\n+", text, maxsplit=TOP_LINES)[:TOP_LINES]))
        number = page.printed_number or (sequence[1] if sequence else page.image_number)
        if text:
            record = Record(page.line, *dated, "", text, page=number or None, form="page", date_hint=_HINT)
            yield cited_by_path(file, record)
        else:
            yield Problem(file.name, page.line, "no_text", "the OCR found no words on this page.")
    if dated is None:
        yield Problem(file.name, 0, "no_text", "the OCR file holds no page.")
