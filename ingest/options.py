"""What the user can decide about how files are read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import get_args

from ..core.errors import UsageError
from ..language.written_dates import FIRST_YEAR, DateOrder

ARTICLE_FIELDS = ("published", "title", "text", "id", "source", "author", "url", "page")


@dataclass(frozen=True)
class ReadOptions:
    """Each is worked out from the file unless given."""

    fields: Mapping[str, str] = field(default_factory=dict)
    """The column that holds each of ARTICLE_FIELDS, such as `{"published": "Issue"}`."""
    date_order: DateOrder | None = None
    century: int | None = None
    """Added to two-digit years, such as 1900."""
    encoding: str | None = None

    def __post_init__(self) -> None:
        if unknown := set(self.fields) - set(ARTICLE_FIELDS):
            raise UsageError(f'"{min(unknown)}" is not a field. Choose from {", ".join(ARTICLE_FIELDS)}.')
        if self.date_order not in (None, *get_args(DateOrder)):
            raise UsageError("The date order is dmy, mdy or ymd.")
        if self.century is not None and (self.century % 100 or not FIRST_YEAR <= self.century < 10_000):
            raise UsageError("Give the century as its first year, such as 1900.")
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError:
            raise UsageError(f'"{self.encoding}" is not an encoding. Try utf-8 or cp1252.') from None


AS_FOUND = ReadOptions()
