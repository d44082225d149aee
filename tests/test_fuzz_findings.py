"""The faults that benchmarks/fuzz.py found, and others of their kinds, each with a small input that shows it."""

import io
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from xopen import xopen

from chronoseek import Archive, ChronoseekError, Scope
from chronoseek.index.manifest import NOTES
from chronoseek.index.notes import read_notes

TABLE = "date,text\n1987-03-02,The bridge will open.\n"


@pytest.fixture
def ingest(tmp_path):
    """Gives the number of articles added from one file, and the reason for each problem."""

    def ingest(content, name="news"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        report = Archive(tmp_path / "archive").ingest(tmp_path / name, workers=1)
        return report.added, [problem.reason for problem in report.problems]

    return ingest


@pytest.mark.parametrize("suffix", ["gz", "zst"])
def test_damage_inside_compressed_data_is_reported(ingest, tmp_path, suffix):
    with xopen(path := tmp_path / f"whole.{suffix}", "wb", threads=0) as file:
        file.write(TABLE.encode() * 50)
    whole = path.read_bytes()
    start = whole.index(b"whole\0") + 6 if b"whole\0" in whole else 10 if suffix == "gz" else 6
    assert ingest(whole[:start] + b"\xff" * 30) == (0, ["unreadable_file"])


def zipped(name, version=20):
    member = zipfile.ZipInfo(name)
    member.extract_version = version
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed, packed.open(member, "w") as file:
        file.write(TABLE.encode())
    return content.getvalue()


def test_a_zip_of_an_unknown_version_is_reported(ingest):
    assert ingest(zipped("news.csv", version=97)) == (0, ["unreadable_file"])


def test_a_zip_member_without_a_name_is_read(ingest):
    assert ingest(zipped("")) == (1, [])


@pytest.mark.parametrize("space", [" ", "&nbsp;"])
def test_a_page_with_a_long_run_of_spaces_does_not_hang(ingest, space):
    assert ingest(f"<html><body><p>The bridge{space * 500_000}will open.</p>", "1987-03-02.html") == (1, [])


@pytest.mark.parametrize(("end", "expected"), [("}]", (1, [])), (', "cut', (0, ["unreadable_file"]))])
def test_a_number_of_thousands_of_digits_in_json_is_passed_over(ingest, end, expected):
    assert ingest('[{"date": "1987-03-02", "text": "It will open.", "views": ' + "9" * 5000 + end) == expected


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        (2**62, pa.duration("s")),
        (1, pa.time64("ns")),
        ([2**30], pa.list_(pa.date32())),
        ({"fetched": 1}, pa.struct([("fetched", pa.timestamp("ns"))])),
        ([("fetched", 1)], pa.map_(pa.string(), pa.timestamp("ns"))),
    ],
)
def test_a_parquet_time_that_python_cannot_hold_costs_no_article(ingest, value, kind):
    table = pa.table({"date": ["1987-03-02"], "text": ["It will open."], "other": pa.array([value], kind)})
    pq.write_table(table, content := io.BytesIO())
    assert ingest(content.getvalue()) == (1, [])


def test_a_crawled_address_does_not_reach_the_terminal(ingest, caplog):
    ingest("WARC/1.0\r\nWARC-Type: resource\r\nWARC-Target-URI: a \x1b[2J\r\nContent-Length: 0\r\n\r\n")
    assert not caplog.records


def test_a_deeply_nested_line_in_the_notes_is_named(tmp_path):
    (tmp_path / NOTES).write_text("[" * 100_000 + "\n")
    with pytest.raises(ChronoseekError, match="line 1"):
        read_notes(tmp_path)


def test_a_period_with_a_long_run_of_spaces_does_not_hang():
    assert Scope.of(since="1987" + " " * 500_000 + "03").since.month == 3


def test_a_comment_before_a_pages_date_is_passed_over(ingest):
    date = '<p><!-- byline --><time pubdate datetime="1987-03-02">2 March 1987</time></p>'
    assert ingest(f"<html><body><h1>Bridge</h1>{date}<p>The bridge will open next year.</p>") == (1, [])


def test_a_page_of_unclosed_headings_does_not_hang(ingest):
    assert ingest("<html><body>" + "<h1>" * 2000 + "<b>News</b>" * 20_000) == (0, ["no_text"])
