import shutil
from dataclasses import fields

import pytest

from chronoseek import Archive
from chronoseek.index import writer
from chronoseek.ingest.pipeline import IngestReport

FERRY = {"id": "ferry", "text": "The ferry will sail next year."}
MENDED = FERRY | {"published": "1987-03-09"}


def added_as_promised(archive, path, **options):
    promised, done = archive.preview(path, **options), archive.ingest(path, **options)
    for name in {field.name for field in fields(IngestReport)} - {"ingest"}:
        assert getattr(promised, name) == getattr(done, name), name
    return done.added


def test_without_an_archive(tmp_path, jsonl):
    path = jsonl(FERRY, FERRY, {"text": ""})
    assert Archive(tmp_path / "new").preview(path).added == 1
    assert not (tmp_path / "new").exists()
    assert added_as_promised(Archive(tmp_path / "new"), path) == 1


def test_after_a_correction_and_a_removal(archive_of, jsonl):
    archive = archive_of(FERRY)
    archive.correct("ferry", "1987-03-09")
    archive.remove("ferry")
    assert added_as_promised(archive, jsonl(FERRY, MENDED)) == 0
    assert added_as_promised(archive, jsonl(FERRY, MENDED), restore=True) == 1


def test_an_exported_correction_gives_the_same_remark(archive_of, tmp_path):
    archive = archive_of(FERRY)
    archive.correct("ferry", "1987-03-09")
    archive.export(tmp_path / "out.jsonl")
    archive.correct("ferry", "1987-03-02")
    assert "keeps its date" in archive.preview(tmp_path / "out.jsonl").remarks[0]
    assert added_as_promised(archive, tmp_path / "out.jsonl") == 0


def test_with_a_lost_index(archive_of, jsonl):
    archive = archive_of(FERRY)
    archive.correct("ferry", "1987-03-09")
    shutil.rmtree(next(archive.folder.rglob("*.index")))
    assert added_as_promised(archive, jsonl(FERRY, MENDED, "New.")) == 1


@pytest.mark.parametrize(("change", "added"), [("ingest", 0), ("remove", 1)])
def test_with_an_index_that_an_interruption_left_behind(archive_of, jsonl, monkeypatch, change, added):
    archive, path = archive_of(FERRY, "Other."), jsonl(FERRY, "New.", name="more.jsonl")
    monkeypatch.setattr(writer, "REBUILT_BELOW", 0)
    monkeypatch.setattr(writer, "REBUILT_FROM", 2)
    with monkeypatch.context() as interrupted:
        interrupted.setattr(writer, "catch_up", lambda *_: None)
        archive.ingest(path) if change == "ingest" else archive.remove("ferry")
    assert added_as_promised(archive, path) == added
