"""Keeping Python's cycle collector and the system's allocator out of bulk work."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_KEPT_BYTES = 128 * 2**20
_LARGEST_REUSED = 32 * 2**20
"""Bytes in one block: the most that glibc allows."""


@contextmanager
def no_cycle_collection() -> Iterator[None]:
    """Pause the cycle collector, which costs a tenth of work that makes millions of tuples."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@cache
def reuse_freed_memory() -> None:
    """Have glibc keep freed arrays for the next ones. Fetching their pages anew is a twentieth of annotation."""
    if libc := _glibc():
        libc.mallopt(_M_TRIM_THRESHOLD, _KEPT_BYTES)
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED)


def return_freed_memory() -> None:
    """Have glibc give the system all that it has kept."""
    if libc := _glibc():
        libc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
