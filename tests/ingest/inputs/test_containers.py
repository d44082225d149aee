import bz2
import gzip
import io
import json
import tarfile
import zipfile

import pytest

from chronoseek.files import input_file
from chronoseek.ingest.inputs import containers
from chronoseek.ingest.readers.base import Problem


def news(text="The ferry sails."):
    return json.dumps({"date": "1987-03-02", "text": text}).encode()


def zipped(*members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members:
            packed.writestr(name, content)
    return out.getvalue()


def tarred(*members):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as packed:
        for name, content in members:
            member = tarfile.TarInfo(name)
            member.size = len(content)
            packed.addfile(member, io.BytesIO(content))
    return out.getvalue()


def test_containers_are_opened_inside_one_another(read_files, tmp_path):
    inner = gzip.compress(tarred(("b.bz2", bz2.compress(news("Two.")))))
    found = read_files({"batch": zipped(("1987/a", news("One.")), ("1987/more", inner), ("__MACOSX/._a", b"\0\5"))})
    assert [(a.text, a.file) for a in found] == [
        ("One.", str(tmp_path / "batch/1987/a")),
        ("Two.", str(tmp_path / "batch/1987/more/b.bz2")),
    ]


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_every_member_is_read_and_none_is_written_where_it_asks(read, tmp_path, pack):
    names = [str(tmp_path / "absolute"), "../" * 9 + str(tmp_path / "climbing"), "same", "same", "same/below"]
    found = read(pack(*((name, news(f"Report {i}.")) for i, name in enumerate(names))))
    assert sorted(text for _, _, text in found) == [f"Report {i}." for i in range(5)]
    assert [path.name for path in tmp_path.iterdir()] == ["export"]


@pytest.mark.parametrize("cut", [1024, 1100, 1540])
def test_a_tar_cut_short_gives_what_it_has_and_says_so(read, cut):
    found = read(tarred(("a", news("One.")), ("b", news("Two.")))[:cut])
    assert found == [("1987-03-02", "", "One."), (0, "unreadable_file")]


def test_a_damaged_member_costs_only_itself(read):
    content = bytearray(zipped(("a", news("One.")), ("b", news("Two."))))
    content[35] ^= 0xFF
    assert read(bytes(content)) == [("1987-03-02", "", "Two."), (0, "unreadable_file")]


def test_nesting_past_the_limit_is_refused(read):
    content = news()
    for _ in range(containers.DEEPEST_NESTING):
        content = zipped(("inner", content))
    assert read(content) == [("1987-03-02", "", "The ferry sails.")]
    assert read(zipped(("inner", content))) == [(0, "too_long")]


@pytest.mark.parametrize(
    "pack",
    [bz2.compress, lambda big: zipped(("a", big)), lambda big: zipped(("a", zipped(("b", gzip.compress(big)))))],
)
def test_expansion_past_the_limit_is_refused(read_files, monkeypatch, pack):
    monkeypatch.setattr(input_file, "FREE_EXPANSION", 100_000)
    last = read_files({"export": pack(news() + b"\n" + b" " * 5_000_000)})[-1]
    assert isinstance(last, Problem)
    assert "200 times" in last.message


def test_a_word_file_is_one_failure_and_not_a_folder(read):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        for name in ("[Content_Types].xml", "word/document.xml", "word/styles.xml"):
            packed.writestr(name, "<a/>")
    assert read(out.getvalue(), name="notes.docx") == [(0, "unknown_format")]


def test_an_archive_given_as_input_is_explained(archive_of):
    archive = archive_of("The ferry will sail.")
    assert "chronoseek export" in archive.ingest(archive.folder).remarks[0]
