"""Two Tantivy indexes, of articles and of sentences. Both are derived from the Parquet files."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import accumulate
from pathlib import Path
from typing import Literal, cast

import pyarrow as pa
import tantivy
from tantivy import Document, Query

from .analyzer import ANALYZER_NAME, analyzer
from .manifest import Manifest, Segment
from .parquet import read_rows
from .schema import SENTENCE_BITS

Unit = Literal["articles", "sentences"]
UNITS: tuple[Unit, ...] = ("articles", "sentences")
WRITER_MEMORY = 256_000_000


def schema(unit: Unit) -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", indexed=unit == "articles", fast=True)
    builder.add_integer_field("day", fast=True)  # Tantivy's own dates cover only 1677 to 2262
    builder.add_text_field("text", tokenizer_name=ANALYZER_NAME)
    if unit == "articles":
        builder.add_text_field("title", tokenizer_name=ANALYZER_NAME)
    else:
        # Only predictions have a context: their headline and the sentence before them.
        builder.add_text_field("context", tokenizer_name=ANALYZER_NAME)
        builder.add_boolean_field("prediction", indexed=True)
    return builder.build()


class FullText:
    """One index, as it stood when opened. Tantivy raises ValueError if it is missing or damaged."""

    def __init__(self, folder: Path, unit: Unit, *, create: bool = False) -> None:
        self.unit = unit
        if create:
            (folder / unit).mkdir(parents=True, exist_ok=True)
            self._index = tantivy.Index(schema(unit), str(folder / unit))
        else:
            self._index = tantivy.Index.open(str(folder / unit))
        self._index.register_tokenizer(ANALYZER_NAME, analyzer())
        self._index.config_reader("manual")
        self.schema = self._index.schema
        self.searcher = self._index.searcher()

    def segments_held(self, segments: Sequence[Segment]) -> int:
        """Segments are indexed whole and in order, so the number of documents says how far it got."""
        totals = accumulate(getattr(segment, self.unit) for segment in segments)
        return sum(total <= self.searcher.num_docs for total in totals)

    def count(self, query: Query) -> int:
        return int(self.searcher.search(query, 1).count)  # type: ignore[attr-defined]

    def hits(self, query: Query) -> pa.Table:
        """The `id` and BM25 `relevance` of every match, best first."""
        ids, scores = self._search(query, self.count(query))
        return pa.table({"id": pa.array(ids, pa.int64()), "relevance": pa.array(scores, pa.float64())})

    def best(self, query: Query, limit: int) -> dict[int, float]:
        """The top matches' scores by id. Ties at the cut all go, so that order of ingest has no say."""
        ids, scores = self._search(query, limit + 1)
        floor = round(scores[limit], 3) if len(scores) > limit else -1
        return {i: round(score, 3) for i, score in zip(ids, scores, strict=True) if round(score, 3) > floor}

    def _search(self, query: Query, limit: int) -> tuple[list[int], list[float]]:
        hits = self.searcher.search(query, limit, count=False).hits if limit else []
        ids = self.searcher.fast_field_values("id", [address for _, address in hits])
        return cast(list[int], ids), [score for score, _ in hits]

    def within(self, field: Literal["id", "day"], first: int, last: int) -> Query:
        """A filter that adds nothing to a score. A day is the ordinal of the first day of publication."""
        return Query.const_score_query(Query.range_query(self.schema, field, tantivy.FieldType.Integer, first, last), 0)

    def predictions_only(self) -> Query:
        """A filter of the sentence index that adds nothing to a score."""
        return Query.const_score_query(Query.term_query(self.schema, "prediction", True), 0)

    def catch_up(self, root: Path, manifest: Manifest) -> None:
        """Index the segments that it lacks, in one commit."""
        missing = manifest.segments[self.segments_held(manifest.segments) :]
        if not missing:
            return
        writer = self._index.writer(WRITER_MEMORY)
        try:
            writer.garbage_collect_files()  # a killed writer's leftovers would block this one
            documents = _articles if self.unit == "articles" else _sentences
            for segment in missing:
                for document in documents(root, segment):
                    writer.add_document(document)
            writer.commit()
        finally:
            writer.wait_merging_threads()


def _rows(path: Path, *columns: str) -> Iterator[tuple]:  # type: ignore[type-arg]
    for batch in read_rows(path, columns):
        yield from zip(*(batch[name].to_pylist() for name in columns), strict=True)


def _document(identifier: int, day: date, text: str) -> Document:
    document = Document()
    document.add_integer("id", identifier)
    document.add_integer("day", day.toordinal())
    document.add_text("text", text)
    return document


def _articles(root: Path, segment: Segment) -> Iterator[Document]:
    for identifier, day, title, text in _rows(segment.path(root, "articles"), "id", "first_day", "title", "text"):
        document = _document(identifier, day, text)
        document.add_text("title", title)
        yield document


def _sentences(root: Path, segment: Segment) -> Iterator[Document]:
    articles = {row[0]: row[1:] for row in _rows(segment.path(root, "articles"), "id", "first_day", "title")}
    before: dict[int, str] = {}
    rows = _rows(segment.path(root, "sentences"), "id", "field", "text", "prediction")
    for identifier, field, text, prediction in rows:
        day, title = articles[identifier >> SENTENCE_BITS]
        document = _document(identifier, day, text)
        if prediction:
            document.add_boolean("prediction", True)
            if field == "text":
                document.add_text("context", title)
                document.add_text("context", before.get(identifier - 1, ""))
        before = {identifier: text} if field == "text" else {}
        yield document
