"""Opening one of the user's files, compressed or not. It is only ever read."""

import io
import json
import lzma
import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePath
from tempfile import TemporaryFile
from typing import IO, Any

from xopen import xopen

from .encodings import Encoding, decoded, encoding_of

LONGEST_RECORD = 20_000_000
"""The most characters in one record. A whole newspaper issue is about a twentieth of this."""
LARGEST_DOCUMENT = 500_000_000
"""Bytes of a file whose format cannot be read a record at a time."""
MOST_EXPANSION = 200
"""How many times its size a file may expand to. News compresses about 4 times, and OCR in XML about 20."""
FREE_EXPANSION = 100_000_000
"""Bytes that any file may expand to."""
OPENING = 65_536
ENCODING_EVIDENCE = 64_000_000
"""Bytes from the start of a file that decide its encoding."""
READ_ERRORS = (OSError, EOFError, UnicodeError, RecursionError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
# xopen loads whichever of these the platform has, and each raises an error of its own for damaged data.
_DECOMPRESSORS = ("isal.isal_zlib", "zlib_ng.zlib_ng", "compression.zstd", "backports.zstd", "zstandard")
_DAMAGE = tuple(
    getattr(sys.modules[name], "ZstdError" if "zst" in name else "error")
    for name in _DECOMPRESSORS
    if name in sys.modules
)


class OverLimitError(OSError):
    """A file is past a stated limit, and is read no further."""


def expansion_error() -> OverLimitError:
    return OverLimitError(f"it expands to over {MOST_EXPANSION} times its size. If it is genuine, unpack it first.")


class InputFile:
    """One file to read. `position` counts the bytes read from disk, for showing progress.

    `place` is where the user would say that it is: inside a container, `news.zip/1987/a.txt`. Messages call it
    that too, unless it has another `name`.
    """

    def __init__(
        self, path: Path, encoding: str | None = None, place: PurePath | None = None, name: PurePath | str | None = None
    ) -> None:
        self.path = path
        self.place = place or path
        self.name = os.fsencode(name or self.place).decode(errors="replace")
        self.encoding = encoding
        self._raw: IO[bytes] | None = None

    @property
    def position(self) -> int:
        return self._raw.tell() if self._raw and not self._raw.closed else 0

    @property
    def largest_expansion(self) -> int:
        return FREE_EXPANSION + MOST_EXPANSION * self.path.stat().st_size

    def beside(self, relative: str) -> "InputFile | None":
        """A file that this one refers to, if it exists in or below the same folder."""
        path = self.path.parent / relative
        inside = Path(os.path.realpath(path.parent)).is_relative_to(os.path.realpath(self.path.parent))
        with suppress(OSError, ValueError):
            if inside and path.is_file():
                return InputFile(
                    path, self.encoding, self.place.parent / relative, PurePath(self.name).parent / relative
                )
        return None

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        # A descriptor has no name, so xopen goes by content, not by a suffix that may be wrong.
        with self.path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as raw:
            self._raw = raw
            with xopen(raw, "rb", threads=0) as stream:
                yield raw if stream is raw else io.BufferedReader(_Bounded(stream, self.largest_expansion), OPENING)

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The content as a seekable stream, for a format that is read from its end."""
        with self.binary() as stream:
            if stream.seekable():
                yield stream
                return
            with TemporaryFile() as unpacked:
                shutil.copyfileobj(stream, unpacked)
                unpacked.seek(0)
                yield unpacked

    def whole(self) -> bytes:
        with self.binary() as stream:
            content = b"" if self.path.stat().st_size > LARGEST_DOCUMENT else stream.read(LARGEST_DOCUMENT)
            if stream.read(1):
                raise OverLimitError(f"a file of this kind may hold {LARGEST_DOCUMENT:,} bytes. Export it in parts.")
        return content

    def head(self, size: int) -> bytes:
        """The first bytes, or as many as a damaged file gives. Reading it reports the damage."""
        return self._first_bytes[:size] if size <= OPENING else self._head(size)

    @cached_property
    def _first_bytes(self) -> bytes:
        return self._head(OPENING)

    def _head(self, size: int) -> bytes:
        chunks = bytearray()
        with self.binary() as stream, suppress(*READ_ERRORS):
            while len(chunks) < size and (chunk := stream.read1(OPENING)):  # type: ignore[attr-defined]
                chunks += chunk
        return bytes(chunks[:size])

    @cached_property
    def opening(self) -> str:
        """The start as text, for recognizing a format. Only its ASCII can be trusted."""
        return self._first_bytes.decode(json.detect_encoding(self._first_bytes), errors="replace")

    @cached_property
    def members(self) -> tuple[zipfile.ZipInfo, ...]:
        """What a zip file, such as a DOCX, holds. Empty for any other file."""
        if self.head(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
            return ()
        try:
            with self.seekable() as stream, zipfile.ZipFile(stream) as packed:
                members = tuple(packed.infolist())
        except NotImplementedError as error:
            raise zipfile.BadZipFile(f"it is damaged, or needs {error}. Unpack it first.") from error
        if sum(member.file_size for member in members) > self.largest_expansion:
            raise expansion_error()
        return members

    @cached_property
    def _found_encoding(self) -> Encoding:
        return Encoding(self.encoding) if self.encoding else encoding_of(self.head(ENCODING_EVIDENCE))

    @property
    def text_encoding(self) -> str | None:
        """The given, declared or detected encoding, or None if the file is not text."""
        return self._found_encoding.codec

    @property
    def doubtful_encoding(self) -> str | None:
        """The encoding that the file has been read in, if it had too little text to be sure of that."""
        found = vars(self).get("_found_encoding")
        return found.codec if found and found.is_doubtful else None

    def text(self) -> str:
        """The whole file, with line ends as `\\n`."""
        return decoded(self.whole(), self.text_encoding).replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, encoding: str | None = None) -> Iterator[str]:
        """Lines with their ends. One past the limit is cut to just over it; bad bytes become surrogates."""
        encoding = self.encoding or encoding or self.text_encoding or "utf-8"
        with self.binary() as stream:
            text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
            while line := text.readline(LONGEST_RECORD + 1):
                rest = line
                while len(rest) > LONGEST_RECORD and not rest.endswith(("\n", "\r")):
                    rest = text.readline(LONGEST_RECORD + 1)
                yield line


class _Bounded(io.RawIOBase):
    """A decompressor that stops at a limit."""

    def __init__(self, stream: Any, limit: int) -> None:
        self._stream = stream
        self._left = limit

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            chunk = self._stream.read1(len(buffer))
        except _DAMAGE as error:
            raise OSError(f"its compressed data is damaged ({error}).") from error
        buffer[: len(chunk)] = chunk
        self._left -= len(chunk)
        if self._left < 0:
            raise expansion_error()
        return len(chunk)
