"""Finding the files in the user's folders."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...files.input_file import OPENING, InputFile
from ...index.manifest import is_archive_file

_NOT_NEWS = re.compile(
    r"(?i)(readme|licen[cs]es?|copying)(\.(md|txt|rst))?|thumbs\.db|desktop\.ini|__macosx|(\.|~\$).*"
)
_OF_A_BAG = re.compile(r"(?:bagit|bag-info|package-info|fetch|(?:tag)?manifest-\w+)\.txt")
_OF_A_REPORT = re.compile(
    r"settings\.json|citations\.ris|report\.(?:html|xlsx)"
    r"|(?:summary|predictions|printings|events|mentions|outcomes|evidence|figures|forecasters)\.(?:csv|parquet)"
)
_PAGE_PARTS = re.compile(r"(.+)[_-](?:files|Dateien|fichiers|archivos|bestanden)")


class FoundFiles(NamedTuple):
    files: list[Path]
    """Each once, in name order, with a folder's own files before those of its subfolders."""
    passed_over: list[Path]


def find_files(paths: Iterable[Path]) -> FoundFiles:
    """The files to read under some paths. A file named directly is always read; an archive's own never are."""
    found = FoundFiles([], [])
    seen: set[str] = set()

    def visit(path: Path) -> None:
        real = os.path.realpath(path)
        if real in seen:
            return
        seen.add(real)
        try:
            children = sorted(path.iterdir())
        except OSError:
            found.files.append(path)  # a file, or a folder whose failure reading will report
            return
        own = (_NOT_NEWS, *_bookkeeping(path))
        for child in children:
            if any(pattern.fullmatch(child.name) for pattern in own) or _holds_parts_of_a_page(child):
                found.passed_over.append(child)
            elif not is_archive_file(child):
                visit(child)

    for path in sorted(paths):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        visit(path)
    found.files.sort(key=lambda path: (path.parent.parts, path.name))
    return found


def _bookkeeping(folder: Path) -> Iterator[re.Pattern[str]]:
    """The names that hold no news because of what the folder is: a BagIt bag, or where a report was written."""
    with suppress(OSError):
        if (folder / "bagit.txt").is_file():
            yield _OF_A_BAG
        settings = folder / "settings.json"
        if settings.is_file() and b'"chronoseek_report"' in InputFile(settings).head(OPENING):
            yield _OF_A_REPORT


def _holds_parts_of_a_page(path: Path) -> bool:
    """Whether it is the folder in which a browser saved a page's pictures and scripts."""
    page = _PAGE_PARTS.fullmatch(path.name)
    return bool(page) and any(path.with_name(f"{page[1]}.{suffix}").is_file() for suffix in ("html", "htm") if page)
