"""Sharing the cores among threads, for work that a library does without Python's lock."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import pyarrow as pa

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Each item's result, in order. There is a thread for each core, and in a worker process only one."""
    with ThreadPoolExecutor(pa.cpu_count()) as threads:  # Arrow's count follows a worker's OMP_NUM_THREADS
        return list(threads.map(work, items))


@contextmanager
def in_background(work: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Start the work in another thread, and give what waits for its result. It has ended when the block does."""
    with ThreadPoolExecutor(1) as thread:
        yield thread.submit(work).result
