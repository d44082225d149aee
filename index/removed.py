"""What the librarian has removed, so that an ingest leaves it out. Only hashes are kept, never text or names."""

import hashlib
from collections.abc import Collection, Iterable
from pathlib import Path

import pyarrow as pa

from .manifest import Manifest, Stored
from .parquet import read_table, require_intact, write_table

ANY_NAME = "any"
"""Keeps out an article under whatever id or source it comes."""
NO_SOURCE = "no source"


def names_of(alias: str | None, source: str | None) -> set[str]:
    """What tells one copy of an article from another."""
    return {name for name in (alias and f"id {alias}", source and f"source {source.casefold()}") if name}


def marks_of(fingerprints: Iterable[str], names: Collection[str]) -> set[bytes]:
    """A mark keeps out the article with a fingerprint when it comes under a name."""
    return {hashlib.sha256(f"{one} {name}".encode()).digest()[:12] for one in fingerprints for name in names}


def read_marks(root: Path, manifest: Manifest) -> set[bytes]:
    require_intact(root, manifest.removed, thorough=True)
    return {mark for file in manifest.removed for mark in read_table(file.path(root))["mark"].to_pylist()}


def write_marks(root: Path, marks: Collection[bytes]) -> tuple[Stored, ...]:
    return (write_table("removed", pa.table({"mark": pa.array(sorted(marks), pa.binary())}), root),) if marks else ()
