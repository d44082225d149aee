"""File formats. A new one is a module with a `Reader`, listed here."""

from . import (
    alto,
    delimited,
    didl,
    exported,
    factiva,
    factiva_xml,
    images,
    jsonl,
    mets,
    newsml,
    newsml_g2,
    nexis,
    nitf,
    parquet,
    pdf,
    proquest,
    reuters,
    trec,
)

READERS = (
    exported.READER,
    parquet.READER,
    pdf.READER,
    images.READER,
    mets.READER,
    didl.READER,
    alto.READER,
    reuters.READER,
    newsml_g2.READER,
    newsml.READER,
    nitf.READER,
    factiva_xml.READER,
    trec.READER,
    proquest.READER,
    factiva.READER,
    nexis.READER,
    jsonl.READER,
    delimited.READER,
)
"""The first that recognizes a file's content reads it, so the surest signatures come first."""
