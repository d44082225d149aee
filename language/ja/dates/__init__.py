"""Japanese temporal expressions: TIMEX3 values, the periods they name, and which way they point."""

from .tagger import find_times

__all__ = ["find_times"]
