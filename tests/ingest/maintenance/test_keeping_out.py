import json

import pytest

FERRY = {"id": "ferry", "source": "Gazette", "text": "The ferry will sail next year."}
TWIN = FERRY | {"id": "twin", "source": "Herald"}
PIER = {"id": "pier", "source": "Courier", "text": "The pier will open next year."}


def names(archive):
    return sorted(archive.sql("SELECT alias FROM articles UNION ALL SELECT alias FROM copies")["alias"].to_pylist())


def ingested(archive, path, **options):
    promised, done = archive.preview(path, **options), archive.ingest(path, **options)
    assert (promised.added, promised.kept_out, promised.remarks) == (done.added, done.kept_out, done.remarks)
    assert done.found == done.added + done.already_there + done.kept_out
    return done.added, done.kept_out


@pytest.mark.parametrize("purge", [False, True])
@pytest.mark.parametrize("what", [{"articles": "ferry"}, {"sources": "gazette"}, {"ingests": 2}])
def test_what_is_removed_stays_out_until_it_is_asked_for(archive_of, jsonl, what, purge):
    archive = archive_of(PIER)
    archive.ingest(path := jsonl(PIER, FERRY))
    archive.remove(**what, purge=purge)
    archive.verify()
    assert ingested(archive, path) == (0, 1)
    assert ingested(archive, jsonl(FERRY | {"id": None, "source": None}, name="bare.jsonl")) == (0, 1)
    assert ingested(archive, path, restore=True) == (1, 0)
    assert (ingested(archive, path), names(archive)) == ((0, 0), ["ferry", "pier"])


@pytest.mark.parametrize(("name", "left"), [("twin", "ferry"), ("ferry", "twin")])
def test_an_id_removes_only_its_own_copy(archive_of, jsonl, name, left):
    archive = archive_of(FERRY, TWIN)
    report = archive.remove(name)
    assert (report.removed, report.kept_for_a_copy, archive.search("ferry")[0].key in report.remarks[0]) == (0, 1, True)
    assert (ingested(archive, jsonl(FERRY, TWIN)), names(archive)) == ((0, 1), [left])
    assert (ingested(archive, jsonl(FERRY, TWIN), restore=True), names(archive)) == ((0, 0), ["ferry", "twin"])


@pytest.mark.parametrize("by_key", [False, True])
def test_a_key_or_every_id_removes_the_article(archive_of, jsonl, by_key):
    archive = archive_of(FERRY, TWIN)
    assert archive.remove(archive.search("ferry")[0].key if by_key else ["twin", "ferry"]).removed == 1
    assert (ingested(archive, jsonl(FERRY, TWIN)), names(archive)) == ((0, 2), [])


def test_a_removed_source_does_not_keep_out_another_that_printed_the_same(archive_of, jsonl):
    archive = archive_of(FERRY)
    archive.remove(sources="Gazette")
    assert (ingested(archive, jsonl(TWIN, FERRY)), names(archive)) == ((1, 1), ["twin"])


def test_only_the_files_given_are_restored(archive_of, jsonl):
    archive = archive_of(FERRY, PIER)
    archive.remove(["ferry", "pier"])
    assert ingested(archive, jsonl(PIER), restore=True) == (1, 0)
    assert ingested(archive, jsonl(FERRY, PIER)) == (0, 1)


@pytest.mark.parametrize(("purge", "added"), [(False, 1), (True, 0)])
def test_purged_words_stay_out_under_any_date(archive_of, jsonl, purge, added):
    archive = archive_of(FERRY)
    archive.remove("ferry", purge=purge)
    assert ingested(archive, jsonl(FERRY | {"published": "1988-01-05"})) == (added, 1 - added)


def test_an_earlier_export_brings_back_no_article_copy_or_note(archive_of, tmp_path):
    archive = archive_of(FERRY, TWIN, PIER)
    archive.review(archive.predictions("pier")[0].id, note="It quotes the pier.")
    archive.export(out := tmp_path / "all.jsonl")
    archive.remove(["pier", "twin"], purge=True)
    assert (ingested(archive, out), names(archive), archive.notes()) == ((0, 1), ["ferry"], [])


def test_a_damaged_list_of_removals_is_reported(archive_of):
    archive = archive_of(FERRY, PIER)
    archive.remove("ferry")
    next(archive.folder.rglob("*.removed.parquet")).unlink()
    assert "what was removed" in archive.verify().remarks[0]
    assert names(archive) == ["pier"]


def test_the_command_counts_and_restores(archive_of, run):
    archive_of(FERRY, PIER).remove("ferry")
    done = run("ingest", "news.jsonl", "--archive", "archive")
    assert (done.returncode, done.stdout.endswith("+ 1 kept out\n"), "--restore" in done.stderr) == (0, True, True)
    assert json.loads(run("ingest", "news.jsonl", "--archive", "archive", "--restore", "--format", "jsonl").stdout)[
        "added"
    ]
