"""What has to be done differently on Windows, whose shells expand nothing and whose open files cannot be replaced."""

import glob
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

IS_WINDOWS = os.name == "nt"
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1, 1, 1)
"""Seconds. A reader holds a file for a moment, and a virus scanner for a little longer."""


def when_free(action: Callable[[], Result]) -> Result:
    """Read, replace or delete a file. Windows refuses while another process is using it, so there it is tried again."""
    for pause in PAUSES if IS_WINDOWS else ():
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def expand_home(arguments: Iterable[str]) -> list[str]:
    """The command line, with the home folder for the `~` that starts a path."""
    return [str(Path(arg).expanduser()) if IS_WINDOWS and arg[:2] in ("~/", "~\\") else arg for arg in arguments]


def expand_wildcards(paths: list[Path]) -> list[Path]:
    """The files that `*.csv` stands for. A name that exists or matches nothing stays as it is."""
    if not IS_WINDOWS:
        return paths
    matches = ([] if os.path.lexists(path) else glob.glob(str(path), recursive=True) for path in paths)  # noqa: PTH207
    return [Path(name) for path, names in zip(paths, matches, strict=True) for name in sorted(names) or [str(path)]]
