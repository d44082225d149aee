import io
import json
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from chronoseek import Archive, ChronoseekError, Scope
from chronoseek.index import fulltext, snapshot, writer
from chronoseek.index.migrations import FORMAT_VERSION
from chronoseek.index.schema import TABLES

MAKE = runpy.run_path(str(Path(__file__).with_name("format2") / "make.py"))
SAID = ["date", "judgment", "note", "rejection", "verdict"]
DUE_IN_1993 = "5cfeeb423e4c3caf6643:132"

QUERIES = {
    "search": lambda a, _: a.search("bridge").rows,
    "search in Japanese": lambda a, _: a.search("大橋").rows,
    "search of a copy's source": lambda a, _: a.search("bridge", Scope.of(source="Kessland Courier (fiction)")).rows,
    "predictions": lambda a, _: a.predictions("bridge", explain=True).rows,
    "Kanazawa's predictions": lambda a, _: a.predictions("bridge", method="combined").rows,
    "prediction": lambda a, _: a.prediction(DUE_IN_1993),
    "terms": lambda a, _: a.terms().rows,
    "events": lambda a, _: a.events("bridge").rows,
    "outcomes": lambda a, _: a.outcomes("bridge").rows,
    "examples": lambda a, _: a.examples(),
    "show": lambda a, _: a.show("courier-17").sentences,
    "info": lambda a, _: a.info().predictions,
    "reviews": lambda a, _: a.reviews(),
    "sql": lambda a, _: a.sql("FROM predictions").num_rows,
    "export": lambda a, out: a.export(out / "all.duckdb"),
    "report": lambda a, out: a.report(["bridge"], out / "report", check=2, workers=1).topics,
    "pool": lambda a, _: a.pool("bridge"),
    "check": lambda a, _: a.verify(mend=False).damaged == (),
    "preview": lambda a, _: a.preview(Path(__file__).parents[2] / "sample_corpus").already_there == 9,
}


def stored_format(archive):
    return json.loads((archive.folder / "manifest.json").read_text())["format_version"]


def articles(archive):
    """With their copies, corrections and notes."""
    archive.export(out := io.StringIO())
    return {row["id"]: row for row in map(json.loads, out.getvalue().splitlines())}


def test_format_2_opens_whole(old):
    held = articles(old)
    assert sorted(held) == sorted(set(MAKE["ARTICLES"]) - {"lantern-1988-06-16"})
    assert [held["lantern-1993-04-15"][name] for name in ("published", "first_published")] == [
        "1993-04-16",
        "1993-04-15",
    ]
    assert [copy["alias"] for copy in held["gazette-1989-02-08"]["copies"]] == ["courier-17"]
    assert sorted(note.kind for note in old.notes()) == SAID
    said = [(row.verdict and row.verdict.value, row.rejected, row.note) for row in old.reviews()]
    assert said == [("contradicted", False, None), (None, True, None), (None, False, "The second date given.")]
    assert not [row for row in old.predictions("piers") if "seven piers" in row.sentence]
    assert old.info().format_version == 2


@pytest.mark.parametrize("query", QUERIES)
def test_a_query_answers_and_writes_nothing(old, on_disk, tmp_path, query):
    before = on_disk(old)
    assert QUERIES[query](old, tmp_path)
    assert on_disk(old) == before


def test_format_2_answers_on_a_read_only_disk(old, monkeypatch):
    for lock in old.folder.rglob("*.lock"):
        lock.unlink()
    (old.folder / "cache").touch()  # a file in its place cannot be written into
    paths = sorted(old.folder.rglob("*"))
    monkeypatch.setattr("chronoseek.index.mirrors._can_lock", lambda _: False)  # permissions would not hold for root
    assert len(old.search("bridge")) == 8
    assert old.predictions("bridge").rows
    assert sorted(old.folder.rglob("*")) == paths


WRITERS = {
    "ingest": (lambda a, jsonl: a.ingest(jsonl("The bridge will be painted in 1999.")), {"a0"}),
    "remove": (lambda a, _: a.remove("ledger-1986-09-12"), {"ledger-1986-09-12"}),
    "purge": (lambda a, _: a.remove("ledger-1986-09-12", purge=True), {"ledger-1986-09-12"}),
    "remove a copy": (lambda a, _: a.remove(ingests=2), {"gazette-1989-02-08"}),
    "correct": (lambda a, _: a.correct("ledger-1986-09-12", "1986-09-13"), {"ledger-1986-09-12"}),
    "verify": (lambda a, _: a.verify(), set()),
    "reannotate": (lambda a, _: a.reannotate(), set()),
    "reannotate all": (lambda a, _: a.reannotate(everything=True), set()),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_writer_migrates_and_changes_nothing_else(old, jsonl, name):
    (write, changed), before = WRITERS[name], articles(old)
    write(old, jsonl)
    after = articles(old)
    assert stored_format(old) == old.info().format_version == FORMAT_VERSION
    assert {key for key in before | after if before.get(key) != after.get(key)} == changed
    assert len(old.search("bridge")) == len(after) - 1  # one is in Japanese
    assert len(old.reviews()) == 3
    assert old.verify(mend=False).is_whole


def test_notes_are_added_without_a_migration(old):
    old.review(DUE_IN_1993, note="It was 1994.")
    old.judge("bridge", DUE_IN_1993, False)
    assert (old.prediction(DUE_IN_1993).note, stored_format(old)) == ("It was 1994.", 2)


def test_reannotation_gives_what_todays_ingest_would(old, root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new = MAKE["steps"](root / "sample_corpus")
    old.reannotate()
    for table in (*TABLES, "notes"):
        assert old.sql(f"FROM {table} ORDER BY ALL") == new.sql(f"FROM {table} ORDER BY ALL"), table
    assert old.predictions("bridge").rows == new.predictions("bridge").rows


KILLED = """
import os, signal, sys
from chronoseek import Archive

folder, everything, left = sys.argv[1], sys.argv[2] == "True", int(sys.argv[3])
sync = os.fsync

def dying(descriptor):
    global left
    if (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    sync(descriptor)

os.fsync = dying
Archive(folder).reannotate(everything=everything, workers=1)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize("everything", [False, True])
def test_a_kill_before_any_sync_of_a_migration_leaves_one_format_or_the_other(old, everything):
    before, formats = articles(old), []
    while not formats or formats[-1] == 2:
        killed = subprocess.run([sys.executable, "-c", KILLED, old.folder, str(everything), str(len(formats))])
        assert killed.returncode == -signal.SIGKILL
        assert (articles(old), len(old.search("bridge"))) == (before, 8)
        formats.append(stored_format(old))
    assert len(formats) >= 3
    old.reannotate()
    assert (articles(old), old.info().outdated_articles, old.verify(mend=False).is_whole) == (before, 0, True)


@pytest.mark.parametrize(("version", "advice"), [(FORMAT_VERSION + 1, "Upgrade Chronoseek"), (1, "into a new archive")])
def test_another_format_is_refused_with_advice(old, on_disk, jsonl, version, advice):
    (old.folder / "manifest.json").write_text(json.dumps({"product": "chronoseek", "format_version": version}))
    before = on_disk(old)
    for ask in (old.info, old.verify, lambda: old.ingest(jsonl("One.")), lambda: old.preview(jsonl("One."))):
        with pytest.raises(ChronoseekError, match=advice):
            ask()
    assert on_disk(old) == before


def another_analyzer(monkeypatch):
    for module in (fulltext, writer):
        monkeypatch.setattr(module, "fingerprint", lambda: "later")


def another_version(monkeypatch):
    for module in (fulltext, writer):
        monkeypatch.setattr(module, "INDEX_VERSION", 99)


def another_field(monkeypatch):
    real = fulltext.tantivy.SchemaBuilder
    monkeypatch.setattr(fulltext.tantivy, "SchemaBuilder", lambda: real().add_float_field("later", fast=True))


@pytest.mark.parametrize("upgrade", [another_analyzer, another_version, another_field])
@pytest.mark.parametrize("mend", [Archive.verify, Archive.reannotate])
def test_an_older_index_answers_and_says_so_until_a_writer_replaces_it(old, monkeypatch, upgrade, mend):
    upgrade(monkeypatch)
    found = old.search("bridge")
    assert (len(found), "chronoseek verify" in found.remarks[0]) == (8, True)
    assert old.predictions("bridge").rows
    mend(old)
    assert (len(old.search("bridge")), old.search("bridge").remarks) == (8, [])


def test_a_field_that_an_index_lacks_is_null(old):
    with snapshot.open_snapshot(old.folder) as opened:
        index = opened.indexes["articles"]
        assert (index.has("title"), index.has("substance")) == (True, False)
        assert index.hits(fulltext.Query.all_query(), "substance")["substance"].to_pylist() == [None] * 9
