"""Opening an index that may not be written to. Tantivy makes a lock file even to read."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.errors import ArchiveError
from .fulltext import UNITS

_copies: dict[Path, TemporaryDirectory[str]] = {}
"""The latest copy of each archive's index. One is deleted when nothing refers to it any more."""
_copying = threading.Lock()


@contextmanager
def lockable(folder: Path) -> Iterator[Path]:
    """An index's own folder if Tantivy can lock it, or else a temporary one with the same files."""
    if _can_lock(folder):
        yield folder
        return
    with _scratch() as links:
        try:
            _mirror(folder, Path(links), lambda path, link: link.symlink_to(path))
            copy = None
        except OSError:  # Windows lets few users make links
            copy = _copy_of(folder)
        yield Path(copy.name if copy else links)


def _can_lock(folder: Path) -> bool:
    """Found by trying, as `os.access` knows nothing of Windows' access lists."""
    try:
        for unit in UNITS:
            (folder / unit / ".tantivy-meta.lock").open("ab").close()
    except OSError:
        return False
    return True


def _copy_of(folder: Path) -> TemporaryDirectory[str]:
    """Kept until the index changes, so that a reading room does not copy it for every page."""
    with _copying:
        copy = _copies.get(folder.parent)
        if copy is None or _commits(Path(copy.name)) != _commits(folder):
            copy = _scratch()
            try:
                _mirror(folder, Path(copy.name), shutil.copyfile)
            except OSError as error:
                copy.cleanup()
                raise ArchiveError(f"{folder} is read-only, and cannot be copied to be searched: {error}") from error
            _copies[folder.parent] = copy
        return copy


def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="chronoseek-", ignore_cleanup_errors=True)


def _commits(folder: Path) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.glob("*/meta.json"))]


def _mirror(folder: Path, scratch: Path, place: Callable[[Path, Path], object]) -> None:
    # The list of files goes first. If a writer commits meanwhile, the copy is then seen to be outdated.
    for path in sorted(folder.resolve().glob("*/*"), key=lambda path: path.name != "meta.json"):
        if path.suffix != ".lock":
            (scratch / path.parent.name).mkdir(exist_ok=True)
            place(path, scratch / path.parent.name / path.name)
