"""The words that say what an amount measures."""

import re

from ....core.records import Figure
from ..pos import pos_of
from .measures import MEASURE_OF, NEUTRAL
from .roles import AMOUNT, DATE, MODALS
from .words import FALLING, RISING, MarkedSentence

_MOVES = RISING | FALLING
_PARTS = frozenset("share percentage part charge charges contribution cost".split())


def quantity_of(line: MarkedSentence, at: int, lead: int, previous: Figure | None) -> str:
    """The nouns after the amount or the nearest before it, and a known measure rather than other nouns."""
    start = at + 1 + (line.word(at + 1) in _MOVES and line.word(at + 2) in ("in", "of"))
    start += line.word(start) == "in" or (start > at + 1)
    after = _phrase(line, start) if line.is_noun(start) else range(0)
    if any(line.words[noun] in MEASURE_OF for noun in after):
        return _printed(line, range(max(after.start, start), after.stop))
    nouns = [noun for noun in range(lead - 1, -1, -1) if line.is_noun(noun)]
    last = max((place for place in line.amounts if place < at), default=-1)
    is_second_verb = line.word(lead - 3) in ("and", "but") and line.word(lead - 2) in MODALS | {"to"}
    if previous and (not nouns or nouns[0] <= last + 1 or is_second_verb):
        return previous.quantity
    if after and not line.amounts[at].unit and start == at + 1 and line.word(lead - 1) not in ("be", "to", "of", "at"):
        return _printed(line, after)
    if line.word(at + 1) == "of" and line.is_noun(at + 2) and line.word(at + 2) not in MEASURE_OF:
        return _printed(line, _phrase(line, at + 2))
    for noun in nouns:
        is_whole = line.words[max(noun - 2, 0) : noun] == [AMOUNT, "of"]  # "4 pct of GDP"
        if line.words[noun] in MEASURE_OF and not is_whole and _is_linked(line, _phrase(line, noun).stop, lead):
            return _printed(line, _phrase(line, noun))
    nouns = [noun for noun in nouns if line.word(noun - 1) not in MODALS and line.word(noun - 1) != "to"]
    if after or not nouns:
        return _printed(line, after)
    nearest = _phrase(line, nouns[0])
    if line.word(nearest.start - 1) in ("for", "of", "in") and line.is_noun(nearest.start - 2):
        return _printed(line, range(_phrase(line, nearest.start - 2).start, nearest.stop))
    return _printed(line, nearest)


def _is_linked(line: MarkedSentence, start: int, end: int) -> bool:
    """Whether at most one other thing is named between a measure and an amount, asides left out."""
    if line.words[start : start + 2] == [",", "which"] and "," not in line.words[start + 1 : end]:
        return True
    commas = [at for at in range(start, end) if line.words[at] in (",", "—", "--")]
    aside = range(commas[0], commas[-1]) if commas else ()
    between = [line.words[at] for at in range(start, end) if at not in aside and line.is_noun(at)]
    return sum(word not in NEUTRAL and pos_of(word) != "b" for word in between) <= 1


def _phrase(line: MarkedSentence, at: int) -> range:
    """The run of nouns around one, with its owner and what it is of: "Japan's output of steel"."""
    start, end = at, at + 1
    while at - start < 6 and line.word(start - 2) not in MODALS:
        if (line.word(start - 1) in ("'s", DATE) and (line.is_noun(start - 2) or line.word(start - 2) == "'s")) or (
            line.is_noun(start - 1) and not (line.word(start - 2) == "to" and pos_of(line.words[start - 1]) == "b")
        ):
            start -= 1
        elif line.word(start - 1) in ("of", "to") and line.word(start - 2) in _PARTS:
            start -= 2
        else:
            break
    while end - at < 6:
        if line.word(end) in ("of", "in", "for", "with", "among") and line.words[end - 1] in MEASURE_OF:
            if not line.is_noun(end + 1):
                break
            end += 2
        elif line.is_noun(end):
            end += 1
        else:
            break
    return range(start, end)


def _printed(line: MarkedSentence, places: range) -> str:
    words = (line.text[slice(*line.matches[at].span())] for at in places if line.words[at] != DATE)
    joined = re.sub(r" (?=['’][sS]\b)", "", " ".join(words))
    return joined.lower() if line.text.isupper() else joined
