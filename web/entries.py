"""Results of any view, reduced to what filters and charts look at."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

from ..core.records import Period, Published

if TYPE_CHECKING:
    from ..retrieval.events.timeline import Event
    from ..retrieval.predictions.listing import Prediction
    from ..retrieval.search import Match

Row = TypeVar("Row")


@dataclass(frozen=True, slots=True)
class Entry(Generic[Row]):
    row: Row
    published: Period
    sources: tuple[str, ...]
    """All that printed it."""
    target: Period | None = None
    id: str = ""
    speaker: str | None = None
    kind: str | None = None
    count: int = 1
    """How many results it stands for."""


def of_prediction(row: Prediction) -> Entry[Prediction]:
    target = Period(row.earliest, row.latest) if row.earliest and row.latest else None
    sources = _named(printing.source for printing in row.printings)
    return Entry(row, days_of(row.published), sources, target, row.id, row.speaker, row.kind)


def of_event(row: Event) -> Entry[Event]:
    return Entry(row, days_of(row.published), _named(m.source for m in row.mentions), Period.of_year(row.year))


def of_match(row: Match) -> Entry[Match]:
    return Entry(row, days_of(row.published), _named(row.sources), count=row.articles)


@lru_cache(maxsize=50_000)
def days_of(published: str) -> Period:
    when = Published.fromisoformat(published)
    return Period(when.first_day, when.last_day)


def coarsest(published: Iterable[Period]) -> int:
    """In months: what is dated only to a year cannot be counted by month."""
    days = max((period.last_day - period.first_day).days for period in published)
    return 12 if days > 31 else 1 if days else 0


def _named(sources: Iterable[str | None]) -> tuple[str, ...]:
    return tuple({source.lower(): source for source in sources if source}.values())
