"""`manifest.json` names an archive's files. Replacing it is the only commit point."""

import hashlib
import json
import os
import re
import secrets
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ..core.drafts import publish
from ..core.errors import ArchiveError
from ..core.windows import when_free
from ..language.version import ANNOTATORS
from .migrations import FORMAT_VERSION, migrated
from .schema import TABLES, segment_tables

PRODUCT = "chronoseek"
MANIFEST = "manifest.json"
DRAFT = "chronoseek-manifest.tmp"
LOCK = "chronoseek.lock"
DATA = "chronoseek-data"
NOTES = "chronoseek-notes.jsonl"
NOTES_COPY = "notes.copy"
CACHE = "cache"
"""A folder of results that can be made again. No manifest names its files, and no writer touches them."""
SET_ASIDE = ".damaged"

_OWN_DATA = re.compile(r"[0-9a-f]{16}\.(?:index|[a-z][a-z0-9_]*\.parquet)")


@dataclass(frozen=True)
class Stored:
    """A Parquet file that never changes, with the size and checksum that show damage."""

    name: str
    size: int
    crc32: int
    columns: tuple[str, ...]

    def path(self, root: Path) -> Path:
        return root / DATA / self.name


@dataclass(frozen=True)
class Segment:
    """Articles from `first_id` to `last_id`, with all that was found in them, in one Parquet file for each table."""

    files: dict[str, Stored]
    first_id: int
    last_id: int
    articles: int
    sentences: int
    unanalysed: int
    """Articles in a language that was not analysed."""
    annotators: dict[str, int]
    """The version of each annotator that read it."""

    def path(self, root: Path, table: str) -> Path:
        return self.files[table].path(root)

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files.values())

    @property
    def columns(self) -> dict[str, tuple[str, ...]]:
        return {table: file.columns for table, file in self.files.items()}

    def lacks(self, name: str) -> bool:
        """Whether it was written without a registered table, such as `times`, or column, such as `times.role`."""
        table, _, column = name.partition(".")
        if column not in ("", *TABLES[table].names):
            raise KeyError(name)
        return table not in self.files or column not in ("", *self.files[table].columns)

    @property
    def is_outdated(self) -> bool:
        """Whether it lacks a registered table or column, or another version of an annotator read it."""
        columns = self.columns
        is_complete = all(set(own.names) <= set(columns.get(name, ())) for name, own in segment_tables().items())
        return not (is_complete and ANNOTATORS.items() <= self.annotators.items())


@dataclass(frozen=True)
class Manifest:
    generation: int
    index: str
    tantivy: str
    analyzer: str
    index_version: int
    segments: tuple[Segment, ...] = ()
    copies: tuple[Stored, ...] = ()
    removed: tuple[Stored, ...] = ()
    """What an ingest leaves out. See `removed.py`."""
    last_id: int = 0
    """The highest article id ever given. An id is never given twice."""
    last_ingest: int = 0
    format_version: int = FORMAT_VERSION
    """The format on disk. An older manifest is migrated as it is read, and stays as it is until the next commit."""

    def index_path(self, root: Path) -> Path:
        return root / DATA / f"{self.index}.index"

    @property
    def files(self) -> list[Stored]:
        return [*(file for segment in self.segments for file in segment.files.values()), *self.copies, *self.removed]

    @cached_property
    def digest(self) -> str:
        """It changes with every commit, and differs between archives."""
        names = [self.index, str(self.generation), *(file.name for file in self.files)]
        return hashlib.sha256(" ".join(names).encode()).hexdigest()[:32]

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
    return path.name in (DATA, LOCK, DRAFT, NOTES) or (path.name in (MANIFEST, CACHE) and (path.parent / DATA).is_dir())


def read_manifest(root: Path) -> Manifest:
    path = root / MANIFEST
    try:
        return _parsed(when_free(path.read_bytes), root)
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


@lru_cache(maxsize=128)
def _parsed(content: bytes, root: Path) -> Manifest:
    fields = json.loads(content)
    if fields.pop("product") != PRODUCT:
        raise KeyError("product")
    fields = migrated(fields, root)
    segments, copies = tuple(map(_segment, fields["segments"])), tuple(map(_stored, fields["copies"]))
    removed = tuple(map(_stored, fields.get("removed", ())))
    return replace(Manifest(**fields), segments=segments, copies=copies, removed=removed)


def _segment(fields: dict[str, Any]) -> Segment:
    files = {table: _stored(file) for table, file in fields["files"].items()}
    if not files.keys() >= {"articles", "sentences"}:
        raise KeyError("files")
    return replace(Segment(**fields), files=files, annotators=dict(fields["annotators"]))


def _stored(fields: dict[str, Any]) -> Stored:
    if not _OWN_DATA.fullmatch(fields["name"]):
        raise ValueError(fields["name"])
    return Stored(fields["name"], fields["size"], fields["crc32"], tuple(fields["columns"]))


def write_manifest(root: Path, manifest: Manifest) -> None:
    """Commit. Every file that `manifest` names must already be on disk."""
    replace_json(root / MANIFEST, {"product": PRODUCT} | asdict(manifest), draft=root / DRAFT, names_in=root / DATA)


def replace_json(path: Path, content: object, *, draft: Path, names_in: Path) -> None:
    """A crash leaves the old list or the new. The folder of the files that it names reaches the disk first."""
    with draft.open("w", encoding="utf-8") as file:
        file.write(json.dumps(content))
        file.flush()
        os.fsync(file.fileno())
    sync_folder(names_in)
    publish(draft, path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
