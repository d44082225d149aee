"""Spreading a stage over the cores. One process and many run the same code, in the same order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain, islice
from typing import TypeVar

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


def in_parallel(
    stage: Callable[[Item], Result], items: Iterable[Item], workers: int | None, *, ahead: int = 0
) -> Iterator[Result]:
    """`map`, reading only a few items ahead, or `ahead`. None is one worker for each core that may be used."""
    workers = workers or loky.cpu_count()
    rest = iter(items)
    first = list(islice(rest, 2))
    if workers == 1 or len(first) < 2:
        yield from map(stage, chain(first, rest))
        return
    pool = loky.ProcessPoolExecutor(workers, timeout=IDLE_SECONDS)
    running: deque[Future[Result]] = deque()
    try:
        for item in chain(first, rest):
            running.append(pool.submit(stage, item))
            if len(running) >= max(ahead, workers * QUEUED_PER_WORKER):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor as error:
        raise ChronoseekError(
            "A worker process died, perhaps for lack of memory. What was committed is safe. "
            "Run the command again, with fewer --workers if it recurs."
        ) from error
    finally:
        pool.shutdown(kill_workers=bool(running))
