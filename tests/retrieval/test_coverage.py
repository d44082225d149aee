import json

from chronoseek import Archive
from chronoseek.core.records import Article, Published

FRENCH = (
    "Le nouveau pont de Calais sera ouvert en 1990, selon le maire, qui a présenté les plans de la ville hier soir."
)


def test_coverage_by_source_and_month_shows_its_gaps(archive_of):
    days = {"Gazette": ("1987-01-05", "1987-01-09", "1987-05", "1987-07-01"), "Herald": ("1987-02-01",)}
    info = archive_of(*({"source": s, "published": d, "text": f"News of {d}."} for s in days for d in days[s])).info()
    assert info.sources[0].months == {"1987-01": 2, "1987-05": 1, "1987-07": 1}
    assert info.sources[0].gaps == ("1987-02/1987-04", "1987-06")
    assert info.gaps == ("1987-03/1987-04", "1987-06")


def test_another_language_is_searchable_and_reported_as_not_analysed(archive_of, run):
    archive = archive_of(FRENCH, "The bridge will open in 1990.")
    assert [hit.article for hit in archive.search("Calais")] == ["a0"]
    assert [(n.name, n.not_analysed) for n in archive.info().languages] == [("English", 0), ("French", 1)]
    for answer in (archive.predictions("Calais"), archive.events("Calais"), archive.outcomes("Calais")):
        assert "1 matching article in French" in answer.remarks[0]
    assert not archive.predictions("bridge").remarks
    assert "not analysed" in run("show", "a0", "--archive", archive.folder).stdout


def test_a_dry_run_tells_what_an_ingest_does_and_writes_nothing(tmp_path, run):
    rows = "".join(f"1987-03-0{i},Day {i},The ferry will sail on day {i}.\n" for i in (1, 2, 3, 4, 4))
    (tmp_path / "news.csv").write_text(f"Issue date,Headline,Body\n{rows},Lost,No date here.\n")
    done = run("ingest", "news.csv", "--dry-run", "--format", "jsonl")
    preview = json.loads(done.stdout)
    assert (done.returncode, [path.name for path in tmp_path.iterdir()]) == (3, ["news.csv"])
    assert preview["columns"] == {"news.csv": {"published": "Issue date", "title": "Headline", "text": "Body"}}
    assert [tuple(found.values()) for found in preview["formats"]] == [("CSV", 1, 5, "1987-03-01", "1987-03-04")]
    assert len(preview["samples"]) == 3
    real = json.loads(run("ingest", "news.csv", "--format", "jsonl").stdout)
    assert all(preview[total] == real[total] for total in ("found", "added", "already_there", "undated", "failed"))
    assert "0 added + 5 already there" in run("ingest", "news.csv", "--dry-run").stdout


def test_an_article_from_another_format_is_stored_once(tmp_path, jsonl):
    (tmp_path / "a.csv").write_text("date,title,text\n2 March 1987,THE PIER,It's 'ready' - nearly.He said so.\n")
    other = jsonl({"id": None, "title": "The pier", "text": "It’s “ready” – nearly.\n\nHe\u00a0said so."})
    archive = Archive(tmp_path / "archive")
    assert archive.ingest([tmp_path / "a.csv", other]).already_there == 1
    assert archive.sql("FROM copies").num_rows == 0


def test_a_figure_is_not_taken_for_typography():
    articles = [Article(Published.fromisoformat("1987"), "", f"Up {n}%.") for n in ("1.5", "15", "-15")]
    assert len({article.fingerprint() for article in articles}) == 3
