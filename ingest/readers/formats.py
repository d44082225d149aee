"""File formats. A new one is a module with the functions `recognizes` and `read`, listed here."""

from collections.abc import Callable, Iterable, Iterator

from ...files.input_file import InputFile
from . import checksums, mail, plain_text
from .base import Problem, Reader, Record, Remark
from .html import feeds, saved_pages, warc, wordpress
from .scans import alto, chronicling_america, didl, images, mets, ocr_pages, pdf
from .tables import delimited, exported, json_documents, jsonl, parquet, workbook
from .vendors import factiva, factiva_xml, guardian_json, nexis, nyt_json, proquest, washington_post
from .wires import newsml, newsml_g2, ninjs, nitf, reuters, trec


def _reader(
    name: str,
    recognizes: Callable[[InputFile], bool],
    read: Callable[[InputFile], Iterator[Record | Problem | Remark]],
    companions: Callable[[InputFile], Iterable[InputFile]] | None = None,
) -> Reader:
    """The reader of a format on which the user's options have no bearing."""
    return Reader(name, lambda file, _: recognizes(file), lambda file, _: read(file), companions)


READERS = (
    _reader("Chronoseek export", exported.recognizes, exported.read),
    Reader("Parquet", parquet.recognizes, parquet.read),
    Reader("WARC", warc.recognizes, warc.read),
    Reader("WACZ", warc.recognizes_wacz, warc.read_wacz),
    Reader("Spreadsheet", workbook.recognizes, workbook.read),
    _reader("Mail", mail.recognizes, mail.read),
    _reader("PDF", pdf.recognizes, pdf.read),
    _reader("page image", images.recognizes, images.read),
    _reader("METS/ALTO", mets.recognizes, mets.read, mets.companions),
    _reader("DIDL/ALTO", didl.recognizes, didl.read, didl.companions),
    _reader("ALTO or PAGE", alto.recognizes, alto.read, ocr_pages.twins),
    _reader("WordPress export", wordpress.recognizes, wordpress.read),
    _reader("RSS or Atom", feeds.recognizes, feeds.read),
    _reader("Reuters-21578 SGML", reuters.recognizes, reuters.read),
    _reader("NewsML-G2", newsml_g2.recognizes, newsml_g2.read),
    _reader("NewsML 1", newsml.recognizes, newsml.read),
    _reader("NITF", nitf.recognizes, nitf.read),
    _reader("Factiva XML", factiva_xml.recognizes, factiva_xml.read),
    _reader("TREC or Gigaword SGML", trec.recognizes, trec.read),
    _reader("ProQuest", proquest.recognizes, proquest.read),
    _reader("Factiva", factiva.recognizes, factiva.read),
    _reader("Nexis", nexis.recognizes, nexis.read),
    nyt_json.READER,
    guardian_json.READER,
    washington_post.READER,
    ninjs.READER,
    Reader("JSON Lines", jsonl.recognizes, jsonl.read),
    Reader("JSON", json_documents.recognizes, json_documents.read),
    _reader("list of checksums", checksums.recognizes, checksums.read),
    _reader("Chronicling America text", chronicling_america.recognizes, chronicling_america.read),
    _reader("web page", saved_pages.recognizes, saved_pages.read),
    Reader("CSV", delimited.recognizes, delimited.read),
    _reader("Plain text", plain_text.recognizes, plain_text.read),
    _reader("Word document", plain_text.recognizes_document, plain_text.read_document),
)
"""The first that recognizes a file's content reads it, so the surest signatures come first."""
