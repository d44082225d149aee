import pytest

from chronoseek.ingest.inputs.stream import ArticleStream
from chronoseek.ingest.options import ReadOptions
from chronoseek.ingest.readers.base import Problem


@pytest.fixture
def read_files(tmp_path):
    """Writes files, given by name, to a folder and gives its articles and problems."""

    def read_files(files, **options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(ArticleStream({tmp_path / name.split("/")[0] for name in files}, ReadOptions(**options)))

    return read_files


@pytest.fixture
def read(read_files):
    """Gives (published, title, text) for each article of one file, and (line, reason) for each problem."""

    def read(content, name="export", **options):
        return [
            (item.line, item.reason) if isinstance(item, Problem) else (str(item.published), item.title, item.text)
            for item in read_files({name: content}, **options)
        ]

    return read
