"""`manifest.json` names an archive's files. Replacing it is the only commit point."""

import json
import os
import re
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..core.errors import ArchiveError

FORMAT_VERSION = 2
PRODUCT = "chronoseek"
MANIFEST = "manifest.json"
DRAFT = "chronoseek-manifest.tmp"
LOCK = "chronoseek.lock"
DATA = "chronoseek-data"
NOTES = "chronoseek-notes.jsonl"
SET_ASIDE = ".damaged"
TABLES = ("articles", "sentences", "times")

_OWN_DATA = re.compile(rf"[0-9a-f]{{16}}\.(?:index|(?:{'|'.join(TABLES)}|copies)\.parquet)")


@dataclass(frozen=True)
class Stored:
    """A file that never changes, with what it takes to see that it has not."""

    name: str
    size: int
    crc32: int

    def path(self, root: Path) -> Path:
        return root / DATA / self.name


@dataclass(frozen=True)
class Segment:
    """Articles from `first_id` to `last_id`, with their sentences and times, in one Parquet file each."""

    files: dict[str, Stored]
    first_id: int
    last_id: int
    articles: int
    sentences: int
    unanalysed: int
    """Articles in a language that was not analysed."""
    annotators: str

    def path(self, root: Path, table: str) -> Path:
        return self.files[table].path(root)

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files.values())


@dataclass(frozen=True)
class Manifest:
    generation: int
    index: str
    tantivy: str
    analyzer: str
    segments: tuple[Segment, ...] = ()
    copies: tuple[Stored, ...] = ()
    last_id: int = 0
    """The highest ever given. An id is never given twice."""
    last_ingest: int = 0

    def index_path(self, root: Path) -> Path:
        return root / DATA / f"{self.index}.index"

    @property
    def files(self) -> list[Stored]:
        return [*(file for segment in self.segments for file in segment.files.values()), *self.copies]

    def paths(self, root: Path) -> set[Path]:
        return {self.index_path(root)} | {file.path(root) for file in self.files}


def fresh_name() -> str:
    return secrets.token_hex(8)


def data_files(root: Path) -> list[Path]:
    """What Chronoseek wrote under `root`, named by the manifest or not. Nothing else is ever deleted."""
    folder = root / DATA
    return [path for path in folder.iterdir() if _OWN_DATA.fullmatch(path.name)] if folder.is_dir() else []


def is_archive_file(path: Path) -> bool:
    """Whether a path met while walking input folders is part of some archive."""
    return path.name in (DATA, LOCK, DRAFT, NOTES) or (path.name == MANIFEST and (path.parent / DATA).is_dir())


def read_manifest(root: Path) -> Manifest:
    path = root / MANIFEST
    try:
        fields = json.loads(path.read_bytes())
        if fields.pop("product") != PRODUCT:
            raise KeyError("product")
        if (version := fields.pop("format_version")) != FORMAT_VERSION:
            raise ArchiveError(
                f"{root} has archive format {version}, and this Chronoseek reads format {FORMAT_VERSION}. "
                + ("Upgrade Chronoseek." if version > FORMAT_VERSION else "Ingest its files into a new archive.")
            )
        segments = (
            Segment(**segment | {"files": {table: _stored(segment["files"][table]) for table in TABLES}})
            for segment in fields["segments"]
        )
        return Manifest(**fields | {"segments": tuple(segments), "copies": tuple(map(_stored, fields["copies"]))})
    except (FileNotFoundError, NotADirectoryError):
        raise ArchiveError(
            f"There is no archive in {root}. Make one with `chronoseek ingest`, or name another with --archive."
        ) from None
    except OSError as error:
        raise ArchiveError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ArchiveError(
            f"{path} is damaged or belongs to another program. Restore it, or choose another --archive."
        ) from None


def _stored(fields: dict[str, Any]) -> Stored:
    if not _OWN_DATA.fullmatch(fields["name"]):
        raise ValueError(fields["name"])
    return Stored(**fields)


def write_manifest(root: Path, manifest: Manifest) -> None:
    """Commit. Every file that `manifest` names must already be on disk."""
    fields = {"product": PRODUCT, "format_version": FORMAT_VERSION} | asdict(manifest)
    with (root / DRAFT).open("w", encoding="utf-8") as draft:
        json.dump(fields, draft, indent=1)
        draft.flush()
        os.fsync(draft.fileno())
    _sync_folder(root / DATA)
    (root / DRAFT).replace(root / MANIFEST)
    _sync_folder(root)


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
