"""An archive that grows keeps a bounded number of files, and handles large ones a piece at a time."""

import sys

import pytest

from chronoseek import Archive
from chronoseek.core.workers import Workers
from chronoseek.index import indexing, parquet, segments
from chronoseek.index.manifest import read_manifest
from chronoseek.index.tantivy_files import read_meta
from chronoseek.ingest import pipeline
from chronoseek.ingest.options import AS_FOUND


def stories(count):
    return [
        {"id": f"s{n}", "text": f"Ferry {n} will sail in {1990 + n}. It is {'very ' * n}slow."} for n in range(count)
    ]


def answers(archive):
    tables = [
        archive.sql(f"SELECT COLUMNS(lambda c: c NOT IN ('ingest', 'line')) FROM {name}")
        for name in ("articles", "sentences", "times")
    ]
    return tables, archive.search("ferry").rows, archive.predictions("ferry", due="1995..").rows


class Remote(Workers):
    are_remote = True


def test_the_number_of_segments_is_bounded(tmp_path, jsonl, archive_of, monkeypatch):
    for name, value in {"FULL_SEGMENT": 0, "MOST_SEGMENTS": 4, "ROOM": 2}.items():
        monkeypatch.setattr(segments, name, value)
    grown, counts = Archive(tmp_path / "grown"), []
    for story in stories(12):
        grown.ingest(jsonl(story))
        counts.append(len(list(grown.folder.rglob("*.articles.parquet"))))
    assert max(counts) == 4
    assert answers(grown) == answers(archive_of(*stories(12)))


def test_a_large_segment_is_indexed_and_rewritten_in_pieces(tmp_path, jsonl, archive_of, monkeypatch):
    whole, pieced = archive_of(*stories(30)), Archive(tmp_path / "pieced")
    whole.remove(["s0", "s1", "s2", "s3", "s17"])
    monkeypatch.setattr(parquet, "PIECE_BYTES", 2000)
    pieced.ingest(jsonl(*stories(30)))
    assert len(parquet.pieces(pieced.folder, read_manifest(pieced.folder).segments[0])) > 8
    pieced.remove(["s0", "s1", "s2", "s3", "s17"])
    assert answers(pieced) == answers(whole)


def test_remote_workers_index_their_own_segments(tmp_path, jsonl, archive_of, monkeypatch):
    expected, far, indexed = answers(archive_of(*stories(30))), Archive(tmp_path / "far"), []
    monkeypatch.setattr(pipeline, "SEGMENT_CHARACTERS", 500)
    add = indexing._add
    monkeypatch.setattr(indexing, "_add", lambda *given: (indexed.append(given[2].first_id), add(*given)))
    pipeline.ingest(far.folder, [jsonl(*stories(30))], AS_FOUND, Remote(1), lambda *_: None)
    assert len(indexed) == len(set(indexed)) > 10
    assert answers(far) == expected
    [index] = far.folder.glob("*/*.index")
    assert len(read_meta(index / "sentences")["segments"]) < 8
    assert far.ingest(jsonl(*stories(31))).added == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_whoever_can_read_the_manifest_can_read_every_file(archive_of):
    folder = archive_of(*stories(1)).folder
    modes = {path.stat().st_mode & 0o044 for path in folder.rglob("*") if path.is_file() and path.stat().st_size}
    assert modes == {(folder / "manifest.json").stat().st_mode & 0o044}
