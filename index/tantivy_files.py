"""Joining Tantivy indexes without indexing anything again, which its Python binding has no call for.

An index is a folder of segments that never change, and a `meta.json` that lists them. Tantivy is pinned, so this holds.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

from .manifest import replace_json

META, MANAGED = "meta.json", ".managed.json"
_ORIGINS = "origins.json"

Place = Callable[[Path, Path], object]
"""Links or copies a file to a new path."""


def read_meta(folder: Path) -> dict[str, Any]:
    meta: dict[str, Any] = json.loads((folder / META).read_bytes())
    return meta


def _files(folder: Path, segments: Sequence[dict[str, Any]]) -> Iterator[Path]:
    names = {UUID(segment["segment_id"]).hex for segment in segments}
    return (path for path in folder.iterdir() if path.name.partition(".")[0] in names)


def mirror(folders: Sequence[Path], scratch: Path, place: Place) -> None:
    """Make `scratch` one index of the segments of all the folders, which must have the same schema."""
    scratch.mkdir(exist_ok=True)
    metas, segments, positions = list(map(read_meta, folders)), [], []
    for position, (folder, meta) in enumerate(zip(folders, metas, strict=True)):
        for path in _files(folder.resolve(), meta["segments"]):
            name, dot, suffix = path.name.partition(".")
            place(path, scratch / f"{_renamed(name, position).hex}{dot}{suffix}")
        segments += [own | {"segment_id": str(_renamed(own["segment_id"], position))} for own in meta["segments"]]
        positions += [position] * len(meta["segments"])
    (scratch / _ORIGINS).write_text(json.dumps(positions))
    (scratch / META).write_text(json.dumps(metas[0] | {"segments": segments}))


def _renamed(segment: str, position: int) -> UUID:
    """An archive that began as a copy of another has segments of the same names."""
    return UUID(int=UUID(segment).int ^ position)


def origins(mirrored: Path) -> list[int]:
    """For each segment of a `mirror`, the position of the folder that it came from."""
    positions: list[int] = json.loads((mirrored / _ORIGINS).read_bytes())
    return positions


def adopt(folder: Path, built: Path) -> None:
    """Move the segments of one index into another that no writer has open. A crash leaves it with all or none."""
    meta, new = read_meta(folder), read_meta(built)["segments"]
    files = list(_files(built, new))
    # Tantivy deletes only the files that it lists as managed, so after a crash these are tidied away.
    _replace(folder / MANAGED, [*json.loads((folder / MANAGED).read_bytes()), *(path.name for path in files)])
    for path in files:
        path.replace(folder / path.name)
    _replace(folder / META, meta | {"segments": [*meta["segments"], *new]})


def share(folder: Path) -> None:
    """Tantivy leaves its two lists readable by their owner alone, and others may have to search the archive."""
    for name in (META, MANAGED):
        (folder / name).chmod(folder.stat().st_mode & 0o666)


def _replace(path: Path, content: object) -> None:
    replace_json(path, content, draft=path.with_suffix(".draft"), names_in=path.parent)
