"""`manifest.json` names an archive's files. Replacing it is the only commit point."""

import json
import os
import re
import secrets
from dataclasses import asdict, dataclass
from pathlib import Path

from ..errors import ArchiveError

FORMAT_VERSION = 1
PRODUCT = "chronoseek"
MANIFEST = "manifest.json"
DRAFT = "chronoseek-manifest.tmp"
LOCK = "chronoseek.lock"
DATA = "chronoseek-data"
TABLES = ("articles", "sentences", "times")

_OWN_DATA = re.compile(rf"[0-9a-f]{{16}}\.(?:index|(?:{'|'.join(TABLES)})\.parquet)")


@dataclass(frozen=True)
class Segment:
    """Articles `first_id` to `last_id`, with their sentences and times, in one Parquet file each."""

    name: str
    first_id: int
    last_id: int
    articles: int
    sentences: int
    annotators: str

    def path(self, root: Path, table: str) -> Path:
        return root / DATA / f"{self.name}.{table}.parquet"


@dataclass(frozen=True)
class Manifest:
    generation: int
    index: str
    tantivy: str
    analyzer: str
    segments: tuple[Segment, ...] = ()

    @property
    def last_id(self) -> int:
        return self.segments[-1].last_id if self.segments else 0

    def index_path(self, root: Path) -> Path:
        return root / DATA / f"{self.index}.index"

    def paths(self, root: Path) -> set[Path]:
        return {self.index_path(root)} | {s.path(root, table) for s in self.segments for table in TABLES}


def fresh_name() -> str:
    return secrets.token_hex(8)


def data_files(root: Path) -> list[Path]:
    """What Chronoseek wrote under `root`, named by the manifest or not. Nothing else is ever deleted."""
    folder = root / DATA
    return [path for path in folder.iterdir() if _OWN_DATA.fullmatch(path.name)] if folder.is_dir() else []


def is_archive_file(path: Path) -> bool:
    """Whether a path met while walking input folders is part of some archive."""
    return path.name in (DATA, LOCK, DRAFT) or (path.name == MANIFEST and (path.parent / DATA).is_dir())


def read_manifest(root: Path) -> Manifest:
    path = root / MANIFEST
    try:
        fields = json.loads(path.read_bytes())
        if fields.pop("product") != PRODUCT:
            raise KeyError("product")
        if (version := fields.pop("format_version")) != FORMAT_VERSION:
            raise ArchiveError(
                f"{root} has archive format {version}, and this Chronoseek reads format {FORMAT_VERSION}. "
                "Upgrade Chronoseek."
            )
        return Manifest(**fields | {"segments": tuple(Segment(**segment) for segment in fields["segments"])})
    except (FileNotFoundError, NotADirectoryError):
        raise ArchiveError(
            f"There is no archive in {root}. Make one with `chronoseek ingest`, or name another with --archive."
        ) from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ArchiveError(
            f"{path} is damaged or belongs to another program. Restore it, or choose another --archive."
        ) from None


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
