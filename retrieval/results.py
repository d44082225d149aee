"""The shape that every query's answer has."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeVar

from ..core.errors import UsageError

if TYPE_CHECKING:
    from .query.facets import ChartPoint, Facet

Row = TypeVar("Row", covariant=True)

NO_LIMIT = 2**62


@dataclass(frozen=True)
class Results(Generic[Row]):
    """One page of rows, in order. `total` counts the rows of all pages."""

    rows: tuple[Row, ...]
    total: int
    remarks: list[str] = field(default_factory=list)
    is_exact: bool = field(default=True, kw_only=True)
    """If not, `total` is a little high: it counts reprints among the rows that were left out."""
    facets: Mapping[str, Facet] = field(default_factory=dict, kw_only=True)
    """If they were asked for: by filter, what each of its values would leave."""
    points: Sequence[ChartPoint] = field(default=(), kw_only=True)
    """With the facets: the rows of all pages, counted for a chart."""

    @property
    def counted(self) -> str:
        return f"{self.total:,}" if self.is_exact else f"at most {self.total:,}"

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, position: int) -> Row:
        return self.rows[position]


def row_limit(limit: int) -> int:
    """The most rows that a limit allows, where 0 allows all."""
    if limit < 0:
        raise UsageError("The limit is a number of results, or 0 for all of them.")
    return min(limit, NO_LIMIT) or NO_LIMIT
