"""Making segments: from new rows, by leaving rows out, and by joining small ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from .manifest import TABLES, Segment
from .parquet import read_rows, read_table, require_intact, write_table
from .tables import Numbered, Tables, stored_article

FULL_SEGMENT = 32_000_000
"""Bytes on disk, past which segments are not joined. It bounds what a small ingest can have to rewrite."""
JOINED_AT_ONCE = 4
"""The fewest neighbours that are worth joining."""


def write_segment(root: Path, tables: Tables, annotators: str) -> Segment:
    articles = tables.articles
    files = {name: write_table(name, table, root) for name, table in tables._asdict().items()}
    ids = (articles["id"][0].as_py(), articles["id"][-1].as_py())
    unanalysed = articles.num_rows - pc.sum(articles["analysed"]).as_py()
    return Segment(files, *ids, articles.num_rows, tables.sentences.num_rows, unanalysed, annotators)


def stored_articles(root: Path, segment: Segment) -> Iterator[Numbered]:
    require_intact(root, [segment.files["articles"]], thorough=True)
    for rows in read_rows(segment.path(root, "articles")):
        yield from map(stored_article, rows.to_pylist())


def unanalysed_languages(root: Path, segment: Segment) -> Counter[str]:
    """How many articles in each language were not analysed."""
    rows = (
        read_table(segment.path(root, "articles"), ["language", "analysed"]).to_pylist() if segment.unanalysed else []
    )
    return Counter(row["language"] for row in rows if not row["analysed"])


def without(root: Path, segments: Sequence[Segment], ids: Sequence[int]) -> Iterator[Segment]:
    """The segments, with those that hold any of the articles written again without them."""
    unwanted = pa.array(ids, pa.int64())
    for segment in segments:
        is_own = pc.and_(pc.greater_equal(unwanted, segment.first_id), pc.less_equal(unwanted, segment.last_id))
        own = unwanted.filter(is_own)
        if not len(own):
            yield segment
        elif len(own) < segment.articles:
            pairs = zip(_tables(root, segment), ("id", "article_id", "article_id"), strict=True)
            kept = Tables(*(table.filter(pc.invert(pc.is_in(table[column], own))) for table, column in pairs))
            yield write_segment(root, kept, segment.annotators)


def compacted(root: Path, segments: Sequence[Segment]) -> Iterator[Segment]:
    """The same rows in fewer files. Ids stay, so the index does too."""
    for run in _small_runs(segments):
        if len(run) < JOINED_AT_ONCE:
            yield from run
        else:
            yield write_segment(root, Tables.joined([_tables(root, segment) for segment in run]), run[0].annotators)


def _small_runs(segments: Sequence[Segment]) -> Iterator[list[Segment]]:
    run: list[Segment] = []
    for segment in segments:
        if run and (segment.annotators != run[0].annotators or sum(s.size for s in (*run, segment)) > FULL_SEGMENT):
            yield run
            run = []
        run.append(segment)
    yield run


def _tables(root: Path, segment: Segment) -> Tables:
    require_intact(root, segment.files.values(), thorough=True)  # damage must not get a fresh checksum
    return Tables(*(read_table(segment.path(root, name)) for name in TABLES))
