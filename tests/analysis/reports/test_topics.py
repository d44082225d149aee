"""Topics with a title and filters, however they are given."""

import json
from datetime import date

import pytest
import xlsxwriter

from chronoseek import ChronoseekError, Scope
from chronoseek.analysis.reports.topics import report_topics
from chronoseek.files.topics import read_topics
from chronoseek.retrieval.query.filters import NO_FILTER, Filter

WANTED = [
    {"query": '"sea level" OR dam', "title": "Rising water, café", "since": "1990", "kind": ["forecast", "planned"]},
    {"query": "bridge", "dated": True, "speaker": ["Ann Vale", "Roads, Ltd"]},
    {"query": "", "title": "Far ahead", "due": "2030.."},
]
SHEET = [
    ["ID", "Title", "Topic", "From (year)", "Kind", "Dated", "Speakers", "Due"],
    [1, "Rising water, café", '"sea level" OR dam', 1990, "Forecast, planned", "", "", ""],
    [2, "", "bridge", "", "", True, "Ann Vale\nRoads, Ltd", ""],
    [3, "Far ahead", "", "", "", False, "", "2030.."],
]
SAVED = {
    "flags.txt": """"sea level" OR dam --title "Rising water, café" --since 1990 --kind forecast --kind planned
bridge --dated --speaker Ann Vale --speaker="Roads, Ltd"

--title Far ahead --due 2030..""".encode(),
    "word.txt": """"sea level" OR dam –title “Rising water, café” –since 1990 —kind forecast; planned\r
bridge –dated –speaker Ann Vale; Roads, Ltd\r
–Title Far ahead –due 2030..\r
""".encode("cp1252"),
    "european.csv": """Reading list;;;;;;
Title;Topic;Since;Kind;Dated;Speaker;Due
Rising water, café;\"""sea level"" OR dam";1990.0;forecast,planned;;;
;bridge;;;x;"Ann Vale; Roads, Ltd";
Far ahead;;;;;;2030..
;;;;;;
""".encode("cp1252"),
    "unicode.txt": """topic\tquery\tsince\tkind\tdated\tspeaker\tdue
Rising water, café\t"sea level" OR dam\t1990\tforecast; planned\t\t\t
bridge\t\t\t\tYes\tAnn Vale; Roads, Ltd\t
\t--title Far ahead\t\t\t\t\t2030..
""".encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_same_topics(name, tmp_path):
    (path := tmp_path / name).write_bytes(SAVED[name])
    assert report_topics(path, NO_FILTER).rows == report_topics(WANTED, NO_FILTER).rows
    assert read_topics(path) == ['"sea level" OR dam', "bridge"]


def test_a_workbook_gives_the_same_topics_and_its_columns_are_accounted_for(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "topics.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for at, row in enumerate(SHEET, 2):
            sheet.write_row(at, 0, row)
    topics = report_topics(path, NO_FILTER)
    assert topics.rows == report_topics(WANTED, NO_FILTER).rows
    assert [remark.rpartition(": ")[2] for remark in topics.remarks] == ["dated, due, kind, since, speaker.", "ID."]


def test_a_date_cell_is_a_day(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "topics.xlsx") as workbook:
        (sheet := workbook.add_worksheet()).write_row(0, 0, ["Topic", "As of"])
        sheet.write(1, 0, "bridge")
        sheet.write_datetime(1, 1, date(1991, 3, 4), workbook.add_format({"num_format": "dd/mm/yyyy"}))
    assert report_topics(path, NO_FILTER)[0].where.scope.as_of == date(1991, 3, 4)


@pytest.mark.parametrize("query", ["river –source", "oil -opec", '"wait --due now"', "oil--due", "oil -- gas"])
def test_dashes_in_a_query_are_not_flags(query, tmp_path):
    (path := tmp_path / "topics.txt").write_text(query, "utf-8")
    assert read_topics(path) == [query]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.txt", "dam\nbridge --sinse 1990", "line 2: A topic has no --sinse"),
        ("t.txt", "bridge --since", "line 1: --since needs a value"),
        ("t.txt", "bridge --dated --undated", "line 1: Give dated or undated"),
        ("t.csv", "topic,due\ndam,\nbridge,03/04/2011", "line 3: .* could be day or month first"),
        ("t.csv", "topic,kind\nbridge,guess", 'line 2: There is no kind "guess"'),
        ("t.csv", "topic,dated\nbridge,1990", "line 2: dated is yes or no"),
        ("t.csv", "topic,since\noil, gas,1990", "line 2: 3 cells under a header of 2"),
    ],
)
def test_a_bad_row_stops_the_report_before_it_starts(name, text, message, sample, tmp_path):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(ChronoseekError, match=message):
        sample.report(path, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_topics_filter_replaces_the_reports_but_never_sees_further():
    general = Filter.of(Scope.of(as_of=1995, since=1990), kind="planned")
    [topic] = report_topics({"query": "dam", "since": 1980, "as_of": 2005}, general)
    assert topic.where == Filter.of(Scope.of(as_of=1995, since=1980), kind="planned")


def test_one_query_under_two_filters_is_two_topics_and_the_settings_repeat_them(sample, tmp_path):
    asked = [{"query": "tram", "until": 1999}, {"query": "tram", "title": "Later", "since": 2000}]
    report = sample.report(asked, tmp_path / "a", check=2, workers=1)
    for topic, label, scope in zip(
        report.topics, ("tram", "tram (2)"), (Scope.of(until=1999), Scope.of(since=2000)), strict=True
    ):
        assert [row.id for row in topic.predictions] == [row.id for row in sample.predictions("tram", scope)] != []
        assert {row.topic for row in (*topic.predictions, *topic.outcomes, *topic.timeline)} == {label}
    settings = json.loads((tmp_path / "a/settings.json").read_text("utf-8"))
    assert sample.report(settings["topics"], tmp_path / "b", check=2, workers=1) == report


def test_the_command_takes_topics_and_says_how_many_were_checked(run, sample, tmp_path):
    topic = "tram --title The new trams --speaker Nobody"
    flags = ["--topic", "bridge", "--topic", topic, "--title", "For Ms Vale", "--check", 2, "--workers", 1]
    done = run("report", *flags, "--out", "out", "--archive", sample.folder)
    assert f"Checked 2 of {sample.predictions('bridge').total} predictions" in done.stderr
    assert '"The new trams": No forecaster is called "Nobody"' in done.stderr
    assert "<title>For Ms Vale</title>" in (tmp_path / "out/report.html").read_text("utf-8")


def test_another_command_says_that_it_leaves_the_filters_out(run, sample, tmp_path):
    (tmp_path / "topics.txt").write_text("tram --since 2000")
    done = run("search", "--topics", "topics.txt", "--archive", sample.folder, "--format", "jsonl")
    assert len(done.stdout.splitlines()) == sample.search("tram").total
    assert "Only `report` uses the filters in topics.txt: since." in done.stderr
