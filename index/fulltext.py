"""Two Tantivy indexes, of articles and of sentences. Both are derived from the Parquet files."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import tantivy
from tantivy import DocAddress, Order, Query

from ..core.errors import UsageError
from .analyzer import fingerprint
from .manifest import Manifest, Segment
from .tantivy_files import adopt, read_meta, share

Unit = Literal["articles", "sentences"]
UNITS: tuple[Unit, ...] = ("articles", "sentences")
ZONES = ("opening", "subject", "clause")
"""The fields of a prediction that `zones.py` fills."""
DUE_FIELDS = ("latest", "due_first", "due_last")
"""Of a dated prediction: the end of its target, and the first and last day that any of its future dates covers."""
Identity = tuple[str, str | None, str | None]
"""An article's key, id and source."""
INDEX_VERSION = 2
"""Raise it with any change to what is indexed that neither `schema` nor the analyzer's fingerprint shows."""
WRITER_MEMORY = 200_000_000
STEMMED = "whitespace"
"""The tokenizer of text that comes as terms already."""


def schema(unit: Unit) -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", fast=True)
    builder.add_integer_field("article", indexed=True)
    builder.add_integer_field("day", fast=True)  # Tantivy's own dates cover only 1677 to 2262
    builder.add_text_field("text", tokenizer_name=STEMMED)
    if unit == "articles":
        builder.add_text_field("title", tokenizer_name=STEMMED)
        builder.add_text_field("fingerprint", tokenizer_name="raw", index_option="basic")
        builder.add_bytes_field("identity", stored=True)
        builder.add_boolean_field("unanalysed", indexed=True)
        # With these, an article's reprints are found without a pass over every sentence.
        builder.add_text_field("templates", tokenizer_name=STEMMED, index_option="basic")
        builder.add_integer_field("size", fast=True)
    else:
        # Only predictions have a context: their headline and the sentence before them.
        builder.add_text_field("context", tokenizer_name=STEMMED)
        builder.add_boolean_field("prediction", indexed=True)
        # With these, ranking a topic's predictions need not pass over every sentence.
        builder.add_float_field("substance", fast=True)
        builder.add_text_field("kind", tokenizer_name="raw", index_option="basic")
        for day in DUE_FIELDS:
            builder.add_integer_field(day, fast=True)
        for zone in ZONES:
            builder.add_text_field(zone, tokenizer_name=STEMMED)
    return builder.build()


class DamagedIndexError(Exception):
    """Tantivy could not read its own files."""


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A Rust panic arrives as a BaseException whose class cannot be imported.
        if type(error).__name__ == "PanicException" or (isinstance(error, ValueError) and not _is_refusal(error)):
            raise DamagedIndexError(str(error)) from error
        if isinstance(error, ValueError):
            raise UsageError("A prefix in the query stands for too many words. Make it longer.") from error
        raise


def _is_refusal(error: ValueError) -> bool:
    return "max expansions" in str(error)


class FullText:
    """One index, as it stood when opened. Raises DamagedIndexError if it is missing or damaged."""

    def __init__(self, folder: Path, unit: Unit, *, create: bool = False, version: int = INDEX_VERSION) -> None:
        self.folder, self.unit, self.version = folder, unit, version
        self.adopted = 0
        """The indexes that it has taken over and not yet merged."""
        with _damage_reported():
            if create:
                folder.mkdir(parents=True, exist_ok=True)
                tantivy.Index(schema(unit), str(folder))
                share(folder)
            self._open()
            # Tantivy's Python schema does not list its fields.
            self.fields = frozenset(field["name"] for field in read_meta(folder)["schema"])

    def _open(self) -> None:
        self._index = tantivy.Index.open(str(self.folder))
        self._index.config_reader("manual")
        self.schema = self._index.schema
        self.searcher = self._index.searcher()

    def is_outdated(self, manifest: Manifest) -> bool:
        """Whether another analyzer or schema made it. It still answers, and the next writer replaces it."""
        is_alike = (manifest.analyzer, manifest.index_version) == (fingerprint(), INDEX_VERSION)
        return not (is_alike and self.schema == schema(self.unit))

    def has(self, field: str) -> bool:
        """Whether it has a field. Ask before searching one that an outdated index may lack."""
        return field in self.fields

    def segments_held(self, segments: Sequence[Segment]) -> int:
        """How many of the segments it holds. They are indexed whole and in order, so the last one found tells."""
        held = len(segments)
        for at, segment in reversed(list(enumerate(segments))):
            own = Query.range_query(
                self.schema, "article", tantivy.FieldType.Integer, segment.first_id, segment.last_id
            )
            if self.count(own):
                break
            held = at if getattr(segment, self.unit) else held
        return held

    def count(self, query: Query) -> int:
        with _damage_reported():
            return int(self.searcher.search(query, 1).count)  # type: ignore[attr-defined]

    def search(self, query: Query, limit: int, *fields: str) -> tuple[list[float], list[list[Any]], list[DocAddress]]:
        """The scores, fields and addresses of the best matches, best first. A field that it lacks is null."""
        with _damage_reported():
            limit = min(limit, self.searcher.num_docs)  # Tantivy sets room aside for as many as are asked for
            hits = self.searcher.search(query, limit, count=False).hits if limit else []
            addresses = [address for _, address in hits]
            values = self.searcher.fast_field_values
            columns = [values(name, addresses) if self.has(name) else [None] * len(hits) for name in fields]
            return [score for score, _ in hits], columns, addresses

    def extremes(self, query: Query, field: str, limit: int, *, highest: bool) -> list[float]:
        """The lowest or `highest` values of a field among the matches."""
        with _damage_reported():
            limit, order = min(limit, self.searcher.num_docs + 1), Order.Desc if highest else Order.Asc
            hits = self.searcher.search(query, limit, count=False, order_by_field=field, order=order).hits
            return [value for value, _ in hits if value is not None]

    def stored_with(self, fingerprint: str) -> Identity | None:
        if not self.searcher.doc_freq("fingerprint", fingerprint):
            return None
        for _, address in self.searcher.search(Query.term_query(self.schema, "fingerprint", fingerprint), 1).hits:
            key, alias, source = json.loads(self.searcher.doc(address)["identity"][0])
            return key, alias, source
        return None

    @contextmanager
    def writing(self) -> Iterator[tantivy.IndexWriter]:
        """A writer that commits once, at the end. The index is then reloaded."""
        writer = self._index.writer(WRITER_MEMORY, num_threads=1)
        try:
            writer.garbage_collect_files()  # a killed writer's leftovers would block this one
            yield writer
            writer.commit()
        finally:
            writer.wait_merging_threads()
            share(self.folder)
        self.adopted = 0
        self._index.reload()
        self.searcher = self._index.searcher()

    def adopt(self, built: Path) -> None:
        """Take over the documents of an index that was built elsewhere. The next writer merges them in."""
        adopt(self.folder, built)
        self.adopted += 1
        self._open()
