"""From a sentence's amounts to figures: what each measures, for when, and whether it is a level or a change."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ....core.records import Figure, TimeExpression
from .amounts import Amount, find_amounts
from .measures import LOSSES, MEASURE_OF
from .periods import time_of
from .quantities import quantity_of
from .roles import AMOUNT, DATE, DETERMINERS, FORESEEING, OPENERS, AmountRole, roles
from .words import AT_LEAST, AT_MOST, FALLING, HEDGES, RISING, ROUGHLY, MarkedSentence, blanked

MOST_AMOUNTS = 20
"""More make a table, whose columns word order does not tell."""
_MOVES_UP = ("tick", "edg", "inch", "creep", "crept", "go", "went", "mov", "back", "shoot", "shot", "push")
_DENIALS = frozenset("not no never won't wouldn't unlikely don't doesn't".split())
_BOUND_PAIRS = [[word, "than"] for word in ("more", "less", "fewer", "higher", "lower")]


class Stated(NamedTuple):
    figure: Figure
    role: AmountRole
    is_rough: bool
    """Whether it is given as "about" so much."""


def forecast_figures(text: str, offset: int, times: Sequence[TimeExpression]) -> tuple[Figure, ...]:
    return tuple(stated.figure for stated in stated_figures(text, offset, times, only="forecast"))


def stated_figures(
    text: str, offset: int, times: Sequence[TimeExpression], only: AmountRole | None = None
) -> list[Stated]:
    """The figures of a sentence that starts at `offset`, from which its dates and the figures count too."""
    plain = text.replace("İ", "I").replace("’", "'").replace(DATE, " ").replace(AMOUNT, " ").lower()
    for time in times:
        plain = blanked(plain, time.start - offset, time.end - offset, DATE)
    if not 0 < len(amounts := find_amounts(plain)) <= MOST_AMOUNTS:
        return []
    sentence = MarkedSentence(text, plain, offset, times, amounts)
    found: list[Stated] = []
    for at, role in roles(sentence.words).items():
        if role == "fact" and sentence.word(at - 1) == "the" and _is_called_forecast(sentence, at):
            role = "forecast"
        elif role == "forecast" and _is_given(sentence, at):
            role = "fact"
        if only in (None, role) and (stated := _stated(sentence, at, role, found[-1].figure if found else None)):
            found.append(stated)
    return found


def _is_given(line: MarkedSentence, at: int) -> bool:
    """Whether it only describes something known, as in "the $85 billion in cuts"."""
    if line.words[max(at - 3, 0) : at] == [AMOUNT, ",", "or"]:
        return _is_given(line, at - 3)
    if any(line.words[back : back + 3] == [",", DATE, "at"] for back in range(max(at - 8, 0), at - 2)):
        return True  # "the rate, now at 8 percent"
    at -= line.word(at - 1) in ROUGHLY
    if line.words[max(at - 2, 0) : at] == ["with", "a"] and line.is_noun(at + 1):
        return line.word(at + 1) not in MEASURE_OF
    return line.word(at - 1) in DETERMINERS - {"that"} and not {"mark", "level", "range"} & {line.word(at + 1)}


def _is_called_forecast(line: MarkedSentence, at: int) -> bool:
    """As in "the $5 billion deficit that the treasury projects"."""
    end = at + 1
    while line.is_noun(end) or line.word(end) in ("that", "the", "is", "has"):
        end += 1
    has_measure = not MEASURE_OF.keys().isdisjoint(line.words[at + 1 : min(at + 4, end)])
    return has_measure and line.word(end) in FORESEEING


def _stated(line: MarkedSentence, at: int, role: AmountRole, previous: Figure | None) -> Stated | None:
    if not (amount := line.amounts.get(at)) or (unit := amount.unit or _counted(line, at, amount, previous)) is None:
        return None
    lead = at
    while line.word(lead - 1) in HEDGES or line.words[lead - 1 : lead + 1] in _BOUND_PAIRS:
        lead -= 1
    lead -= 2 * (
        line.words[max(lead - 2, 0) : lead] in (["up", "to"], ["close", "to"], ["excess", "of"], ["north", "of"])
    )
    if line.words[lead : lead + 2] == ["up", "to"] and line.word(lead - 1).startswith(_MOVES_UP):
        lead += 2
    hedges = line.words[lead:at]
    if " per " not in unit and ("per", "share") in pairwise(line.words[max(lead - 6, 0) : lead]):
        unit += " per share" * (AMOUNT not in line.words[max(lead - 6, 0) : lead] and unit != "percent")
    quantity = quantity_of(line, at, lead, previous) or unit
    direction = _direction(line, at, lead, unit)
    if previous and line.word(lead - 1) in ("and", "or") and unit == previous.unit and not direction:
        direction = previous.is_change * (-1 if (previous.low or previous.high or 0) < 0 else 1)
    low, high = _bounds(line, at, amount, hedges)
    if low is not None and high is not None and _is_denied(line, lead):
        if line.word(lead - 1) not in ("reach", "hit"):
            return None  # "we do not expect 5 pct" forecasts no number
        low = None
    if direction < 0 or (not LOSSES.isdisjoint(quantity.lower().split()) and not direction):
        low, high = (None if high is None else -high), (None if low is None else -low)
    time = time_of(line, at, must_own=role == "comparison")
    earliest, latest, _ = (time and time.period) or (None, None, None)
    date_text = time and " ".join(line.text[time.start - line.offset : time.end - line.offset].split())
    span = amount.start + line.offset, amount.end + line.offset
    figure = Figure(quantity, low, high, unit, *span, bool(direction), earliest, latest, date_text)
    return Stated(figure, role, not ROUGHLY.isdisjoint(hedges))


def _is_denied(line: MarkedSentence, lead: int) -> bool:
    before = line.words[max(lead - 14, 0) : lead]
    is_unexpected = any(word in _DENIALS and after in FORESEEING for word, after in pairwise(before))
    return not _DENIALS.isdisjoint(before[-4:]) or (is_unexpected and OPENERS.isdisjoint(before[-9:]))


def _counted(line: MarkedSentence, at: int, amount: Amount, previous: Figure | None) -> str | None:
    """What a number without a unit counts. None if it is a name or a label, as in "Boeing 747" or "30-page"."""
    is_large = amount.scale > 1 or (not line.text[amount.start : amount.end].isdigit() and not amount.is_spelled)
    if line.text[amount.end : amount.end + 1] in ("-", "/", ":", "'") or (amount.is_spelled and amount.ends[1] < 11):
        return None
    follows_name = at > 1 and line.is_noun(at - 1) and line.text[line.matches[at - 1].start()].isupper()
    if follows_name and not (is_large or line.text.isupper() or line.text.istitle()):
        return None
    end = at + 1 + (line.word(at + 1) in ("more", "fewer", "additional")) + 2 * (line.word(at + 1) == "or")
    for noun in range(end, end + 3):
        if not line.is_noun(noun):
            break
        if line.words[noun].endswith("s") or line.words[noun] in ("people", "children", "women", "men", "staff"):
            return line.words[noun]
    if not is_large and line.word(at - 1) not in HEDGES | {"to", "reach", "by", "from"} and line.word(at + 1) != "of":
        return None
    others = [one.unit for one in line.amounts.values() if one.unit and one.scale == amount.scale > 1]
    return others[0] if others else previous.unit if previous and line.word(at - 1) in ("from", "and") else ""


def _bounds(line: MarkedSentence, at: int, amount: Amount, hedges: Sequence[str]) -> tuple[float | None, float | None]:
    low, high = amount.ends
    after = line.words[at + 1 : at + 3]
    is_floor = not AT_LEAST.isdisjoint(hedges) or "more" in hedges or "higher" in hedges or after == ["or", "more"]
    is_cap = not AT_MOST.isdisjoint(hedges) or after in (["or", "less"], ["or", "lower"])
    is_cap |= not {"less", "fewer", "lower", "up", "much", "many", "high"}.isdisjoint(hedges)
    if is_floor == is_cap:
        return low, high
    is_denied = not _DENIALS.isdisjoint(line.words[max(at - len(hedges) - 4, 0) : at])
    return (low, None) if is_floor != is_denied else (None, high)


def _direction(line: MarkedSentence, at: int, lead: int, unit: str) -> int:
    """1 for a rise, -1 for a fall and 0 for a level."""
    before = line.word(lead - 1)
    near = [line.word(at + 1), before]
    if before == "by":
        near += reversed(line.words[max(lead - 9, 0) : lead])
    elif before == "of" or (unit == "percent" and line.word(lead) == "at"):
        near.append(line.word(lead - 2))
    if unit == "times" or before == "to" or line.word(at - 1) in ("above", "below", "under"):
        return 0
    return next((1 if word in RISING else -1 for word in near if word in RISING or word in FALLING), 0)
