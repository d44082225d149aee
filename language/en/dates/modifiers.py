"""The words before a date that pick a part of it or make it a limit."""

import re
from functools import cache

from ....core.records import Direction, Modifier

PARTS: dict[str, Modifier | None] = {
    "early": "early",
    "beginning": "early",
    "start": "early",
    "mid": "mid",
    "middle": "mid",
    "late": "late",
    "end": "late",
    "close": "late",
    "earlier": None,
    "later": None,
    "sometime": None,
    "rest": None,
    "remainder": None,
    "balance": None,
}
LIMITS: dict[str, Modifier] = {
    "by": "by",
    "before": "before",
    "after": "after",
    "beyond": "after",
    "within": "within",
    "around": "around",
    "circa": "around",
}
LEANS: dict[str, Direction] = {
    "earlier": "past",
    "since": "past",
    "later": "future",
    "rest": "future",
    "remainder": "future",
    "balance": "future",
}
PART_ENDINGS = frozenset("early mid late end earlier later sometime of in on".split())
"""The words that a part phrase can end on."""


@cache
def part_phrase() -> re.Pattern[str]:
    """Matches "early", "mid-", "late in" or "the end of" at the end of the text searched."""
    return re.compile(
        r"\b(?:(?:the\s+)?(?:very\s+)?(beginning|start|middle|end|close|rest|remainder|balance)\s+of"
        r"|(early|late|earlier|later|sometime)(?:\s+[io]n)?|(mid|end))[\s-]+$"
    )
