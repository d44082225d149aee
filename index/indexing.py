"""Bringing the Tantivy indexes level with the Parquet files."""

import ctypes
import json
import platform
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from tantivy import Document, IndexWriter

from .fulltext import ZONES, FullText, Identity, Unit
from .manifest import Manifest, Segment
from .parquet import read_columns, read_table
from .schema import SENTENCE_BITS, TABLES
from .stemming import joined, may_hold_cjk, stemmed
from .tables import stored_article
from .zones import zones

_EPOCH = date(1970, 1, 1).toordinal()


def catch_up(indexes: Mapping[Unit, FullText], root: Path, manifest: Manifest) -> None:
    """Add the segments that each index lacks and delete the articles that have gone, in one commit for each."""
    segments = manifest.segments
    held = {unit: index.segments_held(segments) for unit, index in indexes.items()}
    with ExitStack() as stack:
        writers = {}
        for unit, index in indexes.items():
            has_strays = index.searcher.num_docs > sum(getattr(segment, unit) for segment in segments[: held[unit]])
            if has_strays or held[unit] < len(segments):
                writers[unit] = stack.enter_context(index.writing())
            for identifier in _removed_ids(root, manifest) if has_strays else ():
                if index.searcher.doc_freq("article", identifier):
                    writers[unit].delete_documents_by_term("article", identifier)
        for at in range(min(held.values()), len(segments)):
            _add({unit: writer for unit, writer in writers.items() if held[unit] <= at}, _Documents(root, segments[at]))
            _release_memory()  # before the commit, whose merges need their own
    _release_memory()


def _add(writers: Mapping[Unit, IndexWriter], documents: "_Documents") -> None:
    for unit, writer in writers.items():
        for document in documents.of_articles() if unit == "articles" else documents.of_sentences():
            writer.add_document(document)


def _release_memory() -> None:
    """Give freed memory back. Each commit runs on new threads, whose allocators would keep it."""
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _removed_ids(root: Path, manifest: Manifest) -> list[int]:
    is_stored = np.zeros(manifest.last_id + 1, bool)
    for segment in manifest.segments:
        is_stored[read_table(segment.path(root, "articles"), ["id"])["id"].to_numpy()] = True
    removed: list[int] = np.flatnonzero(~is_stored).tolist()
    return removed


def identities(articles: pa.Table, segment: Segment) -> Iterator[tuple[Identity, list[str]]]:
    """For each row of `articles`, its identity and the fingerprints by which an ingest knows it again."""
    is_outdated = segment.is_outdated  # its fingerprints may have been made by another rule
    for at, row in enumerate(articles.select(["key", "alias", "source", "fingerprint", "first_published"]).to_pylist()):
        fingerprints = [row["fingerprint"]]
        if row["first_published"] or is_outdated:
            fingerprints = stored_article(articles.slice(at, 1).to_pylist()[0]).article.fingerprints()
        yield (row["key"], row["alias"], row["source"]), fingerprints


class _Documents:
    """A segment as Tantivy takes it. An article's terms are those of its sentences, so it is stemmed only once."""

    def __init__(self, root: Path, segment: Segment) -> None:
        self._segment = segment
        self._articles = read_columns(root, segment, "articles", TABLES["articles"].names)
        self._sentences = read_columns(root, segment, "sentences", ["id", "field", "text", "prediction", "substance"])
        self._ids = self._articles["id"].to_pylist()
        self._days = (self._articles["first_day"].cast(pa.int32()).to_numpy() + _EPOCH).tolist()
        self._titles = stemmed(self._articles["title"]).to_pylist()
        self._terms = stemmed(self._sentences["text"])
        self._in_text = pc.equal(self._sentences["field"], "text").combine_chunks()

    def of_articles(self) -> Iterator[Document]:
        texts = self._texts()
        for at, (identity, fingerprints) in enumerate(identities(self._articles, self._segment)):
            document = _document(self._ids[at], self._ids[at], self._days[at], texts[at])
            document.add_text("title", self._titles[at])
            document.add_bytes("identity", json.dumps(identity).encode())
            for fingerprint in fingerprints:
                document.add_text("fingerprint", fingerprint)
            yield document

    def _texts(self) -> list[str]:
        owners = self._sentences["id"].filter(self._in_text).to_numpy() >> SENTENCE_BITS
        offsets = pa.array([*np.searchsorted(owners, self._ids), len(owners)], pa.int32())
        texts = joined(self._terms.filter(self._in_text), offsets)
        # An article that was not analysed has no sentences, and in Japanese a wrapped line can end one inside a word.
        cjk = may_hold_cjk(self._articles["text"].cast(pa.large_string()).combine_chunks())
        unsplit = pc.or_(pc.invert(self._articles["analysed"]).combine_chunks(), cjk)
        whole: list[str] = pc.replace_with_mask(
            texts, unsplit, stemmed(self._articles["text"].filter(unsplit))
        ).to_pylist()
        return whole

    def of_sentences(self) -> Iterator[Document]:
        articles = dict(zip(self._ids, zip(self._days, self._titles, strict=True), strict=True))
        columns = (self._sentences["id"], self._in_text, self._terms, self._sentences["prediction"])
        predicts = self._sentences["prediction"].combine_chunks()
        ranked_by = (self._sentences["substance"].filter(predicts), *zones(self._terms.filter(predicts)))
        predictions = zip(*(column.to_pylist() for column in ranked_by), strict=True)
        before, follows = "", -1
        for identifier, in_text, terms, prediction in zip(*(column.to_pylist() for column in columns), strict=True):
            day, title = articles[article := identifier >> SENTENCE_BITS]
            document = _document(identifier, article, day, terms)
            if prediction:
                document.add_boolean("prediction", True)
                substance, *parts = next(predictions)
                document.add_float("substance", substance or 0.0)
                for zone, part in zip(ZONES, parts, strict=True):
                    document.add_text(zone, part)
                if in_text:
                    document.add_text("context", title)
                    document.add_text("context", before if identifier == follows else "")
            before, follows = terms if in_text else "", identifier + 1
            yield document


def _document(identifier: int, article: int, day: int, terms: str) -> Document:
    document = Document()
    document.add_integer("id", identifier)
    document.add_integer("article", article)
    document.add_integer("day", day)
    document.add_text("text", terms)
    return document
