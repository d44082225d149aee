"""A question in a person's own words, as a topic and periods. Each language's `questions.py` has a `read_question`."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from ..core.records import Period

Relation = Literal["in", "before", "until", "since", "after"]


class Question(NamedTuple):
    words: tuple[str, ...]
    """The topic, in the query syntax. Each must be found, and may be a phrase or alternatives in brackets."""
    published: Period | None = None
    due: Period | None = None


def relative_to(period: Period, relation: Relation) -> Period:
    """The days that "before 2014", for one, leaves."""
    first, last, day = period.first_day, period.last_day, timedelta(days=1)
    ends = {"before": (date.min, first - day), "until": (date.min, last), "since": (first, date.max)}
    return Period(*(ends | {"in": (first, last), "after": (last + day, date.max)})[relation])


def narrowed(period: Period | None, other: Period) -> Period:
    """The days that both have, or if there are none `other`."""
    if period is None or not period.overlaps(other):
        return other
    return Period(max(period.first_day, other.first_day), min(period.last_day, other.last_day))
