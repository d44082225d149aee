"""Bringing the Tantivy indexes level with the Parquet files."""

import json
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
from tantivy import Document

from .analyzer import indexable
from .fulltext import FullText
from .manifest import Manifest, Segment
from .parquet import read_rows, read_table
from .schema import SENTENCE_BITS
from .tables import stored_article


def catch_up(index: FullText, root: Path, manifest: Manifest) -> None:
    """Add the segments that it lacks and delete the articles that have gone, in one commit."""
    held = index.segments_held(manifest.segments)
    has_strays = index.searcher.num_docs > sum(getattr(segment, index.unit) for segment in manifest.segments[:held])
    if held == len(manifest.segments) and not has_strays:
        return
    documents = _articles if index.unit == "articles" else _sentences
    with index.writing() as writer:
        for identifier in _removed_ids(root, manifest) if has_strays else ():
            if index.searcher.doc_freq("article", identifier):
                writer.delete_documents_by_term("article", identifier)
        for segment in manifest.segments[held:]:
            for document in documents(root, segment):
                writer.add_document(document)


def _removed_ids(root: Path, manifest: Manifest) -> list[int]:
    is_stored = np.zeros(manifest.last_id + 1, bool)
    for segment in manifest.segments:
        is_stored[read_table(segment.path(root, "articles"), ["id"])["id"].to_numpy()] = True
    removed: list[int] = np.flatnonzero(~is_stored).tolist()
    return removed


def _rows(path: Path, *columns: str) -> Iterator[tuple[Any, ...]]:
    for batch in read_rows(path, columns):
        yield from zip(*(batch[name].to_pylist() for name in columns), strict=True)


def _document(identifier: int, article: int, day: date, text: str) -> Document:
    document = Document()
    document.add_integer("id", identifier)
    document.add_integer("article", article)
    document.add_integer("day", day.toordinal())
    document.add_text("text", indexable(text))
    return document


def _articles(root: Path, segment: Segment) -> Iterator[Document]:
    for row in (row for rows in read_rows(segment.path(root, "articles")) for row in rows.to_pylist()):
        document = _document(row["id"], row["id"], row["first_day"], row["text"])
        document.add_text("title", indexable(row["title"]))
        document.add_bytes("identity", json.dumps([row["key"], row["alias"], row["source"]]).encode())
        document.add_text("fingerprint", row["fingerprint"])
        if row["first_published"]:  # its file may be mended too
            document.add_text("fingerprint", stored_article(row).article.as_if_first_read().fingerprint())
        yield document


def _sentences(root: Path, segment: Segment) -> Iterator[Document]:
    articles = {row[0]: row[1:] for row in _rows(segment.path(root, "articles"), "id", "first_day", "title")}
    before: dict[int, str] = {}
    rows = _rows(segment.path(root, "sentences"), "id", "field", "text", "prediction")
    for identifier, field, text, prediction in rows:
        day, title = articles[identifier >> SENTENCE_BITS]
        document = _document(identifier, identifier >> SENTENCE_BITS, day, text)
        if prediction:
            document.add_boolean("prediction", True)
            if field == "text":
                document.add_text("context", indexable(title))
                document.add_text("context", indexable(before.get(identifier - 1, "")))
        before = {identifier: text} if field == "text" else {}
        yield document
