"""File formats. A new one is a module with a `Reader`, listed here."""

from . import plain_text
from .html import feeds, saved_pages, warc, wordpress
from .scans import alto, chronicling_america, didl, images, mets, pdf
from .tables import delimited, exported, json_documents, jsonl, parquet, workbook
from .vendors import factiva, factiva_xml, guardian_json, nexis, nyt_json, proquest, washington_post
from .wires import newsml, newsml_g2, ninjs, nitf, reuters, trec

READERS = (
    exported.READER,
    parquet.READER,
    warc.READER,
    warc.WACZ_READER,
    workbook.READER,
    pdf.READER,
    images.READER,
    mets.READER,
    didl.READER,
    alto.READER,
    wordpress.READER,
    feeds.READER,
    reuters.READER,
    newsml_g2.READER,
    newsml.READER,
    nitf.READER,
    factiva_xml.READER,
    trec.READER,
    proquest.READER,
    factiva.READER,
    nexis.READER,
    nyt_json.READER,
    guardian_json.READER,
    washington_post.READER,
    ninjs.READER,
    jsonl.READER,
    json_documents.READER,
    chronicling_america.READER,
    saved_pages.READER,
    delimited.READER,
    plain_text.READER,
)
"""The first that recognizes a file's content reads it, so the surest signatures come first."""
