"""Spreading a stage over the cores. One process and many run the same code, in the same order."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from itertools import chain, islice
from typing import Self, TypeVar

import loky

from .errors import ChronoseekError

Item = TypeVar("Item")
Result = TypeVar("Result")

QUEUED_PER_WORKER = 4
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
"""The workers fill the cores already."""


def batches(items: Iterable[Item], size: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    """Consecutive items, cut as soon as their sizes reach `limit`."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


class Workers:
    """Processes on this machine, started when first needed. None is one for each core that may be used."""

    are_remote = False

    def __init__(self, count: int | None) -> None:
        self.count = count or loky.cpu_count()
        self._pool: loky.ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=failure is not None)

    def on_this_machine(self) -> "Workers":
        """Workers that can see this machine's scratch folders."""
        return self

    def map(self, stage: Callable[[Item], Result], items: Iterable[Item], *, ahead: int = 0) -> Iterator[Result]:
        """Each item's result, in order, reading a few items ahead, or `ahead`. A lone item runs in this process."""
        rest = iter(items)
        first = list(islice(rest, 2 if self.count > 1 else 0))
        if len(first) < 2:
            yield from map(stage, chain(first, rest))
            return
        pool = self._pool = self._pool or loky.ProcessPoolExecutor(
            self.count, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD
        )
        try:
            yield from in_order(
                lambda item: pool.submit(stage, item).result,
                chain(first, rest),
                max(ahead, self.count * QUEUED_PER_WORKER),
            )
        except BrokenExecutor as error:
            raise ChronoseekError(
                "A worker process died, perhaps for lack of memory. What was committed is safe. "
                "Run the command again, with fewer --workers if it recurs."
            ) from error


def _serve(parent: int) -> None:
    """Set up a worker, which leaves Ctrl-C to its parent and ends if that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere a launcher may stand between them
        threading.Thread(target=watch, daemon=True).start()


def in_order(submit: Callable[[Item], Callable[[], Result]], items: Iterable[Item], at_once: int) -> Iterator[Result]:
    """Results in order, with `at_once` items running. `submit` starts one, and gives what waits for its result."""
    running: deque[Callable[[], Result]] = deque()
    for item in items:
        running.append(submit(item))
        if len(running) >= at_once:
            yield running.popleft()()
    while running:
        yield running.popleft()()
