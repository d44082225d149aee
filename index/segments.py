"""Making segments: from new rows, by leaving rows out, and by joining small ones."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..core.records import Copy
from .manifest import Manifest, Segment
from .parquet import NewFile, pieces, read_rows, read_table, require_intact
from .tables import Numbered, Tables, concatenated, stored_article

FULL_SEGMENT = 32_000_000
"""Bytes on disk, past which segments are joined only to keep their number down."""
JOINED_AT_ONCE = 4
"""The fewest small neighbours that are worth joining."""
MOST_SEGMENTS, ROOM = 128, 8
"""Past so many, the smallest neighbours are joined until there is room for some more, so that few ingests must."""


def write_segment(root: Path, parts: Iterable[Tables], annotators: Mapping[str, int]) -> Segment:
    """One segment of rows that come a part at a time, in order. They must hold an article."""
    files: dict[str, NewFile] = {}
    ends: list[int] = []
    articles = sentences = analysed = 0
    with ExitStack() as stack:
        for tables in (tables for tables in parts if len(tables["articles"])):
            for name, table in tables.items():
                files[name] = files.get(name) or stack.enter_context(closing(NewFile(name, table.schema, root)))
                files[name].write(table)
            ends += [tables["articles"]["id"][end].as_py() for end in (0, -1)]
            articles, sentences = articles + len(tables["articles"]), sentences + len(tables["sentences"])
            analysed += pc.sum(tables["articles"]["analysed"]).as_py()
        stored = {name: file.finish() for name, file in files.items()}
    return Segment(stored, ends[0], ends[-1], articles, sentences, articles - analysed, dict(annotators))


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
            kept = (_without(tables, own) for tables in _parts(root, segment))
            yield write_segment(root, kept, segment.annotators)


def _without(tables: Tables, ids: pa.Array) -> Tables:
    return {
        name: table.filter(pc.invert(pc.is_in(table["id" if name == "articles" else "article_id"], ids)))
        for name, table in tables.items()
    }


def worth_joining(segments: Sequence[Segment]) -> list[list[Segment]]:
    """Runs of neighbours: small ones, and as many more as keep the number of files bounded."""
    small = _small_runs(segments)
    runs = [part for run in small for part in ([run] if len(run) >= JOINED_AT_ONCE else ([own] for own in run))]
    if len(runs) > MOST_SEGMENTS:
        sizes = np.array([sum(segment.size for segment in run) for run in runs])
        barred = np.array([0 if _are_alike(one[0], other[0]) else np.inf for one, other in pairwise(runs)])
        while len(runs) > MOST_SEGMENTS - ROOM and not barred.all():
            at = int((sizes[:-1] + sizes[1:] + barred).argmin())
            runs[at] += runs.pop(at + 1)
            sizes[at] += sizes[at + 1]
            sizes, barred = np.delete(sizes, at + 1), np.delete(barred, at)
    return [run for run in runs if len(run) > 1]


def joined(root: Path, run: Sequence[Segment]) -> Segment:
    """The same rows in fewer files. Ids stay, so the index does too."""
    parts = (tables for segment in run for tables in _parts(root, segment))
    is_small = sum(segment.size for segment in run) <= FULL_SEGMENT  # each part would end its row groups early
    return write_segment(root, [concatenated(list(parts))] if is_small else parts, run[0].annotators)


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


def _parts(root: Path, segment: Segment) -> Iterator[Tables]:
    """A segment's tables as they are stored, with any table or column that this release does not know."""
    require_intact(root, segment.files.values(), thorough=True)  # damage must not get a fresh checksum
    for piece in pieces(root, segment):
        yield {name: read_table(file.path(root), piece=piece) for name, file in segment.files.items()}
