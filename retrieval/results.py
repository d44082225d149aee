"""The shape that every query's answer has."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from ..core.errors import UsageError
from ..core.records import Period

if TYPE_CHECKING:
    from .query.facets import ChartPoint, Facet

Row = TypeVar("Row", covariant=True)

NO_LIMIT = 2**62


class Suggestion(NamedTuple):
    """Another query to try."""

    query: str
    results: int
    """The length of its list, or for more than a thousand predictions an upper bound."""
    text: str
    """The same as a sentence, with the reason."""
    is_related: bool = False
    """Whether `related` would search it."""


@dataclass(frozen=True)
class Interpretation:
    """What was searched for what was typed."""

    query: str
    published: Period | None = None
    due: Period | None = None
    """With `published`, the periods that a question named."""
    remarks: tuple[str, ...] = ()
    """Each way in which it was changed, and which words the archive lacks."""
    suggestions: tuple[Suggestion, ...] = ()

    @property
    def advice(self) -> list[str]:
        """The suggestions as sentences."""
        has_related = any(suggestion.is_related for suggestion in self.suggestions)
        return [own.text for own in self.suggestions] + ["`--related` searches such words too."] * has_related

    @property
    def messages(self) -> list[str]:
        return [*self.remarks, *self.advice]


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
    interpretation: Interpretation | None = field(default=None, kw_only=True)
    """How the query was read. Its messages are among the `remarks`."""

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
