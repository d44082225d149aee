"""Which of a sentence's dates an amount is for."""

from ....core.records import TimeExpression
from .roles import COMPARING, DATE, SAYING
from .words import MarkedSentence

_LINKS = frozenset(
    "in for by during of the at on end early late until through over a an recorded posted registered".split()
)
_RATES = ("a day", "a week", "a month", "a year")


def time_of(line: MarkedSentence, at: int, *, must_own: bool = False) -> TimeExpression | None:
    """The date right after the amount; or the nearest before it that no other amount has; or one further on."""
    if not line.times:
        return None
    dates = {
        place: time
        for place, time in line.times.items()
        if time.role == "content" and time.type != "SET" and not _dates_the_report(line, place)
        if not time.value.endswith("_REF")
        and line.text[time.start - line.offset : time.end - line.offset] not in _RATES
    }
    after = [place for place in dates if place > at and _owner(line, place) in (at, None)]
    before = [place for place in reversed(dates) if place < at and _owner(line, place) in (at, None)]
    own = [place for place in (*after, *before) if _owner(line, place) == at]
    if must_own:  # what is compared with is for another period than the rest of the sentence
        return next((dates[place] for place in own or [p for p in before if p >= at - 4]), None)
    free = [place for place in after if not ({"from", "since", "than", *COMPARING} & {*line.words[at:place]})]
    if not (own or before or free):
        return _shared_time(line, at)
    places = own or [place for place in before if line.word(place - 1) not in ("since", "from")] or free
    return dates[places[0]] if places else None


def _shared_time(line: MarkedSentence, at: int) -> TimeExpression | None:
    """That of the amount before, in "5 mln in May, or 2 cts a share" or "jobs rose in May and the rate fell"."""
    last = max((place for place in line.amounts if place < at), default=None)
    if last is None or last < at - 20 or not {"from", "than", *COMPARING}.isdisjoint(line.words[max(last - 4, 0) : at]):
        return None
    return time_of(line, last) if {"or", "and", "while", "as", "on"} & {*line.words[last:at]} else None


def _dates_the_report(line: MarkedSentence, place: int) -> bool:
    """Whether a date says when something was announced, or only ends a period that has just been named."""
    period = line.times[place].period
    if period and period.first_day == period.last_day:
        ends_period = line.word(place - 1) in ("ended", "ending") and line.word(place - 2) != DATE
        return not ends_period and line.word(place - 1) != "by"
    if period and (period.last_day - period.first_day).days < 7 and line.times[place].direction == "past":
        return _owner(line, place) is None
    return not SAYING.isdisjoint(line.words[max(place - 2, 0) : place]) and line.word(place - 1) in ("in", "on")


def _owner(line: MarkedSentence, place: int) -> int | None:
    """The amount that a date is tied to: "5 pct in 1988", "last year's 5 pct"."""
    if line.word(place + 1) == "'s":
        return next((at for at in range(place + 2, place + 6) if at in line.amounts), None)
    for at in range(place - 1, max(place - 9, -1), -1):
        if at in line.amounts:
            return at
        if line.words[at] not in _LINKS and not line.is_noun(at):
            break
    return None
