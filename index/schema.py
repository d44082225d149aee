"""The columns of the stored tables. docs/archive.md explains each."""

import pyarrow as pa

SENTENCE_BITS = 24
"""A sentence's id is its article's id shifted by this, plus its position in the article."""

_TEXT, _DAY, _ID, _OFFSET = pa.string(), pa.date32(), pa.int64(), pa.int32()

ARTICLES = pa.schema(
    {
        "id": _ID,
        "key": _TEXT,
        "published": _TEXT,
        "first_day": _DAY,
        "last_day": _DAY,
        "precision": _TEXT,
        "alias": _TEXT,
        "title": _TEXT,
        "text": _TEXT,
        "source": _TEXT,
        "author": _TEXT,
        "url": _TEXT,
        "page": _TEXT,
        "published_from": _TEXT,
        "file": _TEXT,
        "line": _ID,
        "form": _TEXT,
        "first_published": _TEXT,
        "fingerprint": _TEXT,
        "ingest": _ID,
        "language": _TEXT,
        "analysed": pa.bool_(),
    }
)
COPIES = pa.schema(
    {name: ARTICLES.field(name).type for name in ("key", "alias", "source", "url", "page", "file", "line", "ingest")}
)
SENTENCES = pa.schema(
    {
        "id": _ID,
        "article_id": _ID,
        "field": _TEXT,
        "start": _OFFSET,
        "end": _OFFSET,
        "text": _TEXT,
        "collection": _TEXT,
        "score": pa.float64(),
        "prediction": pa.bool_(),
        "kind": _TEXT,
        "speaker": _TEXT,
        "target_start": _OFFSET,
        "target_end": _OFFSET,
        "earliest": _DAY,
        "latest": _DAY,
        "modifier": _TEXT,
        "terms": pa.list_(_TEXT),
        "template": pa.uint32(),
        "particulars": pa.list_(pa.uint16()),
    }
)
TIMES = pa.schema(
    {
        "sentence_id": _ID,
        "article_id": _ID,
        "field": _TEXT,
        "start": _OFFSET,
        "end": _OFFSET,
        "text": _TEXT,
        "type": _TEXT,
        "value": _TEXT,
        "earliest": _DAY,
        "latest": _DAY,
        "modifier": _TEXT,
        "direction": _TEXT,
        "role": _TEXT,
        "rule": _TEXT,
    }
)
NOTES = pa.schema(
    {"kind": _TEXT, "key": _TEXT, "value": _TEXT, "field": _TEXT, "start": _ID, "end": _ID, "about": _TEXT}
)
SCHEMAS = {"articles": ARTICLES, "sentences": SENTENCES, "times": TIMES, "copies": COPIES}

# Showing a result reads its whole row group, so groups are about a megabyte.
ROW_GROUP = {"articles": 256, "sentences": 8192, "times": 16384, "copies": 16384}
