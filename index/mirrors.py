"""Temporary folders that stand in for indexes: for one that may not be written to, and for several as one."""

import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.errors import ArchiveError
from .tantivy_files import META, mirror

_copies: dict[tuple[Path, ...], tuple[list[bytes], TemporaryDirectory[str]]] = {}
"""The latest copy of each index, and its commits. One is deleted when nothing refers to it any more."""
_copying = threading.Lock()


@contextmanager
def lockable(folder: Path) -> Iterator[Path]:
    """An index's own folder, or else a mirror: Tantivy makes a lock file even to read."""
    if _can_lock(folder):
        yield folder
    else:
        with mirrored([folder]) as scratch:
            yield scratch


@contextmanager
def mirrored(folders: Sequence[Path]) -> Iterator[Path]:
    """One index of all that these hold."""
    with _scratch() as links:
        copy = None if _linked(folders, Path(links)) else _copy_of(folders)
        yield Path(copy.name if copy else links)


def commits(folders: Sequence[Path]) -> list[bytes]:
    """It changes whenever one of the indexes does."""
    return [(folder / META).read_bytes() for folder in folders]


def _linked(folders: Sequence[Path], scratch: Path) -> bool:
    """Windows lets few users make symbolic links, and a hard link cannot leave its disk."""
    for link in (Path.symlink_to, Path.hardlink_to):
        with suppress(OSError):
            mirror(folders, scratch, lambda path, new, link=link: link(new, path))  # type: ignore[misc]
            return True
    return False


def _can_lock(folder: Path) -> bool:
    """Found by trying, as `os.access` knows nothing of Windows' access lists. A missing index is Tantivy's to tell."""
    try:
        (folder / ".tantivy-meta.lock").open("ab").close()
    except OSError:
        return not (folder / META).exists()
    return True


def _copy_of(folders: Sequence[Path]) -> TemporaryDirectory[str]:
    """Kept until an index changes, so that a reading room does not copy it for every page."""
    key = tuple(folder.parent.parent / folder.name for folder in folders)  # a rebuilt index has another name
    with _copying:
        try:
            if key not in _copies or _copies[key][0] != commits(folders):
                state, copy = commits(folders), _scratch()
                mirror(folders, Path(copy.name), shutil.copyfile)
                _copies[key] = state, copy
        except OSError as error:
            raise ArchiveError(f"{folders[0].parent} cannot be linked or copied to be searched: {error}") from error
        return _copies[key][1]


def _scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="chronoseek-", ignore_cleanup_errors=True)
