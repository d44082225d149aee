"""Finding the user's files and opening them, compressed or not. They are only ever read."""

import io
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import chardet
from xopen import xopen

from ..errors import InputError

LONGEST_RECORD = 20_000_000
"""Characters. A whole newspaper issue is about a twentieth of this."""
ENCODING_EVIDENCE = 64_000_000
"""Bytes from the start of a file that decide its encoding."""
# Given every code page, chardet takes a short Western file with one accent for Czech or Greek.
ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 mac-roman cp932 euc-jp"
READ_ERRORS = (OSError, EOFError, UnicodeError, zlib.error, lzma.LZMAError)

_NOT_NEWS = re.compile(r"(?i)(readme|licen[cs]es?|copying)(\.(md|txt|rst))?|thumbs\.db|desktop\.ini|__macosx|\..*")


class InputFile:
    """One file to read. `position` counts the bytes read from disk, for showing progress."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.name = os.fsencode(path).decode(errors="replace")
        self.encoding = encoding
        self._raw: IO[bytes] | None = None

    @property
    def position(self) -> int:
        return self._raw.tell() if self._raw and not self._raw.closed else 0

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        # A descriptor has no name, so xopen goes by content, not by a suffix that may be wrong.
        with self.path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as raw:
            self._raw = raw
            with xopen(raw, "rb", threads=0) as stream:
                yield stream

    def head(self, size: int) -> bytes:
        """The first bytes, or as many as a damaged file gives. Reading it reports the damage."""
        chunks = bytearray()
        with self.binary() as stream, suppress(*READ_ERRORS):
            while len(chunks) < size and (chunk := stream.read(io.DEFAULT_BUFFER_SIZE)):
                chunks += chunk
        return bytes(chunks[:size])

    def guess_encoding(self) -> str | None:
        """None if the file is not text."""
        head = self.head(ENCODING_EVIDENCE)
        return chardet.detect(head, max_bytes=ENCODING_EVIDENCE, include_encodings=ENCODINGS.split())["encoding"]

    def lines(self, encoding: str) -> Iterator[str]:
        """Lines with their ends. One past the limit is cut to just over it; bad bytes become surrogates."""
        with self.binary() as stream:
            text = io.TextIOWrapper(stream, self.encoding or encoding, "surrogateescape", newline="")
            while line := text.readline(LONGEST_RECORD + 1):
                rest = line
                while len(rest) > LONGEST_RECORD and not rest.endswith(("\n", "\r")):
                    rest = text.readline(LONGEST_RECORD + 1)
                yield line


def find_files(paths: Iterable[Path], is_own: Callable[[Path], bool]) -> tuple[list[Path], list[Path]]:
    """The files under `paths`, each once and in name order, and those passed over as not news.

    A file named directly is always read. `is_own` marks the archive's own files.
    """
    found: list[Path] = []
    passed_over: list[Path] = []
    seen: set[str] = set()

    def visit(path: Path) -> None:
        real = os.path.realpath(path)
        if real in seen:
            return
        seen.add(real)
        try:
            children = sorted(path.iterdir())
        except OSError:
            found.append(path)  # a file, or a folder whose failure reading will report
            return
        for child in children:
            if _NOT_NEWS.fullmatch(child.name):
                passed_over.append(child)
            elif not is_own(child):
                visit(child)

    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        visit(path)
    return found, passed_over
