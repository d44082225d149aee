"""Answers kept in memory, for a program such as the reading room that asks again and again."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Any, TypeVar

from cachetools import LRUCache, cached

from ..index.snapshot import Snapshot

Answer = TypeVar("Answer")

CAPACITY = 1_000_000
"""In rows of a table of matches, which take about 150 bytes each. The last answer is kept at any size."""
LIGHTEST = 5000
"""What any answer counts as, so that the number of small ones is bounded too."""


class ResultCache:
    """Forgets the answer that was used longest ago. Threads that ask at once wait for one answer."""

    def __init__(self, capacity: int = CAPACITY) -> None:
        kept: LRUCache[Hashable, tuple[int, Any]] = LRUCache(capacity, lambda entry: min(entry[0], capacity))
        self._recall = cached(kept, key=lambda key, *_: key, condition=Condition())(_weighed) if capacity else None

    def get(
        self,
        snapshot: Snapshot,
        key: Hashable,
        compute: Callable[[], Answer],
        weight: Callable[[Answer], int] = lambda _: 0,
    ) -> Answer:
        """The answer for `key`, computed anew whenever the articles or people's rejections have changed."""
        if self._recall is None:
            return compute()
        state = snapshot.state, snapshot.not_indexed, tuple(snapshot.rejected)
        answer: Answer = self._recall((state, key), compute, weight)[1]
        return answer


def _weighed(key: Hashable, compute: Callable[[], Any], weight: Callable[[Any], int]) -> tuple[int, Any]:
    answer = compute()
    return max(weight(answer), LIGHTEST), answer


NO_CACHE = ResultCache(0)
