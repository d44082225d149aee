"""Making segments: from new rows, by leaving rows out, and by joining small ones."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from ..core.records import Copy
from .manifest import Manifest, Segment
from .parquet import read_rows, read_table, require_intact, write_table
from .tables import Numbered, Tables, concatenated, stored_article

FULL_SEGMENT = 32_000_000
"""Bytes on disk, past which segments are not joined. It bounds what a small ingest can have to rewrite."""
JOINED_AT_ONCE = 4
"""The fewest neighbours that are worth joining."""


def write_segment(root: Path, tables: Tables, annotators: Mapping[str, int]) -> Segment:
    articles = tables["articles"]
    files = {name: write_table(name, table, root) for name, table in tables.items()}
    ids = (articles["id"][0].as_py(), articles["id"][-1].as_py())
    unanalysed = articles.num_rows - pc.sum(articles["analysed"]).as_py()
    return Segment(files, *ids, articles.num_rows, tables["sentences"].num_rows, unanalysed, dict(annotators))


def stored_articles(root: Path, segment: Segment) -> Iterator[Numbered]:
    require_intact(root, [segment.files["articles"]], thorough=True)
    for rows in read_rows(segment.path(root, "articles")):
        yield from map(stored_article, rows.to_pylist())


def stored_with_ids(root: Path, manifest: Manifest, ids: Collection[int]) -> Iterator[Numbered]:
    wanted = pa.array(list(ids), pa.int64())
    for segment in manifest.segments:
        if len(own := _in_segment(wanted, segment)):
            require_intact(root, [segment.files["articles"]], thorough=True)
            for rows in read_rows(segment.path(root, "articles")):
                yield from map(stored_article, rows.filter(pc.is_in(rows["id"], own)).to_pylist())


def _in_segment(ids: pa.Array, segment: Segment) -> pa.Array:
    return ids.filter(pc.and_(pc.greater_equal(ids, segment.first_id), pc.less_equal(ids, segment.last_id)))


def stored_copies(root: Path, manifest: Manifest) -> Iterator[Copy]:
    for file in manifest.copies:
        columns = [name for name in file.columns if name in Copy._fields]
        yield from (Copy(**row) for rows in read_rows(file.path(root), columns) for row in rows.to_pylist())


def unanalysed_languages(root: Path, segment: Segment) -> Counter[str]:
    """How many articles in each language were not analysed."""
    rows = (
        read_table(segment.path(root, "articles"), ["language", "analysed"]).to_pylist() if segment.unanalysed else []
    )
    return Counter(row["language"] for row in rows if not row["analysed"])


def without(root: Path, segments: Sequence[Segment], ids: Sequence[int]) -> Iterator[Segment]:
    """The segments, with those that hold any of the articles written again without them."""
    unwanted = pa.array(list(ids), pa.int64())
    for segment in segments:
        own = _in_segment(unwanted, segment)
        if not len(own):
            yield segment
        elif len(own) < segment.articles:
            kept = {
                name: table.filter(pc.invert(pc.is_in(table["id" if name == "articles" else "article_id"], own)))
                for name, table in _tables(root, segment).items()
            }
            yield write_segment(root, kept, segment.annotators)


def compacted(root: Path, segments: Sequence[Segment]) -> Iterator[Segment]:
    """The same rows in fewer files. Ids stay, so the index does too."""
    for run in _small_runs(segments):
        if len(run) < JOINED_AT_ONCE:
            yield from run
        else:
            yield write_segment(root, concatenated([_tables(root, segment) for segment in run]), run[0].annotators)


def _small_runs(segments: Sequence[Segment]) -> Iterator[list[Segment]]:
    run: list[Segment] = []
    for segment in segments:
        if run and (not _are_alike(segment, run[0]) or sum(s.size for s in (*run, segment)) > FULL_SEGMENT):
            yield run
            run = []
        run.append(segment)
    yield run


def _are_alike(one: Segment, other: Segment) -> bool:
    return (one.annotators, one.columns) == (other.annotators, other.columns)


def _tables(root: Path, segment: Segment) -> Tables:
    """A segment's tables as they are stored, with any table or column that this release does not know."""
    require_intact(root, segment.files.values(), thorough=True)  # damage must not get a fresh checksum
    return {name: read_table(file.path(root)) for name, file in segment.files.items()}
