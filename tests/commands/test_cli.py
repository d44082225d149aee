import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from chronoseek import ChronoseekError
from chronoseek.commands.queries import RankingMethod
from chronoseek.files.topics import read_topics
from chronoseek.retrieval.predictions.listing import METHODS


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_ingest_lists_what_it_left_out_and_exits_3(run, jsonl):
    done = run("ingest", jsonl("Fine.", {"text": "When?", "published": "soon"}).name, "--format", "jsonl")
    assert done.returncode == 3
    totals = {"found": 2, "added": 1, "already_there": 0, "undated": 1, "failed": 0}
    assert rows(done) == [totals | {"ingest": 1, "kept_out": 0, "redated": 0}]
    assert 'news.jsonl, line 2: cannot read "soon"' in done.stderr


def test_tag_gives_offsets_in_code_points(run, jsonl):
    [row] = rows(run("tag", jsonl("😀 İİ. The pier will open next year."), "--format", "jsonl"))
    [time] = row["times"]
    assert row["text"][time["start"] : time["end"]] == time["text"] == "next year"
    assert (time["value"], time["earliest"], time["latest"]) == ("1988", "1988-01-01", "1988-12-31")
    assert [sentence["prediction"] for sentence in row["sentences"]] == [False, True]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["search", "zeppelin"], 0, "Nothing found"),
        (["search"], 2, "QUERY or --topics"),
        (["search", "bridge", "--as-of", "soon"], 2, "YYYY-MM-DD"),
        (["search", "bridge", "--budget", "1"], 2, "--api"),
        (["search", "the", "--api", "--limit", "0"], 0, "2 of 2 calls used, 100 of"),
        (["predictions", "bridge", "--dated", "--undated"], 2, "--dated or --undated"),
        (["search", "bridge", "--as-of", ""], 2, "YYYY-MM-DD"),
        (["sql", "SELECT DATE 'infinity'"], 2, "VARCHAR"),
        (["show", "nobody"], 1, "No article"),
        (["sql", "DROP VIEW articles"], 2, "read-only"),
    ],
)
def test_exit_status_and_message(run, sample, arguments, status, message):
    done = run(*arguments, "--archive", sample.folder)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (status, True, False)


def test_a_query_makes_no_archive(run, tmp_path):
    done = run("search", "bridge")
    assert (done.returncode, "no archive" in done.stderr, list(tmp_path.iterdir())) == (1, True, [])


def test_each_topic_is_carried_as_typed_and_limited_alone(run, sample, tmp_path):
    (tmp_path / "topics.txt").write_text('"Sea Level"\n\nbridge, toll\n')
    done = run("predictions", "--topics", "topics.txt", "--limit", 2, "--archive", sample.folder, "--format", "jsonl")
    assert [row["topic"] for row in rows(done)] == ['"Sea Level"'] * 2 + ["bridge, toll"] * 2


def test_a_sheet_of_topics(tmp_path):
    (path := tmp_path / "topics.csv").write_text('Reading list;\n;\nNo;Topic\n1;"""sea level"""\n2;café\n', "cp1252")
    assert read_topics(path) == ['"sea level"', "café"]


def test_a_column_of_topics_keeps_typed_quotes_and_every_row(tmp_path):
    (path := tmp_path / "topics.csv").write_text('"sea level" OR dam\nquery\n"oil, gas"\n')
    assert read_topics(path) == ['"sea level" OR dam', "query", "oil, gas"]
    path.write_text("Subject,Owner\nbridge,Ann\n")
    with pytest.raises(ChronoseekError, match="several columns"):
        read_topics(path)


def test_sql_keeps_every_column_and_writes_valid_json(run, sample):
    done = run("sql", "SELECT 1 a, 2 a, 'nan'::DOUBLE b", "--archive", sample.folder, "--format", "jsonl")
    assert list(rows(done)[0].values()) == [1, 2, None]


def test_only_a_table_is_cut_short_and_it_says_so(run, sample):
    total = sample.search("the").total
    assert f"20 of {total} shown" in run("search", "the", "--archive", sample.folder).stderr
    assert len(rows(run("search", "the", "--archive", sample.folder, "--format", "jsonl"))) == total


def test_archive_text_stays_text(run, archive_of):
    archive = archive_of({"title": "=1+1 [bold]ferry[/x]", "text": "The ferry\x1b[2J will sail.", "source": "@home"})
    for command in (
        ["search", "ferry"],
        ["predictions", "ferry"],
        ["show", "a0"],
        ["sql", "SELECT text FROM articles"],
    ):
        done = run(*command, "--archive", archive.folder)
        assert (done.returncode, "\x1b" in done.stdout, "[2J" in done.stdout) == (0, False, True)
    [row] = csv.DictReader(io.StringIO(run("search", "ferry", "--archive", archive.folder, "--format", "csv").stdout))
    assert (row["title"], row["source"]) == ("'=1+1 [bold]ferry[/x]", "'@home")


def test_the_demo_never_touches_the_default_archive(run, tmp_path, monkeypatch):
    monkeypatch.setenv("CHRONOSEEK_ARCHIVE", str(tmp_path / "real"))
    done = run("demo")
    assert (done.returncode, "138 added" in done.stdout, "Evidence" in done.stdout) == (0, True, True)
    assert [path.name for path in tmp_path.iterdir()] == ["chronoseek-demo"]
    assert all(words in done.stdout for words in ("happened", "on time", "late", "contradicted"))
    assert "Gazette (fiction)" in (tmp_path / "chronoseek-demo/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("code", "libraries"),
    [
        ("import chronoseek.cli; chronoseek.cli.build_app()", {"duckdb", "pyarrow", "tantivy", "numpy"}),
        ("import chronoseek.cli; chronoseek.cli.build_app('search')", {"chronoseek.commands.ingest"}),
        (
            "import chronoseek; chronoseek.Archive(sys.argv[1]).predictions('bridge')",
            {"sklearn", "spacy", "dateparser", "loky", "chronoseek.language.en.dates.tagger"},
        ),
    ],
)
def test_slow_libraries_load_only_when_needed(sample, tmp_path, code, libraries):
    script = f"import sys; {code}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, sample.folder], text=True, cwd=tmp_path).split()
    assert not libraries & set(loaded)


def test_the_command_offers_every_method():
    assert list(RankingMethod) == list(METHODS)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_the_output_is_named(sample):
    command = [sys.executable, "-m", "chronoseek", "predictions", "--format", "csv", "--archive", sample.folder]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode and "The disk is full" in done.stderr and "Traceback" not in done.stderr
