"""Files that appear whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .windows import when_free


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder for unfinished files, removed afterwards.

    Unlike `tempfile`'s it has its parent's permissions: on Windows a file keeps those of the folder it was made in.
    """
    (folder := parent / f".chronoseek-{secrets.token_hex(8)}").mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def publish(draft: Path, path: Path) -> None:
    """Move a finished file to `path` in one step, replacing what is there."""
    when_free(lambda: draft.replace(path))
