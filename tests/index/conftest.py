import shutil
from pathlib import Path

import pytest

from chronoseek import Archive


@pytest.fixture
def old(tmp_path):
    """An archive of format 2, as the release wrote it. `format2/make.py` says what it holds."""
    shutil.unpack_archive(Path(__file__).with_name("format2") / "archive.zip", tmp_path / "old")
    return Archive(tmp_path / "old")


@pytest.fixture(scope="session")
def on_disk():
    """Every file of an archive with its content, but for the cache and the empty ones that serve as locks."""
    return lambda archive: {path: path.read_bytes() for path in archive.folder.rglob("*.*") if _is_data(path)}


def _is_data(path):
    return path.is_file() and path.suffix != ".lock" and path.parent.name != "cache"
