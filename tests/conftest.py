import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from chronoseek import Archive

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """An archive of the sample corpus, which no test may change."""
    archive = Archive(tmp_path_factory.mktemp("sample"))
    archive.ingest(ROOT / "sample_corpus")
    return archive


@pytest.fixture
def jsonl(tmp_path):
    """Writes articles to a file. Each is a row, or a text published on 2 March 1987."""

    def write(*articles, name="news.jsonl"):
        rows = [{"text": article} if isinstance(article, str) else article for article in articles]
        lines = [json.dumps({"id": f"a{i}", "published": "1987-03-02"} | row) + "\n" for i, row in enumerate(rows)]
        (tmp_path / name).write_text("".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def archive_of(tmp_path, jsonl):
    def make(*articles):
        archive = Archive(tmp_path / "archive")
        assert not archive.ingest(jsonl(*articles)).problems
        return archive

    return make


@pytest.fixture
def run(tmp_path):
    """Runs the command in a process of its own, in an empty folder."""

    def run(*arguments):
        command = [sys.executable, "-m", "chronoseek", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)

    return run
