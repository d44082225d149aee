"""Spreading a stage over the cores. One process and many run the same code, in the same order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from itertools import chain, islice
from typing import Self, TypeVar

import loky

from ..errors import ChronoseekError

Item = TypeVar("Item")
Result = TypeVar("Result")

QUEUED_PER_WORKER = 4
IDLE_SECONDS = 120
"""Workers end by themselves after this, should their parent be killed."""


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
        """Those that can see this machine's scratch folders."""
        return self

    def map(self, stage: Callable[[Item], Result], items: Iterable[Item], *, ahead: int = 0) -> Iterator[Result]:
        """In order, reading only a few items ahead, or `ahead`. One item alone is not worth a process."""
        rest = iter(items)
        first = list(islice(rest, 2 if self.count > 1 else 0))
        if len(first) < 2:
            yield from map(stage, chain(first, rest))
            return
        self._pool = self._pool or loky.ProcessPoolExecutor(self.count, timeout=IDLE_SECONDS)
        try:
            submit = partial(self._pool.submit, stage)
            yield from in_order(submit, chain(first, rest), max(ahead, self.count * QUEUED_PER_WORKER))
        except BrokenExecutor as error:
            raise ChronoseekError(
                "A worker process died, perhaps for lack of memory. What was committed is safe. "
                "Run the command again, with fewer --workers if it recurs."
            ) from error


def in_order(submit: Callable[[Item], "Future[Result]"], items: Iterable[Item], at_once: int) -> Iterator[Result]:
    running: deque[Future[Result]] = deque()
    for item in items:
        running.append(submit(item))
        if len(running) >= at_once:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def in_parallel(
    stage: Callable[[Item], Result], items: Iterable[Item], workers: int | None, *, ahead: int = 0
) -> Iterator[Result]:
    with Workers(workers) as pool:
        yield from pool.map(stage, items, ahead=ahead)
