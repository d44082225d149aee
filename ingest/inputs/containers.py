"""Zip and tar files, unpacked into a scratch folder and nowhere else."""

import re
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO

from ...files.input_file import OPENING, READ_ERRORS, InputFile, OverLimitError, expansion_error
from ..readers.base import Problem

DEEPEST_NESTING = 5
"""How many containers may lie inside one another."""
MEMBER_COST = 4096
"""Bytes that even an empty member counts for, as it does on disk."""
LONGEST_NAME = 240

_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]')
# zipfile raises RuntimeError for a password, and its subclass for an unknown compression.
_UNPACK_ERRORS = (*READ_ERRORS, tarfile.TarError, RuntimeError)


@dataclass
class Allowance:
    """The bytes that a container, with all those inside it, may still expand to."""

    left: int

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise expansion_error()


def is_document(file: InputFile) -> bool:
    """Whether a zip is a Word, OpenDocument or EPUB file, whose members are not the user's files."""
    return any(member.filename in ("[Content_Types].xml", "mimetype") for member in file.members)


def is_container(file: InputFile) -> bool:
    return bool(file.members) or file.head(262)[257:] == b"ustar"


def unpack(file: InputFile, scratch: Path, allowance: Allowance, depth: int) -> list[Problem]:
    """Write the regular files, decompressed, under `scratch`, and list those that could not be."""
    if depth >= DEEPEST_NESTING:
        raise OverLimitError(f"containers are nested more than {DEEPEST_NESTING} deep. Unpack it first.")
    return list((_unzip if file.members else _untar)(file, scratch, allowance))


def _unzip(file: InputFile, scratch: Path, allowance: Allowance) -> Iterator[Problem]:
    with file.seekable() as stream, zipfile.ZipFile(stream) as packed:
        # Before Python 3.12, `is_dir` raises for an empty name.
        for member in (member for member in file.members if not member.filename.endswith("/")):
            try:
                with packed.open(member) as content:
                    _write(content, scratch, member.filename, allowance)
            except OverLimitError:
                raise
            except _UNPACK_ERRORS as error:
                cause = "it has a password. Unpack it first." if member.flag_bits & 1 else error
                yield Problem(f"{file.name}/{member.filename}", 0, "unreadable_file", f"cannot unpack it: {cause}")


def _untar(file: InputFile, scratch: Path, allowance: Allowance) -> Iterator[Problem]:
    done = "its start"
    try:
        with file.binary() as stream, tarfile.open(fileobj=stream, mode="r|") as packed:
            for member in packed:
                if member.isfile() and (content := packed.extractfile(member)):
                    _write(content, scratch, member.name, allowance)
                done = member.name
            # tarfile takes a cut or damaged header for the end, which is really marked by zeros.
            if packed.fileobj is None or not (rest := packed.fileobj.read(tarfile.BLOCKSIZE)) or any(rest):
                raise EOFError("it is cut short or damaged")
    except OverLimitError:
        raise
    except _UNPACK_ERRORS as error:
        yield Problem(file.name, 0, "unreadable_file", f"cannot unpack anything after {done}: {error}")


def _write(content: IO[bytes], scratch: Path, name: str, allowance: Allowance) -> None:
    allowance.spend(MEMBER_COST)
    path = _free_path(scratch, name)
    try:
        with path.open("wb") as out:
            _copy(content, out, allowance)
    except BaseException:
        path.unlink()
        raise
    _decompress(path, allowance)


def _decompress(path: Path, allowance: Allowance) -> None:
    """Decompress a member in place, counting what it expands to. A damaged one is left for its reader."""
    plain = _free_path(path.parent, "unpacked")
    try:
        with InputFile(path).binary() as stream:
            if stream.seekable():
                return
            with plain.open("wb") as out:
                _copy(stream, out, allowance)
        shutil.move(plain, path)
    except OverLimitError:
        raise
    except READ_ERRORS:
        return
    finally:
        plain.unlink(missing_ok=True)


def _copy(source: IO[bytes], target: IO[bytes], allowance: Allowance) -> None:
    while chunk := source.read(16 * OPENING):
        allowance.spend(len(chunk))
        target.write(chunk)


def _free_path(scratch: Path, name: str) -> Path:
    """A new, empty file. A name that is taken already goes under a numbered folder."""
    parts = [_UNSAFE.sub("_", part) for part in re.split(r"[/\\]", name) if part.strip(". ")] or ["unnamed"]
    parts = [part.encode(errors="replace")[:LONGEST_NAME].decode(errors="ignore") for part in parts]
    for attempt in count(1):
        path = scratch.joinpath(*[f"({attempt})"] * (attempt > 1), *parts)
        with suppress(FileExistsError, NotADirectoryError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
            break
    return path
