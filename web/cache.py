"""The archive's answers, kept until it changes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence, Sized
from dataclasses import dataclass
from threading import Condition
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cachetools import LRUCache, cached

from ..archive import Archive, Scope
from .entries import Entry, Row, of_event, of_match, of_prediction
from .params import Ask
from .verdicts import Checked, Verdicts

if TYPE_CHECKING:
    from ..analysis.evaluation.pooling import Pool
    from ..analysis.outcomes.threads import Thread
    from ..analysis.outcomes.verdicts import Outcome
    from ..retrieval.coverage import Info
    from ..retrieval.events.timeline import Event, Timeline
    from ..retrieval.predictions.listing import Prediction
    from ..retrieval.results import Results
    from ..retrieval.reviews import Reviewed
    from ..retrieval.search import Hit, Match

Answer = TypeVar("Answer")

ROWS_KEPT = 120_000
"""Of lists, and as many of verdicts: some hundreds of megabytes at the most. The last answer is kept at any size."""
LIGHTEST = 500
"""What any answer counts as, in rows, so that small ones are bounded too."""


@dataclass(frozen=True)
class Listing(Generic[Row]):
    entries: list[Entry[Row]]
    remarks: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.entries)


class _Memory:
    """Forgets what was asked for longest ago. Those who ask at once wait for one answer."""

    def __init__(self) -> None:
        kept: LRUCache[Hashable, tuple[int, Any]] = LRUCache(ROWS_KEPT, lambda answer: answer[0])
        self._recall = cached(kept, key=lambda key, *_: key, condition=Condition())(self._weighed)

    def __call__(self, key: Hashable, ask: Callable[[], Answer], rows: int = 0) -> Answer:
        answer: Answer = self._recall(key, ask, rows)[1]
        return answer

    @staticmethod
    def _weighed(key: Hashable, ask: Callable[[], Any], rows: int) -> tuple[int, Any]:
        answer = ask()
        return min(max(rows, len(answer) if isinstance(answer, Sized) else 0, LIGHTEST), ROWS_KEPT), answer


class Desk:
    """Every key holds the parts of `Archive.state` that its answer depends on, and no more."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._lists, self._outcomes, self._small = _Memory(), _Memory(), _Memory()

    def info(self, scope: Scope) -> Info:
        return self._small(("info", self._found(), scope), lambda: self.archive.info(scope))

    def examples(self, scope: Scope) -> list[str]:
        return self._small(("examples", self.archive.state().articles, scope), lambda: self.archive.examples(scope))

    def reviews(self, scope: Scope) -> Mapping[str, Reviewed]:
        """By the id of every printing."""
        key = "reviews", self.archive.state(), scope
        return self._small(key, lambda: {name: row for row in self.archive.reviews(scope) for name in row.ids})

    def predictions(self, ask: Ask) -> tuple[Listing[Prediction], Verdicts]:
        """All of a topic's, whatever the filters. The machine's verdicts outlast any correction."""
        state, topic = self.archive.state(), (ask.q, ask.scope, ask.method)

        def listed() -> Listing[Prediction]:
            found = self.archive.predictions(ask.q, ask.scope, method=ask.method)
            return Listing(list(map(of_prediction, found)), found.remarks)

        listing = self._lists(("predictions", state.articles, state.rejections, topic), listed)
        return listing, self._verdicts((state.articles, topic), len(listing), ask.scope)

    def prediction(self, name: str, scope: Scope) -> tuple[Prediction, Verdicts]:
        articles = self.archive.state().articles
        row = self._small(("prediction", articles, name, scope), lambda: self.archive.prediction(name, scope))
        return row, self._verdicts((articles, row.id, scope), 1, scope)

    def threads(self, outcomes: Sequence[Outcome]) -> list[Thread]:
        from ..analysis.outcomes.checking import Outcomes

        key = "threads", tuple((row.id, row.published, row.verdict, row.decided_by, row.evidence) for row in outcomes)
        return self._small(key, lambda: list(Outcomes(tuple(outcomes), len(outcomes)).threads()))

    def events(self, ask: Ask) -> tuple[Listing[Event], Timeline]:
        key = "events", self._found(), ask.q, ask.scope
        timeline = self._lists(key, lambda: self.archive.events(ask.q, ask.scope))
        return Listing(list(map(of_event, timeline)), timeline.remarks), timeline

    def matches(self, ask: Ask) -> Listing[Match]:
        key = "matches", self.archive.state().articles, ask.q, ask.scope
        return self._lists(key, lambda: Listing(list(map(of_match, self.archive.matches(ask.q, ask.scope)))))

    def hits(self, query: str, scope: Scope, skipped: int, limit: int) -> Results[Hit]:
        key = "hits", self.archive.state().articles, query, scope, skipped, limit
        return self._small(key, lambda: self.archive.search(query, scope, limit=limit, first_rank=skipped + 1))

    def pool(self, topics: tuple[str, ...], scope: Scope) -> Pool:
        key = "pool", self.archive.state().articles, topics, scope
        return self._small(key, lambda: self.archive.pool(topics, scope))

    def _found(self) -> Hashable:
        state = self.archive.state()
        return state.articles, state.rejections

    def _verdicts(self, key: Hashable, rows: int, scope: Scope) -> Verdicts:
        return Verdicts(self.archive, scope, self._outcomes(key, Checked, rows), self.reviews(scope))
