import csv
import json

import duckdb
import pyarrow.parquet as pq
import pytest

from chronoseek import Archive, ChronoseekError, Scope

FERRY = {
    "id": "ferry",
    "source": "Gazette",
    "title": "=1+1",
    "text": "The ferry\u2028 will sail\r\nnext year. ",
    "page": "NaN2",
}


@pytest.fixture
def archive(archive_of):
    archive = archive_of(
        FERRY, FERRY | {"id": "twin", "source": "Herald"}, {"id": None, "published": "1987", "text": "Piers."}
    )
    archive.correct("ferry", "1962-05-05")
    archive.review(archive.predictions("ferry")[0].id, verdict="happened", note="Seen.")
    return archive


def test_json_lines_ingest_again_to_the_same_archive(archive, tmp_path):
    assert archive.export(tmp_path / "all.jsonl") == 2
    again = Archive(tmp_path / "again")
    assert again.ingest(tmp_path / "all.jsonl").added == 2
    for table in ("articles", "sentences", "times", "copies", "notes"):
        one, other = (
            a.sql(f"SELECT COLUMNS(lambda c: c NOT LIKE '%id') FROM {table} ORDER BY ALL") for a in (archive, again)
        )
        assert one.num_rows
        assert one == other
    assert archive.ingest(tmp_path / "all.jsonl").already_there == 2


def test_a_garbled_row_of_an_export_fails_alone(archive, tmp_path):
    archive.export(path := tmp_path / "all.jsonl")
    first, second = map(json.loads, path.read_text("utf-8").split("\n")[:2])
    path.write_text("\n".join(map(json.dumps, [first | {"notes": [{"kind": "date", "value": "x"}]}, second])))
    report = Archive(tmp_path / "again").ingest(path)
    assert (report.added, [(problem.line, problem.reason) for problem in report.problems]) == (1, [(1, "malformed")])


def test_other_formats_open_in_their_own_programs(archive, tmp_path):
    for suffix in ("csv", "parquet", "duckdb"):
        archive.export(tmp_path / f"it's.{suffix}", Scope.of(source="Herald"))
    with (tmp_path / "it's.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["title"], row["text"]) for row in csv.DictReader(file)] == [("'=1+1", FERRY["text"])]
    assert pq.read_table(tmp_path / "it's.parquet")["published"].to_pylist() == ["1962-05-05"]
    archive.folder.rename(tmp_path / "away")
    with duckdb.connect(tmp_path / "it's.duckdb") as db:
        assert db.sql("SELECT article, year(latest) FROM predictions").fetchall() == [("ferry", 1963)]
        stored_as = db.sql("SELECT tags.storage_version FROM duckdb_databases() WHERE NOT internal").fetchall()
        assert stored_as == [("v1.0.0+",)]


def test_no_file_is_replaced_unasked_and_never_the_archives(archive, tmp_path):
    (path := tmp_path / "mine.csv").write_text("mine")
    with pytest.raises(ChronoseekError, match="--force"):
        archive.export(path)
    assert path.read_text() == "mine"
    assert archive.export(path, force=True, table="notes") == 3
    with pytest.raises(ChronoseekError, match="part of an archive"):
        archive.export(archive.folder / "manifest.json", format="jsonl", force=True)


def test_a_correction_that_an_export_cannot_bring_is_told_and_not_noted(archive_of, tmp_path):
    archive, other = archive_of("The ferry will sail next year."), Archive(tmp_path / "other")
    other.ingest(tmp_path / "news.jsonl")
    archive.correct("a0", "1988-03-02")
    archive.export(tmp_path / "out.jsonl")
    assert archive.ingest(tmp_path / "out.jsonl").remarks == []
    assert "--published 1988-03-02" in other.ingest(tmp_path / "out.jsonl").remarks[0]
    assert other.notes() == []


def test_no_export_lands_in_the_index(archive_of):
    archive = archive_of("The ferry will sail next year.")
    with pytest.raises(ChronoseekError, match="part of an archive"):
        archive.export(next(archive.folder.glob("*/*.index/articles/meta.json")), format="csv", force=True)


def test_a_file_is_not_taken_for_an_archive(jsonl):
    with pytest.raises(ChronoseekError, match="is a file"):
        Archive(path := jsonl("The ferry will sail.")).ingest(path)


def test_corrections_of_forecasters_come_back_from_an_export(archive_of, tmp_path):
    archive = archive_of("Mayor Ann Reed said the pier will open in 1990.")
    archive.rename_forecaster("Ann Reed", "Ann B. Reed")
    archive.export(tmp_path / "all.jsonl")
    (again := Archive(tmp_path / "again")).ingest(tmp_path / "all.jsonl")
    assert again.notes() == archive.notes() != []


def test_markup_in_a_stored_text_survives_export_and_ingest(archive_of, tmp_path):
    archive = archive_of("<p>Write &lt;b&gt;pier&lt;/b&gt; for bold.</p>")
    archive.export(file := tmp_path / "all.jsonl")
    (again := Archive(tmp_path / "again")).ingest(file)
    assert again.sql("SELECT text FROM articles").to_pylist() == [{"text": "Write <b>pier</b> for bold."}]
