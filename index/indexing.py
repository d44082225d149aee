"""Bringing the Tantivy indexes level with the Parquet files."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
from tantivy import IndexWriter

from ..core.memory import return_freed_memory
from .documents import Documents
from .fulltext import UNITS, FullText, Unit
from .manifest import DATA, Manifest, Segment, fresh_name
from .parquet import pieces, read_table

MERGED_AT_ONCE = 24
"""Adopted indexes. Each slows every search a little until they are merged, and each merge copies them all."""


def catch_up(indexes: Mapping[Unit, FullText], root: Path, manifest: Manifest, built: dict[int, Path]) -> None:
    """Add the segments that each index lacks and delete the articles that have gone, in one commit for each.

    Where the next segment is among those `built`, by its first id, its indexes are taken over and not made again.
    """
    segments = manifest.segments
    held = {unit: index.segments_held(segments) for unit, index in indexes.items()}
    if segments and min(held.values()) == len(segments) - 1 and segments[-1].first_id in built:
        folder = built.pop(segments[-1].first_id)
        for unit, index in indexes.items():
            index.adopt(folder / unit)
        shutil.rmtree(folder)
        held = dict.fromkeys(held, len(segments))
    with _failure_to_write(), ExitStack() as stack:
        writers = {}
        for unit, index in indexes.items():
            has_strays = index.searcher.num_docs > sum(getattr(segment, unit) for segment in segments[: held[unit]])
            if has_strays or held[unit] < len(segments):
                writers[unit] = stack.enter_context(index.writing())
            for identifier in _removed_ids(root, manifest) if has_strays else ():
                if index.searcher.doc_freq("article", identifier):
                    writers[unit].delete_documents_by_term("article", identifier)
        for at in range(min(held.values()), len(segments)):
            _add({unit: writer for unit, writer in writers.items() if held[unit] <= at}, root, segments[at])
    merge_adopted(indexes.values(), MERGED_AT_ONCE)
    _release_memory()


def merge_adopted(indexes: Iterable[FullText], fewest: int) -> None:
    """Tantivy merges at a commit, even of nothing, and does the indexes side by side."""
    with _failure_to_write(), ExitStack() as stack:
        for index in indexes:
            if index.adopted >= fewest:
                stack.enter_context(index.writing()).commit()


def index_alone(root: Path, segment: Segment) -> str:
    """Build the indexes of one segment in a folder of their own, and give its name. Any machine can do this."""
    folder = root / DATA / f"{fresh_name()}.index"
    with _failure_to_write(), ExitStack() as stack:
        indexes = [FullText(folder / unit, unit, create=True) for unit in UNITS]
        _add({index.unit: stack.enter_context(index.writing()) for index in indexes}, root, segment)
    return folder.name


@contextmanager
def _failure_to_write() -> Iterator[None]:
    try:
        yield
    except ValueError as error:  # how Tantivy reports it
        raise OSError(f"its index cannot be written, perhaps because the disk is full ({error})") from error


def _add(writers: Mapping[Unit, IndexWriter], root: Path, segment: Segment) -> None:
    for piece in pieces(root, segment):
        documents = Documents(root, segment, piece)
        for unit, writer in writers.items():
            for document in documents.of_articles() if unit == "articles" else documents.of_sentences():
                writer.add_document(document)
        del documents
        _release_memory()  # before the commit, whose merges need their own


def _release_memory() -> None:
    """Give freed memory back. Each commit runs on new threads, whose allocators would keep it."""
    pa.default_memory_pool().release_unused()
    return_freed_memory()


def _removed_ids(root: Path, manifest: Manifest) -> list[int]:
    is_stored = np.zeros(manifest.last_id + 1, bool)
    for segment in manifest.segments:
        is_stored[read_table(segment.path(root, "articles"), ["id"])["id"].to_numpy()] = True
    removed: list[int] = np.flatnonzero(~is_stored).tolist()
    return removed
