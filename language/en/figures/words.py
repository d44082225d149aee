"""A sentence as the words around its amounts and dates."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ....core.records import TimeExpression
from ..pos import pos_of
from .amounts import Amount
from .measures import MEASURE_OF
from .roles import AMOUNT, COMPARING, FORESEEING, OPENERS, SAYING

RISING = frozenset(
    """rise rises rose risen rising grow grows grew grown growing increase increases increased increasing gain gains
    gained climb climbed jump jumped expand expanded expanding expansion up raise raised raising boost add added adding
    adds surge surged growth higher more improve widen widened hike create created""".split()
)
FALLING = frozenset(
    """fall falls fell fallen falling drop drops dropped decline declines declined decrease decreased shrink shrank
    shrunk contract contracted contraction down cut cuts cutting reduce reduced reducing reduction lower lowered less
    fewer slash trim trimmed shed lose lost plunge plunged plummet dip dipped narrow narrowed""".split()
)
AT_LEAST = frozenset(
    "least above over exceed exceeds exceeding exceeded top topped surpass excess north minimum".split()
)
AT_MOST = frozenset("below under most maximum".split())
ROUGHLY = frozenset("about around nearly almost roughly approximately some near close".split())
HEDGES = ROUGHLY | AT_LEAST | AT_MOST | set("just only slightly well a an another between further than at".split())
HEDGES |= set("as much many high low record revised estimated additional average annual".split())
_NO_NOUN = (RISING | FALLING | FORESEEING | HEDGES | OPENERS | SAYING | COMPARING) - {"growth", "annual", "average"}
_NO_NOUN |= set("or per be reach hit total report post show compared through into during with also still not".split())
_NO_NOUN |= set("out plus way represent likely probably now then all".split())
_GERUNDS = frozenset("operating housing manufacturing trading continuing".split())
_WORD = re.compile(r"[a-z]++(?= )|\x01|\x02|(?:[a-z]\.){2,}|'s\b|'ll\b|n't|\w+(?:[-&]\w+)*(?:'t)?|--|[,;:()—–]")


def blanked(text: str, start: int, end: int, mark: str) -> str:
    return f"{text[:start]}{mark}{' ' * (end - start - 1)}{text[end:]}"


class MarkedSentence:
    """A sentence in lower case, with one mark for each amount and date. Positions count in `words`."""

    def __init__(self, text: str, plain: str, offset: int, times: Sequence[TimeExpression], amounts: list[Amount]):
        for one in amounts:
            plain = blanked(plain, one.start, one.end, AMOUNT)
        self.text, self.offset = text, offset
        self.matches = list(_WORD.finditer(plain))
        self.words = [match[0] for match in self.matches]
        places = {self.matches[at].start(): at for at, word in enumerate(self.words) if word < " "}
        self.amounts = {places[one.start]: one for one in amounts if one.start in places}
        self.times = {places[t.start - offset]: t for t in times if t.start - offset in places}

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def is_noun(self, at: int) -> bool:
        if not 0 <= at < len(self.words):
            return False
        return _is_noun(word := self.words[at]) or (word in _GERUNDS and self.word(at + 1) in MEASURE_OF)


@lru_cache(maxsize=50_000)
def _is_noun(word: str) -> bool:
    return word in MEASURE_OF or (word[:1].isalpha() and word not in _NO_NOUN and pos_of(word) in "nbs")
