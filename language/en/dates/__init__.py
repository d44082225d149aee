"""English temporal expressions: TIMEX3 values, the periods they name, and which way they point."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .tagger import find_times

__all__ = ["find_times"]


def __getattr__(name: str) -> object:
    """Load the rules on first use, as queries want only this package's word lists."""
    if name == "find_times":
        from .tagger import find_times

        return find_times
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
