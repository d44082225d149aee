"""Dates, counts and addresses as a reader sees them, in the reading room and in reports."""

from datetime import date
from typing import Protocol
from urllib.parse import urlsplit

from ..core.records import Modifier, Period
from ..retrieval.query.periods import typed_ends
from .terminal import day_label


class HasTarget(Protocol):
    @property
    def earliest(self) -> date | None: ...
    @property
    def latest(self) -> date | None: ...
    @property
    def modifier(self) -> Modifier | None: ...


def period(span: Period) -> str:
    """`2030`, `Apr–Jun 1987`, `2100 or later`."""
    first, last = map(day_label, typed_ends(span))
    if not (first and last):
        return f"{first} or later" if first else f"{last} or earlier"
    if first == last:
        return first
    opening, closing = first.split(), last.split()
    for word in reversed(closing[1:]):
        if opening[-1] != word:
            break
        opening.pop()
    return f"{' '.join(opening)}{' – ' if len(opening) > 1 else '–'}{last}"


def target(row: HasTarget) -> str:
    if row.earliest is None or row.latest is None:
        return "no date given"
    if row.modifier == "within":  # it starts at publication, so only its end tells
        return f"by {day_label(row.latest)}"
    return " ".join(filter(None, (row.modifier, period(Period(row.earliest, row.latest)))))


def target_heading(row: HasTarget) -> str:
    words = target(row)
    return (
        f"For {words}"
        if row.latest and row.modifier in (None, "early", "mid", "late")
        else words[0].upper() + words[1:]
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def web_address(url: str | None) -> str | None:
    """An article's address if it is safe to link to, and else None."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return parts.geturl() if parts.scheme in ("http", "https") and parts.netloc else None
