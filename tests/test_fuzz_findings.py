"""The faults that benchmarks/fuzz.py found, each with the smallest input that shows it."""

import io
import zipfile

import pytest
from xopen import xopen

from chronoseek import Archive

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
