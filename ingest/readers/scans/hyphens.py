"""Words that a printer broke at the end of a line."""

import re
from collections import Counter
from itertools import pairwise

_LETTERS = r"[^\W\d_]"
_BREAK = re.compile(rf"(?<!{_LETTERS})({_LETTERS}++)([-‐¬\xad⸗])[ \t]*+(?:\r\n|\n|\r)[ \t]*+(?=({_LETTERS}+))")
_WORD = re.compile(rf"{_LETTERS}+(?:-{_LETTERS}+)*")

COMPOUND_STARTS = frozenset(
    "self well half anti non vice twenty thirty forty fifty sixty seventy eighty ninety".split()
)
COMPOUND_ENDS = frozenset("year years known called based owned term scale month week hour old class".split())
NOT_COMPOUNDS = frozenset(
    """selfish selfishness selfless wellington halfway halfpenny nonsense nonetheless anticipate anticipated
    anticipates anticipating anticipation antique antiques antiquity antidote viceroy unknown recalled debased
    midterm outclass""".split()
)
CONJUNCTIONS = frozenset("and or und oder".split())


def join_hyphenated(text: str) -> str:
    """`con-⏎ference` becomes `conference`, and `New-⏎York` becomes `New-York`. Doing it again changes nothing.

    How the text spells a word elsewhere decides first.
    """
    if not _BREAK.search(text):
        return text
    spellings: Counter[str] = Counter()
    for word in _WORD.findall(text.lower()):
        parts = word.split("-")
        spellings.update([*parts, *map("-".join, pairwise(parts))])

    def joined(match: re.Match[str]) -> str:
        start, mark, end = match.groups()
        is_in_compound = text[match.start() - 1 : match.start()] == "-" or text.startswith("-", match.end(3))
        return start + (_between(start, end, is_in_compound, spellings) if mark in "-‐" else "")

    return _BREAK.sub(joined, text)


def _between(start: str, end: str, is_in_compound: bool, spellings: Counter[str]) -> str:
    first, second = start.lower(), end.lower()
    closed, hyphenated = spellings[first + second], spellings[f"{first}-{second}"]
    if closed != hyphenated:
        return "" if closed > hyphenated else "-"
    if first + second in NOT_COMPOUNDS:
        return ""
    if end in CONJUNCTIONS and (first in COMPOUND_STARTS or first in ("pre", "short", "two", "three")):
        return "- "
    changes_case = len(start) == 1 or (start[-1].isupper() != end[0].isupper())
    is_link = is_in_compound and bool({first, second} & {"of", "in", "to", "the", "and", "by", "on"})
    return "-" if changes_case or is_link or first in COMPOUND_STARTS or second in COMPOUND_ENDS else ""
