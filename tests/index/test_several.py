"""Several archives answer as the one archive of all their files does."""

import json
import shutil

import pytest

from chronoseek import Archive, ChronoseekError, Scope
from chronoseek.index import mirrors
from chronoseek.web.app import create_app

FERRY = {"title": "Ferry", "text": "The Tay's ferry will sail again in 1990.", "source": "Gazette"}
BRIDGE = {"id": "b", "text": "The bridge will open in 1991."}


@pytest.fixture(scope="module")
def several(root, tmp_path_factory):
    """The sample corpus, dealt out to three archives, so that reprints and evidence lie in different ones."""
    folder = tmp_path_factory.mktemp("several")
    files = sorted((root / "sample_corpus").glob("*.jsonl"))
    lines = [line for path in files for line in path.read_text("utf-8").splitlines()]
    for n in range(3):
        (folder / f"{n}.jsonl").write_text("\n".join(lines[n::3]), "utf-8")
        Archive(folder / f"part{n}").ingest(folder / f"{n}.jsonl")
    one = Archive(folder / "one")
    one.ingest([folder / f"{n}.jsonl" for n in range(3)])
    return Archive([folder / f"part{n}" for n in range(3)]), one


@pytest.fixture
def pair(tmp_path, jsonl):
    """Two archives that both hold the ferry's story, the second from another paper and with another apostrophe."""
    first, second = Archive(tmp_path / "first"), Archive(tmp_path / "second")
    first.ingest(jsonl(FERRY))
    second.ingest(jsonl(BRIDGE, FERRY | {"id": "h", "source": "Herald", "text": FERRY["text"].replace("'", "’")}))
    return first, second, Archive([first.folder, second.folder])


@pytest.mark.parametrize(
    "scope", [Scope(), Scope.of(as_of="1993-06-15"), Scope.of(since=1988, source="Kessland Courier")]
)
@pytest.mark.parametrize(
    ("method", "query", "options"),
    [
        ("search", "bridge OR ferry toll", {}),
        ("search", "bridge", {"limit": 3, "sort": "newest"}),
        ("search", "bridge", {"limit": 3}),
        ("search", "bridge", {"facets": True}),
        ("search", "brigde", {}),
        ("predictions", "bridge", {"explain": True}),
        ("predictions", None, {"due": "2000..", "limit": 5}),
        ("predictions", "bridge", {"method": "combined"}),
        ("predictions", "bridge", {"method": "keywords"}),
        ("findings", "bridge", {"facets": True, "check": 5}),
        ("events", "bridge", {}),
        ("outcomes", "barrage OR reservoir", {}),
        ("threads", "bridge", {"moved": True}),
        ("figures", None, {}),
        ("forecasters", "bridge", {}),
        ("terms", "bridge", {}),
    ],
)
def test_the_answer_is_that_of_one_archive(several, method, query, options, scope):
    found, expected = (getattr(archive, method)(query, scope, **options) for archive in several)
    assert found == expected
    assert expected.rows or expected.remarks or scope != Scope()


def test_evidence_is_found_in_another_archive(several):
    parts = [Archive(folder).sql("SELECT alias FROM articles")["alias"] for folder in several[0].folders]
    home = {article: n for n, part in enumerate(parts) for article in part.to_pylist()}
    pairs = [(row.article, own.article) for row in several[0].outcomes("bridge") for own in row.evidence]
    assert any(home[predicting] != home[reporting] for predicting, reporting in pairs)


def test_a_report_and_the_tables_hold_them_all(several, tmp_path):
    reports = [archive.report(["bridge", "sea"], tmp_path / str(n), check=3) for n, archive in enumerate(several)]
    assert reports[0].topics == reports[1].topics
    sql = "SELECT article, sentence FROM predictions ORDER BY ALL"
    assert several[0].sql(sql) == several[1].sql(sql)
    assert several[0].info().sources == several[1].info().sources


def test_the_reading_room_shows_them_as_one(several):
    pages = [create_app(archive).test_client().get("/api/predictions?q=bridge").get_json() for archive in several]
    assert pages[0] == pages[1] and pages[0]["rows"]


def test_the_option_repeats_for_a_query_and_not_for_a_change(several, run):
    options = [part for folder in several[0].folders for part in ("--archive", folder)]
    found = run("search", "bridge", "--format", "jsonl", *options)
    assert [json.loads(line)["key"] for line in found.stdout.splitlines()] == [
        h.key for h in several[1].search("bridge")
    ]
    refused = run("remove", "--ingest", "1", *options)
    assert (refused.returncode, "one archive at a time" in refused.stderr) == (2, True)


def test_an_article_that_two_hold_is_one_with_both_sources(pair):
    both = pair[2]
    assert (both.info().articles, both.search("ferry").total) == (2, 1)
    [row] = both.predictions("ferry")
    assert [(own.source, own.article) for own in row.printings] == [("Gazette", "a0"), ("Herald", "h")]
    assert [hit.article for hit in both.search("ferry", Scope.of(source="Herald"))] == ["h"]


def test_an_archive_and_a_copy_of_its_folder_are_one(pair, tmp_path, jsonl):
    first = pair[0]
    copy = Archive(shutil.copytree(first.folder, tmp_path / "copy"))
    copy.ingest(jsonl(BRIDGE))
    both = Archive([first.folder, copy.folder, first.folder / ".." / "first"])
    assert sorted(hit.article for hit in both.search("ferry OR bridge")) == ["a0", "b"]
    assert not both.sql("FROM copies").num_rows


def test_a_correction_is_kept_wherever_its_article_is(pair):
    first, second, both = pair
    both.review(both.predictions("bridge")[0].id, note="Checked")
    assert (first.notes(), second.predictions("bridge")[0].note) == ([], "Checked")
    second.review(second.predictions("ferry")[0].id, note="In the Herald")
    [ferry] = both.predictions("ferry")
    assert ferry.note == "In the Herald"
    both.review(ferry.id, note="In both")
    assert [archive.predictions("ferry")[0].note for archive in pair] == ["In both"] * 3
    assert [own.value for own in both.history()] == ["In the Herald"]


def test_what_is_ingested_meanwhile_is_seen(pair, jsonl):
    both = Archive(pair[2].folders, cache=True)
    assert both.findings("bridge").total == 1
    pair[0].ingest(jsonl("The bridge will close in 1999."))
    assert both.findings("bridge").total == both.search("bridge").total == 2


def test_they_are_searched_where_no_link_can_be_made(pair, monkeypatch):
    expected = pair[2].search("ferry OR bridge")
    monkeypatch.setattr(mirrors, "_linked", lambda *_: False)
    assert pair[2].search("ferry OR bridge") == expected


def test_one_that_is_missing_is_named(pair, tmp_path):
    with pytest.raises(ChronoseekError, match=r"no archive in .*absent"):
        Archive([pair[0].folder, tmp_path / "absent"]).search("ferry")
