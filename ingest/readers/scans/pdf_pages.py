"""The text layer of a PDF, a page at a time."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

from ....files.input_file import InputFile

PARAGRAPH_GAP = 1.7
"""Line heights from one line's top to the next's."""
LARGER_TYPE = 1.15
FEWEST_WORDS = 5
LONGEST_STAMP = 80
"""Words that a library or a scanner adds to a page's image."""
MOST_RULES = 200
"""Drawn shapes on a page without text. More are letters turned into outlines."""
SCAN_SHARE = 0.15
"""Of a page's area. A smaller picture is a logo."""

_STAMP = re.compile(
    r"(?i)reproduced with|downloaded|scanned (?:by|with)|digiti[sz]ed by|clipped by|historical newspapers"
)
_UNMAPPED = re.compile("[\0-\x08\x0b\x0e-\x1f\ue000-\uf8ff\ufffd]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")


class PdfLine(NamedTuple):
    text: str
    top: float
    """Points above the foot of the page."""
    height: float


class Page(NamedTuple):
    number: int
    label: str
    """The page's number as the file prints it."""
    area: float
    lines: Sequence[PdfLine]
    """The lines in the order in which the file sets them, which follows the columns."""
    is_scan: bool = False
    needs_ocr: bool = False
    is_damaged: bool = False
    made: str = ""
    """The day on which the file was made, as YYYYMMDD. It is never that of publication."""

    @property
    def words(self) -> int:
        return sum(len(line.text.split()) for line in self.lines)

    @property
    def from_the_top(self) -> list[PdfLine]:
        return sorted(self.lines, key=lambda line: -line.top)

    @property
    def text(self) -> str:
        """The page's text, with an empty line between paragraphs. OCR's type sizes are too uneven to show those."""
        gaps = ("\n\n" if not self.is_scan and _parts(*pair) else "\n" for pair in pairwise(self.lines))
        return "".join(gap + line.text for gap, line in zip(("", *gaps), self.lines, strict=False))


def _parts(above: PdfLine, below: PdfLine) -> bool:
    small, large = sorted((above.height, below.height))
    is_gap = above.top - below.top > PARAGRAPH_GAP * above.height
    return (is_gap or large > LARGER_TYPE * small) and not below.text[0].islower() and not above.text.endswith("-")


def pdf_pages(file: InputFile) -> Iterator[Page]:
    import pypdfium2

    with file.seekable() as stream:
        try:
            document = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise OSError("the PDF is locked with a password. Save a copy without one.") from error
            raise OSError("the PDF is damaged or cut short. Fetch or save it again.") from error
        with closing(document):
            made = document.get_metadata_value("CreationDate").removeprefix("D:")[:8]
            for index in range(len(document)):
                try:
                    with closing(document[index]) as page:
                        read = _page(page, index + 1, document.get_page_label(index))
                except pypdfium2.PdfiumError:
                    read = Page(index + 1, str(index + 1), 0, (), is_damaged=True)
                yield read._replace(made=made)


def _page(page: Any, number: int, label: str) -> Page:
    from pypdfium2 import raw

    width, height = page.get_size()
    with closing(page.get_textpage()) as layer:
        text = layer.get_text_range()
        lines = list(_lines(layer, text, is_upright=not page.get_rotation()))
    pictures = (picture.get_bounds() for picture in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures) / max(width * height, 1)
    words = len(text.split())
    is_stamp = words < FEWEST_WORDS or (words < LONGEST_STAMP and bool(_STAMP.search(text)))
    is_drawn = not words and (covered > 0 or raw.FPDFPage_CountObjects(page) > MOST_RULES)
    is_gibberish = len(_UNMAPPED.findall(text)) > len(text) / 3  # a font that does not say which letters it draws
    needs_ocr = is_drawn or is_gibberish or (is_stamp and covered > SCAN_SHARE)
    return Page(number, label or str(number), width * height, () if needs_ocr else lines, covered > 0.8, needs_ocr)


def _lines(layer: Any, text: str, is_upright: bool) -> Iterator[PdfLine]:
    from pypdfium2 import raw

    for match in _LINE.finditer(text):
        # PDFium marks a hyphen at a line's end, and runs the two lines together.
        words = _UNMAPPED.sub("", re.sub("[\ufffe\x02]", "-", match[0])).translate(_LIGATURES).split()
        if not words:
            continue
        index = raw.FPDFText_GetCharIndexFromTextIndex(layer, match.end() - len(match[0].lstrip()))
        has_box = is_upright and 0 <= index < layer.count_chars()
        _, bottom, _, top = layer.get_charbox(index, loose=True) if has_box else (0, 0, 0, 0)
        yield PdfLine(" ".join(words), top, top - bottom)
