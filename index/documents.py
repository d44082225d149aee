"""What the indexes hold of each article and sentence."""

import json
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from tantivy import Document

from .fulltext import DUE_FIELDS, ZONES, Identity
from .manifest import Segment
from .parquet import Piece, read_columns
from .schema import SENTENCE_BITS, TABLES
from .stemming import joined, may_hold_cjk, stemmed
from .tables import stored_article
from .zones import zones

_EPOCH = date(1970, 1, 1).toordinal()
_OF_SENTENCES = (
    "id",
    "field",
    "start",
    "end",
    "text",
    "prediction",
    "substance",
    "kind",
    "earliest",
    "latest",
    "template",
)


def identities(articles: pa.Table, segment: Segment) -> Iterator[tuple[Identity, list[str]]]:
    """For each row of `articles`, its identity and the fingerprints by which an ingest knows it again."""
    is_outdated = segment.is_outdated  # its fingerprints may have been made by another rule
    for at, row in enumerate(articles.select(["key", "alias", "source", "fingerprint", "first_published"]).to_pylist()):
        fingerprints = [row["fingerprint"]]
        if row["first_published"] or is_outdated:
            fingerprints = stored_article(articles.slice(at, 1).to_pylist()[0]).article.fingerprints()
        yield (row["key"], row["alias"], row["source"]), fingerprints


class Documents:
    """A segment as Tantivy takes it. An article's terms are those of its sentences, so it is stemmed only once."""

    def __init__(self, root: Path, segment: Segment, piece: Piece | None) -> None:
        self._segment = segment
        self._articles = read_columns(root, segment, "articles", TABLES["articles"].names, piece)
        self._sentences = read_columns(root, segment, "sentences", _OF_SENTENCES, piece)
        self._times = read_columns(root, segment, "times", ["sentence_id", "earliest", "latest", "direction"], piece)
        self._ids = self._articles["id"].to_pylist()
        self._days = _ordinals(self._articles["first_day"])
        self._titles = stemmed(self._articles["title"]).to_pylist()
        self._terms = stemmed(self._sentences["text"])
        self._in_text = pc.equal(self._sentences["field"], "text").combine_chunks()

    def of_articles(self) -> Iterator[Document]:
        body = self._sentences.select(["id", "start", "end", "template"]).filter(self._in_text)
        offsets = pa.array([*np.searchsorted(body["id"].to_numpy() >> SENTENCE_BITS, self._ids), len(body)], pa.int32())
        texts, analysed = self._texts(offsets), self._articles["analysed"].to_pylist()
        templates = joined(body["template"].combine_chunks().cast(pa.large_string()).fill_null(""), offsets).to_pylist()
        ends = np.cumsum(np.append(0, body["end"].to_numpy() - body["start"].to_numpy()))
        sizes = np.diff(ends[offsets.to_numpy()]).tolist()
        for at, (identity, fingerprints) in enumerate(identities(self._articles, self._segment)):
            document = _document(self._ids[at], self._ids[at], self._days[at], texts[at])
            document.add_text("title", self._titles[at])
            document.add_bytes("identity", json.dumps(identity).encode())
            document.add_text("templates", templates[at])
            document.add_integer("size", sizes[at])
            if not analysed[at]:
                document.add_boolean("unanalysed", True)
            for fingerprint in fingerprints:
                document.add_text("fingerprint", fingerprint)
            yield document

    def _texts(self, offsets: pa.Array) -> list[str]:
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
        kinds, substances = (self._sentences[name].filter(predicts) for name in ("kind", "substance"))
        ranked_by, due = (kinds, substances, *zones(self._terms.filter(predicts))), self._due(predicts)
        predictions = zip(*(column.to_pylist() for column in ranked_by), strict=True)
        before, follows = "", -1
        for identifier, in_text, terms, prediction in zip(*(column.to_pylist() for column in columns), strict=True):
            day, title = articles[article := identifier >> SENTENCE_BITS]
            document = _document(identifier, article, day, terms)
            if prediction:
                document.add_boolean("prediction", True)
                kind, substance, *parts = next(predictions)
                document.add_text("kind", kind or "")
                for name, ordinal in zip(DUE_FIELDS, due[identifier], strict=True) if identifier in due else ():
                    if ordinal:
                        document.add_integer(name, ordinal)
                document.add_float("substance", substance or 0.0)
                for zone, part in zip(ZONES, parts, strict=True):
                    document.add_text(zone, part)
                if in_text:
                    document.add_text("context", title)
                    document.add_text("context", before if identifier == follows else "")
            before, follows = terms if in_text else "", identifier + 1
            yield document

    def _due(self, predicts: pa.Array) -> dict[int, tuple[int | None, ...]]:
        """The `DUE_FIELDS` of each prediction that has a future date."""
        own = self._sentences.select(["id", "earliest", "latest"]).filter(predicts)
        is_ahead = pc.and_(
            pc.equal(self._times["direction"], "future"), pc.is_in(self._times["sentence_id"], own["id"])
        )
        others = self._times.filter(is_ahead).select([0, 1, 2]).rename_columns(own.column_names)
        due: dict[int, tuple[int | None, ...]] = {}
        for table in (own, others):
            dated = table.drop_null()
            for identifier, first, last in zip(
                dated["id"].to_pylist(), *map(_ordinals, dated.columns[1:]), strict=True
            ):
                latest, *known = due.get(identifier, (last if table is own else None,))
                days = [first, last, *filter(None, known)]
                due[identifier] = latest, min(days), max(days)
        return due


def _ordinals(days: pa.ChunkedArray) -> list[int]:
    ordinals: list[int] = (days.cast(pa.int32()).to_numpy() + _EPOCH).tolist()
    return ordinals


def _document(identifier: int, article: int, day: int, terms: str) -> Document:
    document = Document()
    document.add_integer("id", identifier)
    document.add_integer("article", article)
    document.add_integer("day", day)
    document.add_text("text", terms)
    return document
