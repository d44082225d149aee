"""The archives that are read as one. Usually there is only one."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..core.errors import UsageError
from .manifest import Manifest, read_manifest

ARCHIVE_BITS = 32
"""An article's id is the one in its own archive, plus that archive's position shifted by this."""
MOST_ARCHIVES = 100
"""A sentence's id has room for 127."""

Ids = NDArray[np.int64]


@dataclass(frozen=True)
class Member:
    """An archive as it stood at one commit."""

    root: Path
    manifest: Manifest


Archives = Path | Sequence[Path | Member]
"""Folders, to be read as they now stand, or another snapshot's members."""


def distinct_folders(folders: Iterable[Path]) -> tuple[Path, ...]:
    """One that is named twice counts once."""
    distinct: dict[str, Path] = {}
    for folder in folders:
        distinct.setdefault(os.path.realpath(folder), folder)
    if not 0 < len(distinct) <= MOST_ARCHIVES:
        raise UsageError(f"Name from 1 to {MOST_ARCHIVES} archives, not {len(distinct):,}.")
    return tuple(distinct.values())


def members_of(archives: Archives) -> tuple[Member, ...]:
    given = [archives] if isinstance(archives, Path) else archives
    return tuple(one if isinstance(one, Member) else Member(one, read_manifest(one)) for one in given)


def as_ids(ids: Collection[int] | Ids) -> Ids:
    """Distinct and in order."""
    ordered = np.sort(ids if isinstance(ids, np.ndarray) else np.fromiter(ids, np.int64, len(ids)))
    distinct: Ids = ordered[np.diff(ordered, prepend=-1) != 0]
    return distinct


def own_ids(ids: Ids, position: int, shift: int = 0) -> Ids:
    """Those that are of the archive at a position, as it numbers them. `shift` is for the ids of sentences."""
    bits = ARCHIVE_BITS + shift
    own: Ids = ids[ids >> bits == position] - (position << bits)
    return own
