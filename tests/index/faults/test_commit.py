import json
import shutil
import signal
import subprocess
import sys

import pytest

from chronoseek import Archive, ChronoseekError
from chronoseek.index.writer import open_writer

# Ingests with one function of the protocol replaced by a kill, which falls after its first `calls` calls.
KILLED_INGEST = """
import os, signal, sys
from chronoseek import Archive
from chronoseek.index import documents, manifest, segments, writer

folder, path, step, calls = sys.argv[1:]
owner, name = step.split(".")
real, left = getattr(globals()[owner], name), int(calls)

def dying(*arguments):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments)

setattr(globals()[owner], name, dying)
Archive(folder).ingest(path)
"""


def found(archive, word="ferry"):
    return sorted(hit.article for hit in archive.search(word))


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize(
    ("step", "calls"),
    [
        ("segments.NewFile", 1),
        ("manifest.sync_folder", 0),
        ("manifest.sync_folder", 1),
        ("documents._document", 1),
        ("documents._document", 3),
    ],
)
def test_a_kill_at_any_step_loses_nothing(archive_of, jsonl, step, calls):
    archive = archive_of("The old ferry.")
    more = jsonl(*({"id": f"b{i}", "text": f"Ferry {i} will sail."} for i in range(2)), name="more.jsonl")
    killed = subprocess.run([sys.executable, "-c", KILLED_INGEST, archive.folder, more, step, str(calls)])
    assert killed.returncode == -signal.SIGKILL
    assert found(archive) == ["a0"]

    archive.ingest(more)
    assert found(archive) == ["a0", "b0", "b1"]
    assert len(archive.predictions("ferry")) == 2
    assert len(list(archive.folder.rglob("*.parquet"))) == 8


# The same for a removal and a correction, by deleting from the index or by making a new one.
KILLED_CHANGE = KILLED_INGEST.replace(
    "Archive(folder).ingest(path)",
    """from chronoseek.index import writer
writer.REBUILT_BELOW, writer.REBUILT_FROM = 0, 2
Archive(folder).correct("a1", 1962) if path == "correct" else Archive(folder).remove("a1", purge=path == "purge")""",
)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("change", ["remove", "purge", "correct"])
@pytest.mark.parametrize(
    ("step", "calls"), [("manifest.sync_folder", 0), ("manifest.sync_folder", 1), ("writer.catch_up", 1)]
)
def test_a_kill_during_a_change_leaves_it_done_or_not_done(archive_of, change, step, calls):
    archive = archive_of("The old ferry will go.", "A new ferry will sail.")
    killed = subprocess.run([sys.executable, "-c", KILLED_CHANGE, archive.folder, change, step, str(calls)])
    assert killed.returncode == -signal.SIGKILL
    assert "a0" in found(archive)
    archive.reannotate()  # any writer finishes what was left
    stored = archive.sql("SELECT alias FROM articles ORDER BY 1")["alias"].to_pylist()
    assert found(archive) == sorted(row.article for row in archive.predictions("ferry")) == stored
    assert stored == ["a0", "a1"] or change != "correct"
    with open_writer(archive.folder) as writer:
        assert [index.searcher.num_docs for index in writer.indexes.values()] == [len(stored)] * 2


def test_a_writer_shuts_out_writers_but_not_readers(archive_of, jsonl):
    archive = archive_of("The old ferry.")
    with open_writer(archive.folder, create=False):
        assert found(archive) == ["a0"]
        with pytest.raises(ChronoseekError, match="Another command"):
            archive.ingest(jsonl("More."))


def test_an_archive_moves_to_any_path(archive_of, tmp_path):
    moved = tmp_path / "year=1999" / "it's [old] *news?"
    shutil.move(archive_of("The old ferry.").folder, moved)
    assert found(Archive(moved)) == ["a0"]
    assert "year" not in Archive(moved).sql("FROM articles").column_names


def test_other_files_in_the_folder_are_left_alone(tmp_path, jsonl):
    theirs = [tmp_path / "notes.parquet", tmp_path / "chronoseek-data" / "notes.articles.parquet"]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    Archive(tmp_path).ingest(jsonl("One."))
    Archive(tmp_path).reannotate(everything=True)
    assert [path.read_text() for path in theirs] == ["mine", "mine"]


def test_another_programs_manifest_is_not_overwritten(tmp_path, jsonl):
    (tmp_path / "manifest.json").write_text('{"name": "app"}')
    with pytest.raises(ChronoseekError, match="another program"):
        Archive(tmp_path).ingest(jsonl("One."))
    assert (tmp_path / "manifest.json").read_text() == '{"name": "app"}'


def test_a_lost_manifest_does_not_make_articles_leftovers(archive_of, jsonl):
    archive = archive_of("The old ferry.")
    (archive.folder / "manifest.json").unlink()
    with pytest.raises(ChronoseekError, match="lost its manifest"):
        archive.ingest(jsonl("More."))
    assert len(list(archive.folder.rglob("*.parquet"))) == 4


def edit_manifest(archive, **changes):
    path = archive.folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_newer_format_is_refused(archive_of):
    edit_manifest(archive := archive_of("One."), format_version=99)
    with pytest.raises(ChronoseekError, match="Upgrade"):
        archive.info()


def test_a_lost_index_is_refused_then_rebuilt(archive_of):
    archive = archive_of("The old ferry.")
    shutil.rmtree(next(archive.folder.rglob("*.index")))
    with pytest.raises(ChronoseekError, match="verify"):
        archive.search("ferry")
    archive.verify()
    assert found(archive) == ["a0"]


def test_a_truncated_table_is_named(archive_of):
    archive = archive_of("One.")
    path = next(archive.folder.rglob("*.articles.parquet"))
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(ChronoseekError, match=path.name):
        archive.info()
