"""How far a text has gone back in time, so that a history's bare months keep the year that it has reached."""

from datetime import date

from ...calendar.units import Reading

LONG_AGO = 400
"""Days. A bare month cannot reach this far back from publication, so a writer gives the year."""

# A date of long ago adds 1 to the depth, or 2 with its month, and a recent one takes 3 away. Set on WikiWars, and
# by reading news in which background alternates with the present.
HISTORY = 5
SETTLED = 12
DEEPEST = 24
SHALLOWEST = -6

_UNITS = frozenset(["day", "week", "month", "season", "quarter", "year"])


class Story:
    def __init__(self) -> None:
        self.depth = 0
        self.day: date | None = None
        """The first day of the latest date of long ago. None also where it lies before the calendar."""
        self.has_month = False
        self.end = 0
        """The offset at which that date was named."""

    @property
    def is_history(self) -> bool:
        return self.depth >= HISTORY

    @property
    def is_settled(self) -> bool:
        """Whether the text has stayed in the past so long that nothing in it is likely to be news."""
        return self.depth >= SETTLED

    def note(self, reading: Reading, today: date, end: int) -> None:
        period = reading.period
        if period is None or reading.unit not in _UNITS:
            return
        if period.last_day.year >= today.year or (today - period.last_day).days < LONG_AGO:
            if self.depth > SHALLOWEST:
                self.depth -= 3
            return
        has_month = reading.unit != "year"
        self.depth = min(self.depth + 1 + has_month, DEEPEST)
        # A year alone is often a glance back or far ahead, after which the story goes on where it was.
        is_aside = (
            self.day and self.has_month and end - self.end < 600 and not 0 < period.first_day.year - self.day.year < 3
        )
        if has_month or not is_aside:
            self.day, self.has_month, self.end = period.first_day, has_month, end

    def leave_calendar(self, end: int) -> None:
        """Note a year BC, which no period can hold."""
        self.depth, self.day, self.has_month, self.end = min(self.depth + 3, DEEPEST), None, True, end
