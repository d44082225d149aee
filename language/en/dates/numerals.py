"""Numbers in digits and in words."""

import re
from functools import lru_cache

from .rules import GAP, any_of

_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SMALL_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()

_VALUES = (
    {word: n for n, word in enumerate(_SMALL, 1)}
    | {word: 10 * n for n, word in enumerate(_TENS, 2)}
    | {word: n for n, word in enumerate(_SMALL_ORDINALS, 1)}
    | {"thirtieth": 30, "couple": 2}
)
_MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1000}

BELOW_HUNDRED = rf"(?:{any_of(_TENS)}(?:{GAP}{any_of(_SMALL[:9])})?|{any_of(_SMALL)})"
ORDINAL_WORD = rf"(?:(?:(?:twenty|thirty){GAP})?{any_of(_SMALL_ORDINALS)}|thirtieth)"
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|{ORDINAL_WORD})"

_DIGITS = rf"(?<![\d$£][.,/])(?<![$£])(?:\d\d?,\d\d\d|\d{{1,4}}(?:\.\d\d?|{GAP}1/2)?)"
_WORDS = rf"(?:(?:a )?couple(?: of)?|half an?|an|a|{BELOW_HUNDRED})(?: (?:dozen|hundred|thousand))?"
COUNT = rf"(?:{_DIGITS}|{_WORDS})(?:{GAP}and{GAP}a{GAP}half)?"
"""How many units: 12, 2.5, 2 1/2, twenty-four, a couple of, half a."""
VAGUE_COUNT = r"(?:a few|few|several|many|some|a number of|(?:dozens|hundreds|thousands|millions) of)"

_PIECE = re.compile(r"1/2|[\d.,]+|[a-z]+")


@lru_cache(maxsize=2048)
def amount(words: str) -> float:
    """The value of anything that COUNT or ORDINAL matches."""
    pieces = _PIECE.findall(words)
    if pieces[0] == "half":
        return 6 if "dozen" in pieces else 0.5
    total = 0.0
    for piece in pieces:
        if piece in ("half", "1/2"):
            total += 0.5
        elif piece in _MULTIPLIERS:
            total = (total or 1) * _MULTIPLIERS[piece]
        elif piece[0].isdigit():
            total += float(piece.replace(",", ""))
        else:
            total += _VALUES.get(piece, 0)
    return total or float(pieces[0] in ("a", "an"))


@lru_cache(maxsize=2048)
def whole(words: str) -> int:
    return int(amount(words))
