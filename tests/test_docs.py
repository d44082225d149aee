import re
import runpy
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from chronoseek.index.schema import TABLES

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_command_reference_is_current():
    reference = runpy.run_path(str(ROOT / "docs/generate_commands.py"))["reference"]()
    assert (ROOT / "docs/reference/commands.md").read_text(encoding="utf-8") == reference, "run `make docs`"


@pytest.mark.parametrize("name", ["README.md", "docs/tutorial.md"])
def test_the_examples_run_and_find_something(name, run, tmp_path):
    shutil.copytree(ROOT / "sample_corpus", tmp_path / "sample_corpus")
    lines = [line for block in blocks(ROOT / name, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("chronoseek ")]
    assert commands
    for arguments in commands:
        done = run(*arguments)
        assert (done.returncode, bool(done.stdout)) == (0, True), (arguments, done.stderr)
    for code in blocks(ROOT / name, "python"):
        assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_paths_and_links_exist(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text)]
    folders = "|".join(path.name for path in ROOT.iterdir() if path.is_dir() and path.name.isidentifier())
    paths = [ROOT / path for path in re.findall(rf"`(?:python )?((?:{folders})/[\w/.-]*)", text)]
    assert [path for path in links + paths if not path.exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_name_headings_that_exist(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8")):
        headings = re.findall(r"(?m)^#+ (.+)", (page.parent / (path or page.name)).read_text(encoding="utf-8"))
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], path


def test_the_index_leads_to_every_page():
    text = (ROOT / "docs/README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(ROOT / "docs").as_posix() for page in (ROOT / "docs").glob("*/*.md")]
    assert [page for page in pages if f"({page})" not in text] == []


def test_every_stored_column_is_documented():
    text = (ROOT / "docs/reference/archive.md").read_text(encoding="utf-8")
    assert [name for table in TABLES.values() for name in table.names if f"`{name}`" not in text] == []


def test_the_wheel_holds_the_whole_package_and_nothing_else(tmp_path):
    unshipped = (
        "tests",
        "docs",
        "training",
        "benchmarks",
        "build",
        "dist",
        ".*",
        "*.egg-info",
        "__pycache__",
        "chronoseek-*",
    )
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(*unshipped))
    files = (path.relative_to(source) for path in source.rglob("*") if path.is_file())
    expected = {
        f"chronoseek/{path.as_posix()}" for path in files if path.suffix in (".py", ".typed") or path.parent.name
    }
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
