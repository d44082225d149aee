"""One event's deadlines in order. A later date is a step only if it is a real new deadline for the same event."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from ...core.records import Period
from .sameness import Saying

LAPSE = timedelta(days=365)
"""What is said longer than this after a deadline, or than the notice that was given of it, is of another occasion."""
SILENCE = timedelta(days=90)
"""An undated claim that is made again after longer than this is a new claim."""
SHORT = timedelta(days=14)
"""With less notice than this, two dates for a like event are two events, unless a postponement is reported."""
LEAST_SLIP = timedelta(days=6)
STALE = timedelta(days=2)
"""For so long after a postponement, papers may still print the old date."""


@dataclass
class Step:
    period: Period
    """The finest date that was given for it."""
    source: Saying
    """The one that is quoted for it."""
    sayings: list[Saying]

    @property
    def is_firm(self) -> bool:
        return self.source.told.is_firm

    @property
    def is_reported(self) -> bool:
        """Whether a postponement to it is reported in so many words."""
        return any(one.told.part == "new" and one.told.is_firm for one in self.sayings)

    def repeat(self, saying: Saying, period: Period) -> None:
        self.sayings.append(saying)
        is_finer = period.last_day - period.first_day < self.period.last_day - self.period.first_day
        if saying.told.is_firm and (not self.is_firm or (is_finer and saying.day <= self.period.last_day)):
            self.period, self.source = period, saying


@dataclass
class Course:
    """The predictions of one event."""

    steps: list[Step] = field(default_factory=list)
    undated: list[Saying] = field(default_factory=list)
    echoes: list[Saying] = field(default_factory=list)
    """Those that only their date ties to it. They are counted, but set no deadline and tie no others to it."""

    @property
    def sayings(self) -> list[Saying]:
        return [*(saying for step in self.steps for saying in step.sayings), *self.undated, *self.echoes]

    def by_date(self) -> list[list[Saying]]:
        """Its sayings for each deadline. Where it never moved, those without a date are of the same claim."""
        if len(self.steps) < 2:
            return [self.sayings]
        return [
            [*step.sayings, *(one for one in self.echoes if self.step_at(one.period) is step)] for step in self.steps
        ]

    def is_open(self, day: date) -> bool:
        if not self.steps:
            return day - self.undated[-1].day <= SILENCE
        last = self.steps[-1]
        notice = last.period.last_day - last.sayings[0].day
        return day - last.period.last_day <= min(max(notice, SHORT), LAPSE)

    def step_at(self, period: Period | None) -> Step | None:
        return next((step for step in reversed(self.steps) if period and step.period.overlaps(period)), None)

    def repeats(self, saying: Saying) -> bool:
        """Whether it gives no date that the course lacks."""
        if saying.period is None:
            return not self.steps or saying.day <= self.steps[-1].period.last_day
        return self.step_at(saying.period) is not None and not self._moves_within(saying, saying.period)

    def confirms(self, saying: Saying) -> bool:
        """Whether it repeats a deadline that was firmly set."""
        return self.repeats(saying) and (step := self.step_at(saying.period)) is not None and step.is_firm

    def moves(self, saying: Saying) -> bool:
        """Whether it sets a later deadline."""
        period, last = saying.period, self.steps[-1] if self.steps else None
        if not (period and last and last.is_firm and saying.told.is_firm and period.last_day > last.period.last_day):
            return False
        if any(one.date_words == saying.date_words for one in last.sayings):
            return False  # "until Friday", quoted again a week later
        if saying.told.part == "new":
            return not period.overlaps(last.period) or self._moves_within(saying, period)
        return saying.told.part == "due" and _slips_unannounced(last, saying, period)

    def precedes(self, saying: Saying) -> bool:
        """Whether it recalls a deadline before the first that the course has."""
        is_former = saying.told.part == "former" and saying.told.is_firm and bool(self.steps) and self.steps[0].is_firm
        return bool(is_former and saying.period and saying.period.last_day < self.steps[0].period.first_day)

    def _moves_within(self, saying: Saying, period: Period) -> bool:
        """As "from July until the end of this year" does, whose new date holds the old one."""
        last = self.steps[-1]
        has_former = any(one.claim is saying.claim and one.told.part == "former" for one in last.sayings)
        return saying.told.part == "new" and has_former and period.last_day > last.period.last_day

    def add(self, saying: Saying) -> None:
        if (period := saying.period) is None:
            self.undated.append(saying)
        elif self.precedes(saying):
            self.steps.insert(0, Step(period, saying, [saying]))
        elif self.repeats(saying) and (step := self.step_at(period)):
            step.repeat(saying, period)
        else:
            self.steps.append(Step(period, saying, [saying]))
        first = self.steps[0] if self.steps else None
        if first and saying in first.sayings and saying.told.is_firm and (former := _date_before(saying)):
            self.steps.insert(0, Step(former, saying, [saying]))

    def parts(self) -> list["Course"]:
        """Split where an old date is still given after the new one, unannounced: those were two events, or views."""
        parts = [Course(self.steps[:1], self.undated, self.echoes)]
        for old, new in zip(self.steps, self.steps[1:], strict=False):
            given = (one.day for one in old.sayings if one.told.part == "due" and one.told.is_firm)
            is_recalled = any(one.told.part == "former" for one in old.sayings)
            if not (new.is_reported or is_recalled) and max(given, default=date.min) >= new.sayings[0].day:
                parts.append(Course())
            parts[-1].steps.append(new)
        return parts


def _slips_unannounced(last: Step, saying: Saying, period: Period) -> bool:
    old, first_said = last.period, last.sayings[0].day
    gap = period.first_day - old.last_day
    if gap <= timedelta() or period.last_day - old.last_day < LEAST_SLIP:
        return False
    if "around" in (old.modifier, period.modifier) and gap < (old.last_day - first_said) / 2:
        return False
    if any(one.claim is saying.claim and one.told.part == "former" for one in last.sayings):
        return True
    is_anniversary = (old.first_day.month, old.last_day.month) == (period.first_day.month, period.last_day.month)
    is_next_edition = is_anniversary and old.last_day - old.first_day < LAPSE / 2 and gap > LAPSE / 2
    is_once = saying.event.is_once and last.source.event.is_once
    return is_once and not is_next_edition and old.last_day - first_said >= SHORT and saying.day > first_said


def _date_before(saying: Saying) -> Period | None:
    """The 2014 of "delayed by a year, to 2015". Only whole years and months can be counted back so."""
    months, period = saying.told.by_months, saying.period
    if not (months and period):
        return None
    start = period.first_day
    if period[:2] == Period.of_year(start.year)[:2] and months % 12 == 0:
        return Period.of_year(start.year - months // 12)
    year, month = divmod(start.year * 12 + start.month - 1 - months, 12)
    return Period.of_month(year, month + 1) if period[:2] == Period.of_month(start.year, start.month)[:2] else None
