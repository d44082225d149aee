"""Which of a sentence's dates its prediction is for."""

import re
from collections.abc import Sequence

from ....core.records import Target, TimeExpression
from ...targets import last_ahead

_NAMING = re.compile(r"(?i)\b(?:the|an?|his|her|its|their|our|potential|possible)\s+$|['’]s\s+$")
_MOVED = re.compile(r"(?i)\b(?:back|forward|delay|postpon|defer|mov|push|slip|shift|extend|resched|chang|switch)")
_DASHES = ("-", "–", "/", "through")


def target(text: str, times: Sequence[TimeExpression]) -> Target | None:
    return last_ahead(text, times, _is_range, _only_names)


def _only_names(text: str, candidate: Target) -> bool:
    """Whether a date only names something, as in "the 2020 candidates will debate on Friday"."""
    start = candidate.start
    return text[start].isdigit() and bool(_NAMING.search(text[max(start - 12, 0) : start]))


def _is_range(text: str, one: Target, other: Target) -> bool:
    """Two dates joined by "to" are one, unless something was put back from the first to the second."""
    link, before = text[one.end : other.start].strip().lower(), text[max(one.start - 50, 0) : one.start].lower()
    if link == "and":
        return before.rstrip().endswith("between")
    return link in _DASHES or (link in ("to", "until") and not _MOVED.search(before))
