"""Windows' ways with command lines, files and media types, emulated."""

import json
import mimetypes
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core

from chronoseek import cli
from chronoseek.core import windows
from chronoseek.core.errors import ArchiveError
from chronoseek.web.app import create_app

FERRY, BRIDGE = "The electric ferry will sail in 1990.", {"id": "b", "text": "The bridge will open in 1991."}


@pytest.fixture(autouse=True)
def on_windows(monkeypatch):
    monkeypatch.setattr(windows, "IS_WINDOWS", True)
    monkeypatch.setattr(windows, "PAUSES", (0, 0, 0))


@pytest.fixture
def command(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        with pytest.raises(SystemExit) as end:
            cli.run(list(arguments))
        assert not end.value.code
        return capsys.readouterr().out

    return command


@pytest.fixture
def refuse(monkeypatch):
    """Makes a method of Path fail for the files that match, `times` times. Gives the paths that it refused."""

    def refuse(method, pattern, times=sys.maxsize):
        real, refused = getattr(Path, method), []

        def refusing(path, *arguments, **options):
            if path.match(pattern) and len(refused) < times:
                refused.append(path)
                raise PermissionError(13, "Access is denied")
            return real(path, *arguments, **options)

        monkeypatch.setattr(Path, method, refusing)
        return refused

    return refuse


def test_wildcards_stand_for_files_in_paths_and_for_words_in_queries(command, jsonl):
    jsonl(FERRY, name="elections.jsonl")
    jsonl(BRIDGE, name="bridges[1].jsonl")
    jsonl("The electric tram will run in 1992.", name="bridges1.jsonl")
    command("ingest", "elect*", "bridges[1].jsonl", "--workers", "1")
    assert json.loads(command("search", "elect*", "--format", "jsonl"))["article"] == "a0"
    assert "1991" in command("search", "bridge")


def test_a_path_may_start_at_the_home_folder(command, archive_of, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    command("export", "--archive", str(archive_of(FERRY).folder), "--out", "~/all.jsonl")
    assert FERRY in (tmp_path / "all.jsonl").read_text()


def test_reports_and_exports_are_made_in_folders_that_others_may_read(archive_of, command, monkeypatch, tmp_path):
    archive, real, modes = archive_of(FERRY), Path.replace, {}

    def replace(draft, path):
        modes[path.name] = draft.parent.stat().st_mode
        return real(draft, path)

    monkeypatch.setattr(Path, "replace", replace)
    archive.export(tmp_path / "all.csv")
    command("report", "--topic", "zinc", "--out", "report", "--archive", str(archive.folder))
    assert modes["all.csv"] == modes["report.html"] == (tmp_path / "report").stat().st_mode
    assert not list(tmp_path.rglob(".chronoseek-*"))


@pytest.mark.parametrize(
    ("method", "pattern"), [("replace", "*manifest.tmp"), ("read_bytes", "manifest.json"), ("unlink", "*.parquet")]
)
def test_a_file_that_another_process_is_using_is_waited_for(archive_of, refuse, method, pattern):
    archive = archive_of(FERRY, BRIDGE)
    refused = refuse(method, pattern, times=3)
    archive.remove("a0")
    assert len(refused) == 3
    assert [row.article for row in archive.search("ferry OR bridge")] == ["b"]


def test_a_manifest_that_stays_open_is_an_error_that_loses_nothing(archive_of, jsonl, refuse):
    archive = archive_of(FERRY)
    refuse("replace", "*manifest.tmp")
    with pytest.raises(ArchiveError, match="Access is denied"):
        archive.ingest(jsonl(BRIDGE))
    assert [row.article for row in archive.search("ferry OR bridge")] == ["a0"]


def test_a_read_only_index_is_copied_once_for_each_change_where_links_are_forbidden(
    archive_of, jsonl, refuse, monkeypatch
):
    archive, real, copies = archive_of(FERRY), shutil.copyfile, []
    refuse("open", ".tantivy-meta.lock")
    refuse("symlink_to", "*")
    refuse("hardlink_to", "*")
    monkeypatch.setattr(shutil, "copyfile", lambda path, copy: copies.append(real(path, copy)))
    assert len(archive.search("ferry")) == 1
    first = list(copies)
    assert not archive.search("bridge").rows
    assert copies == first != []
    archive.ingest(jsonl(BRIDGE))
    assert len(archive.search("bridge")) == 1
    assert not first[0].exists()


def test_static_files_have_their_types_whatever_the_registry_says(archive_of, root):
    files = sorted((root / "web/static").iterdir())
    for path in files:
        mimetypes.add_type("text/plain", path.suffix)
    client = create_app(archive_of(FERRY)).test_client()
    served = {(path.suffix, client.get(f"/static/{path.name}").mimetype) for path in files}
    assert served == {(".css", "text/css"), (".js", "text/javascript"), (".svg", "image/svg+xml")}
