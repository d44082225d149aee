"""Two Tantivy indexes, of articles and of sentences. Both are derived from the Parquet files."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
import tantivy
from tantivy import Query

from ..core.errors import UsageError
from .analyzer import fingerprint
from .manifest import Manifest, Segment

Unit = Literal["articles", "sentences"]
UNITS: tuple[Unit, ...] = ("articles", "sentences")
ZONES = ("opening", "subject", "clause")
"""The fields of a prediction that `zones.py` fills."""
Identity = tuple[str, str | None, str | None]
"""An article's key, id and source."""
INDEX_VERSION = 2
"""Raise it with any change to what is indexed that neither `schema` nor the analyzer's fingerprint shows."""
WRITER_MEMORY = 200_000_000
STEMMED = "whitespace"
"""The tokenizer of text that comes as terms already."""

_TYPES = {"relevance": pa.float64(), "id": pa.int64(), "substance": pa.float64()}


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
    else:
        # Only predictions have a context: their headline and the sentence before them.
        builder.add_text_field("context", tokenizer_name=STEMMED)
        builder.add_boolean_field("prediction", indexed=True)
        # With these, ranking a topic's predictions need not pass over every sentence.
        builder.add_float_field("substance", fast=True)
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
        self.unit = unit
        self.version = version
        with _damage_reported():
            if create:
                (folder / unit).mkdir(parents=True, exist_ok=True)
                self._index = tantivy.Index(schema(unit), str(folder / unit))
            else:
                self._index = tantivy.Index.open(str(folder / unit))
            self._index.config_reader("manual")
            self.schema = self._index.schema
            self.searcher = self._index.searcher()
            # Tantivy's Python schema does not list its fields.
            self._fields = {field["name"] for field in json.loads((folder / unit / "meta.json").read_bytes())["schema"]}

    def is_outdated(self, manifest: Manifest) -> bool:
        """Whether another analyzer or schema made it. It still answers, and the next writer replaces it."""
        is_alike = (manifest.analyzer, manifest.index_version) == (fingerprint(), INDEX_VERSION)
        return not (is_alike and self.schema == schema(self.unit))

    def has(self, field: str) -> bool:
        """Whether it has a field. Ask before searching one that an outdated index may lack."""
        return field in self._fields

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

    def hits(self, query: Query, *fields: Literal["substance"]) -> pa.Table:
        """The `id`, BM25 `relevance` and `fields` of every match, best first. A field that it lacks is null."""
        scores, columns = self._search(query, self.count(query), "id", *fields)
        named = zip(("relevance", "id", *fields), (scores, *columns), strict=True)
        return pa.table({name: pa.array(values, _TYPES[name]) for name, values in named})

    def best(self, query: Query, limit: int) -> dict[int, float]:
        """The top matches' scores by id. The earlier day breaks a tie, and what still ties at the cut all goes."""
        wanted = 4 * limit + 1
        while len((found := self._search(query, wanted, "id", "day"))[0]) == wanted and found[0][limit] == found[0][-1]:
            wanted *= 8
        scores, (ids, days) = found
        ranked = sorted(zip((-score for score in scores), days, ids, strict=True))
        cut = ranked[limit][:2] if len(ranked) > limit else None
        return {i: -score for score, day, i in ranked[:limit] if (score, day) != cut}

    def _search(self, query: Query, limit: int, *fields: str) -> tuple[list[float], list[list[Any]]]:
        with _damage_reported():
            hits = self.searcher.search(query, limit, count=False).hits if limit else []
            addresses = [address for _, address in hits]
            values = self.searcher.fast_field_values
            columns = [values(name, addresses) if self.has(name) else [None] * len(hits) for name in fields]
            return [score for score, _ in hits], columns

    def within(self, field: Literal["day"], first: int, last: int) -> Query:
        """A filter that adds nothing to a score. A day is the ordinal of the first day of publication."""
        return Query.const_score_query(Query.range_query(self.schema, field, tantivy.FieldType.Integer, first, last), 0)

    def predictions_only(self) -> Query:
        """A filter of the sentence index that adds nothing to a score."""
        return Query.const_score_query(Query.term_query(self.schema, "prediction", True), 0)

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
        self._index.reload()
        self.searcher = self._index.searcher()
