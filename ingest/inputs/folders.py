"""Finding the files in the user's folders."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...index.manifest import is_archive_file

_NOT_NEWS = re.compile(
    r"(?i)(readme|licen[cs]es?|copying)(\.(md|txt|rst))?|thumbs\.db|desktop\.ini|__macosx|(\.|~\$).*"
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
        for child in children:
            if _NOT_NEWS.fullmatch(child.name) or _holds_parts_of_a_page(child):
                found.passed_over.append(child)
            elif not is_archive_file(child):
                visit(child)

    for path in sorted(paths):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        visit(path)
    found.files.sort(key=lambda path: (path.parent.parts, path.name))
    return found


def _holds_parts_of_a_page(path: Path) -> bool:
    """Whether it is the folder in which a browser saved a page's pictures and scripts."""
    page = _PAGE_PARTS.fullmatch(path.name)
    return bool(page) and any(path.with_name(f"{page[1]}.{suffix}").is_file() for suffix in ("html", "htm") if page)
