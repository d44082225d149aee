"""Which of a sentence's dates its prediction is for."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from ....records import Period, Target, TimeExpression

_NAMING = re.compile(r"(?i)\b(?:the|an?|his|her|its|their|our|potential|possible)\s+$|['’]s\s+$")
_MOVED = re.compile(r"(?i)\b(?:back|forward|delay|postpon|defer|mov|push|slip|shift|extend|resched|chang|switch)")
_DASHES = ("-", "–", "/", "through")


def target(text: str, times: Sequence[TimeExpression]) -> Target | None:
    """The date or range still ahead that ends last: until then the prediction is not due.

    A year that only names something, as in "the 2020 candidates will debate on Friday", gives way to any other.
    """
    ahead = [Target(time.start, time.end, time.period) for time in times if time.period and time.is_ahead]
    if len(ahead) < 2:
        return ahead[0] if ahead else None
    ranges = [
        Target(one.start, other.end, Period(one.period.first_day, other.period.last_day))
        for one, other in pairwise(ahead)
        if one.period.first_day < other.period.first_day and _is_range(text, one, other)
    ]

    def preference(candidate: Target) -> tuple[bool, date]:
        start = candidate.start
        only_names = text[start].isdigit() and _NAMING.search(text[max(start - 12, 0) : start])
        return not only_names, candidate.period.last_day

    return max(ranges + ahead, key=preference)


def _is_range(text: str, one: Target, other: Target) -> bool:
    """Two dates joined by "to" are one, unless something was put back from the first to the second."""
    link, before = text[one.end : other.start].strip().lower(), text[max(one.start - 50, 0) : one.start].lower()
    if link == "and":
        return before.rstrip().endswith("between")
    return link in _DASHES or (link in ("to", "until") and not _MOVED.search(before))
