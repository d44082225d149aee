"""Where a writer stands: the day of writing, and the date last named."""

from datetime import date
from functools import lru_cache

from ...core.records import Direction, Period, Published
from .lengths import in_whole_units, length_value
from .units import CLOCK_UNITS, DAYS_IN, MONTHS_IN, Reading, lean_of, leaning, shift, unit_at, unknown

ANCHOR_REACH = 300
"""Characters, about two sentences, over which "that year" can refer to an earlier date."""


@lru_cache(maxsize=8192)
def _counted_from(today: date, unit: str, count: int) -> Reading:
    return leaning(unit_at(unit, today, count), lean_of(count))


class Viewpoint:
    """What relative dates are counted from, at one place in a text."""

    def __init__(self, published: Published, headline: bool) -> None:
        self.published = published
        self._last_published = published.last_day
        self.headline = headline
        self.sentence_start = self.sentence_end = 0
        self.today = published.first_day
        """The writer's day, which a dateline can set back."""
        self.start = self.end = 0
        """The candidate expression."""
        self.anchor: Reading | None = None
        """The latest date that had a period."""
        self.anchor_end = 0

    def knows(self, unit: str) -> bool:
        """Whether the publication date is exact enough to count these units from."""
        precision = self.published.precision
        if precision == "day":
            return True
        return unit not in DAYS_IN and MONTHS_IN.get(unit, 0) >= MONTHS_IN[precision]

    def from_today(self, unit: str, count: int) -> Reading:
        """The unit `count` steps from the writer's own."""
        return _counted_from(self.today, unit, count) if self.knows(unit) else unknown(unit, lean_of(count))

    def anchor_day(self, unit: str, reach: int = ANCHOR_REACH) -> date | None:
        """The first day of the date just mentioned, if that date lies within one such unit."""
        period = self.anchor.period if self.anchor else None
        if period is None or self.start - self.anchor_end > reach:
            return None
        first, last, _ = period
        return first if first == last or unit_at(unit, first).value == unit_at(unit, last).value else None

    def reaching(self, count: float | None, unit: str, sign: int) -> Reading:
        """A length that runs from the writer's day, forward or back."""
        value = length_value(count, unit)
        period = None
        if count is not None and unit not in CLOCK_UNITS:
            steps, unit = in_whole_units(count, unit)
            if steps <= 1000 and self.knows(unit):
                last_today = self.today if self.knows("day") else self.published.last_day
                if sign > 0:
                    period = Period(self.today, shift(last_today, unit, steps), "within")
                else:
                    period = Period(shift(self.today, unit, -steps), last_today)
        return Reading(value, period, lean="future" if sign > 0 else "past", type="DURATION")

    def settled_direction(self, reading: Reading) -> Direction | None:
        """The direction that a reading has of itself. None leaves it to the clause."""
        period = reading.period
        if period is None:
            return reading.lean or "present"
        if period.last_day < self.published.first_day:
            return "past"
        if period.first_day > self._last_published:
            return "future"
        return reading.lean
