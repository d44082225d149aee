"""Whether an archive has changed, told without opening it. For those who keep answers."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .fulltext import UNITS
from .manifest import read_manifest
from .notes import read_notes


class State(NamedTuple):
    """Digests of what answers depend on. Each changes when its subject does."""

    articles: str
    rejections: str
    """The rejections alone, as they change which predictions there are."""
    notes: str
    """All that people have said, but for judgments, which change no result."""


def read_state(root: Path) -> State:
    manifest = read_manifest(root)
    # Articles are committed first and become searchable later, when Tantivy replaces its own list of files.
    indexed = []
    for unit in UNITS:
        with suppress(OSError):  # a query says what is wrong with the index
            indexed.append((manifest.index_path(root) / unit / "meta.json").read_bytes())
    notes = [note for note in read_notes(root) if note.kind != "judgment"]
    rejections = [note for note in notes if note.kind == "rejection"]
    return State(
        *(hashlib.sha256(repr(part).encode()).hexdigest() for part in ((manifest, indexed), rejections, notes))
    )
