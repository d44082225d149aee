"""From a sentence's amounts to figures: what each measures, for when, and whether it is a level or a change."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ....core.records import Figure, TimeExpression
from ..pos import pos_of
from .amounts import Amount, find_amounts
from .measures import LOSSES, MEASURE_OF, NEUTRAL
from .roles import AMOUNT, COMPARING, DATE, DETERMINERS, FORESEEING, MODALS, OPENERS, SAYING, AmountRole, roles

MOST_AMOUNTS = 20
"""More make a table, whose columns word order does not tell."""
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
_HEDGES = ROUGHLY | AT_LEAST | AT_MOST | set("just only slightly well a an another between further than at".split())
_HEDGES |= set("as much many high low record revised estimated additional average annual".split())
_NO_NOUN = (RISING | FALLING | FORESEEING | _HEDGES | OPENERS | SAYING | COMPARING) - {"growth", "annual", "average"}
_NO_NOUN |= set("or per be reach hit total report post show compared through into during with also still not".split())
_NO_NOUN |= set("out plus way represent likely probably now then all".split())
_PARTS = frozenset("share percentage part charge charges contribution cost".split())
_MOVES_UP = ("tick", "edg", "inch", "creep", "crept", "go", "went", "mov", "back", "shoot", "shot", "push")
_RATES = ("a day", "a week", "a month", "a year")
_GERUNDS = frozenset("operating housing manufacturing trading continuing".split())
_WORD = re.compile(r"\x01+|\x02+|(?:[a-z]\.){2,}|'s\b|'ll\b|n't|\w+(?:[-&]\w+)*(?:'t)?|--|[,;:()—–]")
_DENIALS = frozenset("not no never won't wouldn't unlikely don't doesn't".split())
_LINKS = frozenset(
    "in for by during of the at on end early late until through over a an recorded posted registered".split()
)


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
        plain = _blanked(plain, time.start - offset, time.end - offset, DATE)
    if not 0 < len(amounts := find_amounts(plain)) <= MOST_AMOUNTS:
        return []
    sentence = _Words(text, plain, offset, times, amounts)
    found: list[Stated] = []
    for at, role in roles(sentence.words).items():
        if sentence.is_called_forecast(at) and role == "fact":
            role = "forecast"
        elif role == "forecast" and sentence.is_given(at):
            role = "fact"
        if only in (None, role) and (stated := sentence.stated(at, role, found[-1].figure if found else None)):
            found.append(stated)
    return found


def _blanked(text: str, start: int, end: int, mark: str) -> str:
    return f"{text[:start]}{mark}{' ' * (end - start - 1)}{text[end:]}"


class _Words:
    """A sentence in lower case, with one mark for each amount and date. Positions count in `words`."""

    def __init__(self, text: str, plain: str, offset: int, times: Sequence[TimeExpression], amounts: list[Amount]):
        for one in amounts:
            plain = _blanked(plain, one.start, one.end, AMOUNT)
        self.text, self.offset = text, offset
        self.matches = list(_WORD.finditer(plain))
        self.words = [match[0][0] if match[0] < " " else match[0] for match in self.matches]
        places = {match.start(): at for at, match in enumerate(self.matches) if match[0] < " "}
        self.amounts = {places[one.start]: one for one in amounts if one.start in places}
        self.times = {places[t.start - offset]: t for t in times if t.start - offset in places}

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def is_noun(self, at: int) -> bool:
        word = self.word(at)
        if word in MEASURE_OF or (word.endswith("ing") and self.word(at + 1) in MEASURE_OF and word in _GERUNDS):
            return True
        return word[:1].isalpha() and word not in _NO_NOUN and pos_of(word) in "nbs"

    def is_given(self, at: int) -> bool:
        """Whether it only describes something known, as in "the $85 billion in cuts"."""
        if self.words[max(at - 3, 0) : at] == [AMOUNT, ",", "or"]:
            return self.is_given(at - 3)
        if any(self.words[back : back + 3] == [",", DATE, "at"] for back in range(max(at - 8, 0), at - 2)):
            return True  # "the rate, now at 8 percent"
        at -= self.word(at - 1) in ROUGHLY
        if self.words[max(at - 2, 0) : at] == ["with", "a"] and self.is_noun(at + 1):
            return self.word(at + 1) not in MEASURE_OF
        return self.word(at - 1) in DETERMINERS - {"that"} and not {"mark", "level", "range"} & {self.word(at + 1)}

    def is_called_forecast(self, at: int) -> bool:
        """As in "the $5 billion deficit that the treasury projects"."""
        end = at + 1
        while self.is_noun(end) or self.word(end) in ("that", "the", "is", "has"):
            end += 1
        has_measure = not MEASURE_OF.keys().isdisjoint(self.words[at + 1 : min(at + 4, end)])
        return self.word(at - 1) == "the" and has_measure and self.word(end) in FORESEEING

    def stated(self, at: int, role: AmountRole, previous: Figure | None) -> Stated | None:
        if not (amount := self.amounts.get(at)) or (unit := amount.unit or self.counted(at, amount, previous)) is None:
            return None
        lead = at
        while self.word(lead - 1) in _HEDGES or self.words[lead - 1 : lead + 1] in _BOUND_PAIRS:
            lead -= 1
        lead -= 2 * (
            self.words[max(lead - 2, 0) : lead] in (["up", "to"], ["close", "to"], ["excess", "of"], ["north", "of"])
        )
        if self.words[lead : lead + 2] == ["up", "to"] and self.word(lead - 1).startswith(_MOVES_UP):
            lead += 2
        hedges = self.words[lead:at]
        if " per " not in unit and ("per", "share") in pairwise(self.words[max(lead - 6, 0) : lead]):
            unit += " per share" * (AMOUNT not in self.words[max(lead - 6, 0) : lead] and unit != "percent")
        quantity = self.quantity(at, lead, previous) or unit
        direction = self.direction(at, lead, unit)
        if previous and self.word(lead - 1) in ("and", "or") and unit == previous.unit and not direction:
            direction = previous.is_change * (-1 if (previous.low or previous.high or 0) < 0 else 1)
        low, high = self.bounds(at, amount, hedges)
        if direction < 0 or (not LOSSES.isdisjoint(quantity.lower().split()) and not direction):
            low, high = (None if high is None else -high), (None if low is None else -low)
        time = self.time(at, must_own=role == "comparison")
        earliest, latest, _ = (time and time.period) or (None, None, None)
        date_text = time and " ".join(self.text[time.start - self.offset : time.end - self.offset].split())
        span = amount.start + self.offset, amount.end + self.offset
        figure = Figure(quantity, low, high, unit, *span, bool(direction), earliest, latest, date_text)
        return Stated(figure, role, not ROUGHLY.isdisjoint(hedges))

    def counted(self, at: int, amount: Amount, previous: Figure | None) -> str | None:
        """What a number without a unit counts. None if it is a name or a label, as in "Boeing 747" or "30-page"."""
        is_large = amount.scale > 1 or (not self.text[amount.start : amount.end].isdigit() and not amount.is_spelled)
        if self.text[amount.end : amount.end + 1] in ("-", "/", ":", "'") or (
            amount.is_spelled and amount.ends[1] < 11
        ):
            return None
        follows_name = at > 1 and self.is_noun(at - 1) and self.text[self.matches[at - 1].start()].isupper()
        if follows_name and not (is_large or self.text.isupper() or self.text.istitle()):
            return None
        end = at + 1 + (self.word(at + 1) in ("more", "fewer", "additional")) + 2 * (self.word(at + 1) == "or")
        for noun in range(end, end + 3):
            if not self.is_noun(noun):
                break
            if self.words[noun].endswith("s") or self.words[noun] in ("people", "children", "women", "men", "staff"):
                return self.words[noun]
        if (
            not is_large
            and self.word(at - 1) not in _HEDGES | {"to", "reach", "by", "from"}
            and self.word(at + 1) != "of"
        ):
            return None
        others = [one.unit for one in self.amounts.values() if one.unit and one.scale == amount.scale > 1]
        return others[0] if others else previous.unit if previous and self.word(at - 1) in ("from", "and") else ""

    def bounds(self, at: int, amount: Amount, hedges: Sequence[str]) -> tuple[float | None, float | None]:
        low, high = amount.ends
        after = self.words[at + 1 : at + 3]
        is_floor = not AT_LEAST.isdisjoint(hedges) or "more" in hedges or "higher" in hedges or after == ["or", "more"]
        is_cap = not AT_MOST.isdisjoint(hedges) or after in (["or", "less"], ["or", "lower"])
        is_cap |= not {"less", "fewer", "lower", "up", "much", "many", "high"}.isdisjoint(hedges)
        if is_floor == is_cap:
            return low, high
        is_denied = not _DENIALS.isdisjoint(self.words[max(at - len(hedges) - 4, 0) : at])
        return (low, None) if is_floor != is_denied else (None, high)

    def direction(self, at: int, lead: int, unit: str) -> int:
        """1 for a rise, -1 for a fall and 0 for a level."""
        before = self.word(lead - 1)
        near = [self.word(at + 1), before]
        if before == "by":
            near += reversed(self.words[max(lead - 9, 0) : lead])
        elif before == "of" or (unit == "percent" and self.word(lead) == "at"):
            near.append(self.word(lead - 2))
        if unit == "times" or before == "to" or self.word(at - 1) in ("above", "below", "under"):
            return 0
        return next((1 if word in RISING else -1 for word in near if word in RISING or word in FALLING), 0)

    def quantity(self, at: int, lead: int, previous: Figure | None) -> str:
        """The nouns after the amount or the nearest before it, and a known measure rather than other nouns."""
        start = at + 1 + (self.word(at + 1) in RISING | FALLING and self.word(at + 2) in ("in", "of"))
        start += self.word(start) == "in" or (start > at + 1)
        after = self.phrase(start) if self.is_noun(start) else range(0)
        if any(self.words[noun] in MEASURE_OF for noun in after):
            return self.printed(range(max(after.start, start), after.stop))
        nouns = [noun for noun in range(lead - 1, -1, -1) if self.is_noun(noun)]
        last = max((place for place in self.amounts if place < at), default=-1)
        is_second_verb = self.word(lead - 3) in ("and", "but") and self.word(lead - 2) in MODALS | {"to"}
        if previous and (not nouns or nouns[0] <= last + 1 or is_second_verb):
            return previous.quantity
        if (
            after
            and not self.amounts[at].unit
            and start == at + 1
            and self.word(lead - 1) not in ("be", "to", "of", "at")
        ):
            return self.printed(after)
        if self.word(at + 1) == "of" and self.is_noun(at + 2) and self.word(at + 2) not in MEASURE_OF:
            return self.printed(self.phrase(at + 2))
        for noun in nouns:
            is_whole = self.words[max(noun - 2, 0) : noun] == [AMOUNT, "of"]  # "4 pct of GDP"
            if self.words[noun] in MEASURE_OF and not is_whole and self.is_linked(self.phrase(noun).stop, lead):
                return self.printed(self.phrase(noun))
        nouns = [noun for noun in nouns if self.word(noun - 1) not in MODALS and self.word(noun - 1) != "to"]
        if after or not nouns:
            return self.printed(after)
        nearest = self.phrase(nouns[0])
        if self.word(nearest.start - 1) in ("for", "of", "in") and self.is_noun(nearest.start - 2):
            return self.printed(range(self.phrase(nearest.start - 2).start, nearest.stop))
        return self.printed(nearest)

    def is_linked(self, start: int, end: int) -> bool:
        """Whether at most one other thing is named between a measure and an amount, asides left out."""
        if self.words[start : start + 2] == [",", "which"] and "," not in self.words[start + 1 : end]:
            return True
        commas = [at for at in range(start, end) if self.words[at] in (",", "—", "--")]
        aside = range(commas[0], commas[-1]) if commas else ()
        between = [self.words[at] for at in range(start, end) if at not in aside and self.is_noun(at)]
        return sum(word not in NEUTRAL and pos_of(word) != "b" for word in between) <= 1

    def phrase(self, at: int) -> range:
        """The run of nouns around one, with its owner and what it is of: "Japan's output of steel"."""
        start, end = at, at + 1
        while at - start < 6 and self.word(start - 2) not in MODALS:
            if (self.word(start - 1) in ("'s", DATE) and (self.is_noun(start - 2) or self.word(start - 2) == "'s")) or (
                self.is_noun(start - 1) and not (self.word(start - 2) == "to" and pos_of(self.words[start - 1]) == "b")
            ):
                start -= 1
            elif self.word(start - 1) in ("of", "to") and self.word(start - 2) in _PARTS:
                start -= 2
            else:
                break
        while end - at < 6:
            if self.word(end) in ("of", "in", "for", "with", "among") and self.words[end - 1] in MEASURE_OF:
                if not self.is_noun(end + 1):
                    break
                end += 2
            elif self.is_noun(end):
                end += 1
            else:
                break
        return range(start, end)

    def printed(self, places: range) -> str:
        words = (self.text[slice(*self.matches[at].span())] for at in places if self.words[at] != DATE)
        joined = re.sub(r" (?=['’][sS]\b)", "", " ".join(words))
        return joined.lower() if self.text.isupper() else joined

    def time(self, at: int, *, must_own: bool = False) -> TimeExpression | None:
        """The date right after the amount; or the nearest before it that no other amount has; or one further on."""
        dates = {
            place: time
            for place, time in self.times.items()
            if time.role == "content" and time.type != "SET" and not self.dates_the_report(place)
            if not time.value.endswith("_REF")
            and self.text[time.start - self.offset : time.end - self.offset] not in _RATES
        }
        after = [place for place in dates if place > at and self.owner(place) in (at, None)]
        before = [place for place in reversed(dates) if place < at and self.owner(place) in (at, None)]
        own = [place for place in (*after, *before) if self.owner(place) == at]
        if must_own:  # what is compared with is for another period than the rest of the sentence
            return next((dates[place] for place in own or [p for p in before if p >= at - 4]), None)
        free = [place for place in after if not ({"from", "since", "than", *COMPARING} & {*self.words[at:place]})]
        if not (own or before or free):
            return self.shared_time(at)
        places = own or [place for place in before if self.word(place - 1) not in ("since", "from")] or free
        return dates[places[0]] if places else None

    def shared_time(self, at: int) -> TimeExpression | None:
        """That of the amount before, in "5 mln in May, or 2 cts a share" or "jobs rose in May and the rate fell"."""
        last = max((place for place in self.amounts if place < at), default=None)
        if (
            last is None
            or last < at - 20
            or not {"from", "than", *COMPARING}.isdisjoint(self.words[max(last - 4, 0) : at])
        ):
            return None
        return self.time(last) if {"or", "and", "while", "as", "on"} & {*self.words[last:at]} else None

    def dates_the_report(self, place: int) -> bool:
        """Whether a date says when something was announced, or only ends a period that has just been named."""
        period = self.times[place].period
        if period and period.first_day == period.last_day:
            ends_period = self.word(place - 1) in ("ended", "ending") and self.word(place - 2) != DATE
            return not ends_period and self.word(place - 1) != "by"
        if period and (period.last_day - period.first_day).days < 7 and self.times[place].direction == "past":
            return self.owner(place) is None
        return not SAYING.isdisjoint(self.words[max(place - 2, 0) : place]) and self.word(place - 1) in ("in", "on")

    def owner(self, place: int) -> int | None:
        """The amount that a date is tied to: "5 pct in 1988", "last year's 5 pct"."""
        if self.word(place + 1) == "'s":
            return next((at for at in range(place + 2, place + 6) if at in self.amounts), None)
        for at in range(place - 1, max(place - 9, -1), -1):
            if at in self.amounts:
                return at
            if self.words[at] not in _LINKS and not self.is_noun(at):
                break
        return None


_BOUND_PAIRS = [[word, "than"] for word in ("more", "less", "fewer", "higher", "lower")]
