"""Page images, which hold no text until OCR has been run on them."""

from collections.abc import Iterator

from ....files.input_file import InputFile
from ..base import Problem

OCR_ADVICE = "Run OCR on it, with OCRmyPDF or Tesseract for example, and ingest the result."
SIGNATURES = (
    *(b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),  # TIFF and BigTIFF
    *(b"\0\0\0\x0cjP  \r\n", b"\xff\x4f\xff\x51"),  # JPEG 2000
    b"\xff\xd8\xff",
    b"\x89PNG\r\n\x1a\n",
)


def recognizes(file: InputFile) -> bool:
    return file.head(16).startswith(SIGNATURES)


def read(file: InputFile) -> Iterator[Problem]:
    yield Problem(file.name, 0, "needs_ocr", f"an image, with no text to read. {OCR_ADVICE}")
