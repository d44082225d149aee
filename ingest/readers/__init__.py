"""File formats. A new one is a module with a `Reader`, listed here."""

from . import delimited, jsonl, parquet, reuters

READERS = (parquet.READER, reuters.READER, jsonl.READER, delimited.READER)
"""The first that recognizes a file's content reads it, so the surest signatures come first."""
