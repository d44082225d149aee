"""The shape that every query's answer has."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..core.errors import UsageError

Row = TypeVar("Row", covariant=True)

NO_LIMIT = 2**62


@dataclass(frozen=True)
class Results(Generic[Row]):
    """The best rows, in order. `total` counts those that a limit left out too."""

    rows: tuple[Row, ...]
    total: int
    remarks: list[str] = field(default_factory=list)
    is_exact: bool = field(default=True, kw_only=True)
    """If not, `total` is a little high: it counts reprints among the rows that were left out."""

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
    """0 is everything."""
    if limit < 0:
        raise UsageError("The limit is a number of results, or 0 for all of them.")
    return min(limit, NO_LIMIT) or NO_LIMIT
