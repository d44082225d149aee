import csv
import json
import re
from html import escape

import pyarrow.parquet as pq
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from chronoseek import ChronoseekError, Scope
from chronoseek.analysis.reports import building
from chronoseek.files.topics import read_topics
from chronoseek.views.report.tables import TABLES

HOSTILE = {
    "published": "1865-10-02",
    "title": "<script>alert(1)</script>\nER  - ",
    "source": "@home",
    "text": '=HYPERLINK("x") The <b>pier</b> will open in 1870.',
}


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sheet_rows(folder, name):
    header, *rows = (
        CalamineWorkbook.from_path(folder / "report.xlsx").get_sheet_by_name(name, load_merged_cells=False).to_python()
    )
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.fixture(scope="module")
def folder(sample, tmp_path_factory):
    sample.report(["bridge", "zeppelin", "tram"], folder := tmp_path_factory.mktemp("report"))
    return folder


def test_the_rows_are_complete_in_every_format(sample, folder):
    expected = [row.id for topic in ("bridge", "tram") for row in sample.predictions(topic)]
    assert [row["id"] for row in csv_rows(folder / "predictions.csv")] == expected
    assert len(csv_rows(folder / "mentions.csv")) == sample.events("bridge").accepted + sample.events("tram").accepted
    for name in TABLES:
        sizes = len(csv_rows(folder / f"{name}.csv")), pq.read_metadata(folder / f"{name}.parquet").num_rows
        assert sizes == (len(sheet_rows(folder, name)),) * 2
        assert all(sizes) or name == "printings"


def test_every_quoted_article_has_a_citation(folder):
    quoted = {
        row["article"] for name in ("predictions", "mentions", "evidence") for row in csv_rows(folder / f"{name}.csv")
    }
    assert set(re.findall(r"^ID  - (\S+)", (folder / "citations.ris").read_text(encoding="utf-8"), re.M)) == quoted


def test_the_page_stands_alone_and_gives_denominators(folder):
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert {target[:5] for target in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:", "#topi"}
    assert "138 articles from 4 sources" in page
    assert "The archive has no article that matches." in page
    assert "<blockquote>" in page


def test_the_same_input_gives_the_same_report_with_any_workers(sample, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(building, "CHECKED_AT_ONCE", 7)
    settings = json.loads((folder / "settings.json").read_text(encoding="utf-8"))
    sample.report(settings["topics"], tmp_path, check=settings["checked_per_topic"], workers=2)
    for name in ("report.html", "settings.json", *(f"{table}.csv" for table in TABLES)):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()


def test_text_stays_text_and_old_dates_survive(archive_of, tmp_path):
    as_html = {name: f"<p>{escape(HOSTILE[name])}</p>".replace("\n", "<br>") for name in ("title", "text")}
    archive_of(HOSTILE | as_html).report(["pier"], out := tmp_path / "out")
    page = (out / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;b&gt;pier" in page
    [in_sheet], [in_csv] = sheet_rows(out, "predictions"), csv_rows(out / "predictions.csv")
    assert (in_sheet["sentence"], in_sheet["published"], in_sheet["latest"]) == (
        HOSTILE["text"],
        "1865-10-02",
        "1870-12-31",
    )
    assert (in_csv["sentence"], in_csv["source"]) == ("'" + HOSTILE["text"], "'@home")
    assert len(re.findall("^ER  -", (out / "citations.ris").read_text(encoding="utf-8"), re.M)) == 1


def test_as_of_limits_the_rows_and_the_denominator(sample, tmp_path):
    report = sample.report(["bridge"], tmp_path, Scope.of(as_of=1990))
    assert report.articles == sample.sql("FROM articles WHERE published < '1991'").num_rows
    assert max(row["published"] for name in TABLES[1:] for row in csv_rows(tmp_path / f"{name}.csv")) < "1991"


def test_one_bad_topic_fails_alone(run, sample, tmp_path):
    (tmp_path / "topics.txt").write_text("(" * 60 + "a\nbridge\n")
    done = run("report", "topics.txt", "--out", "out", "--archive", sample.folder)
    assert (done.returncode, "nests brackets" in done.stderr) == (3, True)
    assert [(bool(row["error"]), row["articles"]) for row in csv_rows(tmp_path / "out/summary.csv")] == [
        (True, "0"),
        (False, str(sample.search("bridge").total)),
    ]


def test_only_an_earlier_report_is_replaced(sample, tmp_path):
    (theirs := tmp_path / "events.csv").write_text("mine")
    with pytest.raises(ChronoseekError, match="already holds"):
        sample.report(["zeppelin"], tmp_path)
    assert theirs.read_text() == "mine"
    for topic in ("zeppelin", "airship"):
        sample.report([topic], tmp_path / "out")
    assert csv_rows(tmp_path / "out/summary.csv")[0]["topic"] == "airship"


def test_topics_from_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "topics.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["Reading list", "", "Topic", '"sea level" OR dam', 1984])
    assert read_topics(tmp_path / "topics.xlsx") == ['"sea level" OR dam', "1984"]
