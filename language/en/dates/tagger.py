"""Reading a text from left to right: try the rules at each trigger, and keep what they make of it."""

from collections.abc import Sequence
from functools import cache

from ....core.records import Direction, Period, Published, Role, Span, TimeExpression, builder
from ...calendar.deadlines import part_due, still_ahead
from ...calendar.units import Reading, doubtful
from ...interface import SplitText
from . import (
    clock,
    days,
    durations,
    eras,
    fiscal,
    holidays,
    months,
    numeric,
    offsets,
    positions,
    quarters,
    recurrences,
    references,
    relative,
    seasons,
    weekdays,
    years,
)
from .modifiers import LEANS, LIMITS, PARTS
from .roles import is_caption, is_dateline, is_signature, role_of
from .rules import AFTER_DAY, AFTER_YEAR, EnRule
from .scanning import Patterns, RuleGroup, Scanner
from .scene import EnScene

RULES: tuple[EnRule, ...] = (
    *recurrences.RULES,
    *holidays.RULES,
    *positions.RULES,
    *numeric.RULES,
    *clock.RULES,
    *days.RULES,
    *months.RULES,
    *weekdays.RULES,
    *fiscal.RULES,
    *quarters.RULES,
    *seasons.RULES,
    *eras.RULES,
    *years.RULES,
    *relative.RULES,
    *durations.RULES,
    *references.RULES,
)
"""In order of preference among matches that start at the same word. An earlier start always wins."""

LONGEST_TAIL = 120
"""Characters of an expression that can follow its trigger. With the other bounds it keeps time linear."""
OLDEST_DATELINE = 60
"""Days. Despatches took weeks to reach the printer before the telegraph."""

FARTHEST_NOTICE = 366
"""Days. A place and a day within this may announce an event; beyond it, they are a dateline that was misread."""

FARTHEST_VERB = 16
"""Words. A future verb farther off than this seldom makes "today" or "this year" a target."""

_CONTINUATIONS = {"day": AFTER_DAY, "year": AFTER_YEAR}
_LINKS = {"day": months.LINK_STARTS, "year": ("-", "/")}

_expression = builder(TimeExpression)


@cache
def _scanner() -> Scanner:
    return Scanner(RULES)


def find_times(
    text: str, sentences: Sequence[Span], published: Published, *, headline: bool = False
) -> list[TimeExpression]:
    """The temporal expressions of `text`, in order, without overlaps, each inside one of `sentences`.

    `headline` says that the text is a title, in which capitals mean nothing and "to" points ahead.
    """
    return find_all_times([SplitText(text, sentences, published, headline)])[0]


def find_all_times(texts: Sequence[SplitText]) -> list[list[TimeExpression]]:
    """`find_times` of each. All are scanned before any is read, so that each step stays in the processor's cache."""
    scenes = [EnScene(text, published, is_headline) for text, _, published, is_headline in texts]
    triggers = [_scanner().triggers(scene.bare) for scene in scenes]
    return list(map(_read, scenes, (text.sentences for text in texts), triggers))


def _read(scene: EnScene, sentences: Sequence[Span], triggers: list[tuple[int, RuleGroup]]) -> list[TimeExpression]:
    text, tagging, remaining = scene.text, _Tagging(scene), iter(sentences)
    for trigger, group in triggers:
        if text[trigger] == "m" and text.startswith("may ", trigger) and not text[trigger + 4 : trigger + 5].isdigit():
            continue  # the verb, which is commoner than any month
        while trigger >= scene.sentence_end:
            sentence = next(remaining, None)
            if sentence is None:
                return tagging.found
            scene.sentence_start, scene.sentence_end = sentence
        while trigger >= scene.read_to and trigger >= scene.sentence_start:
            if not tagging.read_around(trigger, group):
                break
    return tagging.found


class _Tagging:
    """The expressions found so far in one text."""

    def __init__(self, scene: EnScene) -> None:
        self.scene = scene
        self.found: list[TimeExpression] = []
        self._latest: Reading | None = None
        self._tried: dict[RuleGroup, int] = {}
        """How far each group has failed, so that a run of its triggers is not read again for each."""

    def read_around(self, trigger: int, group: RuleGroup) -> bool:
        """Keep the first expression that the trigger's rules can read, if any."""
        scene = self.scene
        # This runs for every trigger, where calls to `min` and `max` would be a cost to notice.
        end = trigger + LONGEST_TAIL if trigger + LONGEST_TAIL < scene.sentence_end else scene.sentence_end
        earliest = scene.read_to if scene.read_to > scene.sentence_start else scene.sentence_start
        tried = self._tried.get(group, -1)
        starts, supplied = group.starts(scene.bare, tried if tried > earliest else earliest, trigger)
        while starts:
            start, spelled = starts.pop()
            chosen = spelled & supplied
            if chosen and start != tried and (reading := self._read_at(start, end, group.patterns(chosen))):
                while reading and reading.unit in _CONTINUATIONS:
                    reading = self._read_continuation(reading.unit)
                return True
        self._tried[group] = trigger
        return False

    def _read_continuation(self, unit: str) -> Reading | None:
        start = self.scene.read_to
        lower = self.scene.lower
        if not lower.startswith(_LINKS[unit], start) or lower[start - 3 : start] == "day":
            return None
        end = min(start + LONGEST_TAIL, self.scene.sentence_end)
        group = _scanner().groups[_CONTINUATIONS[unit]]
        return self._read_at(start, end, group.patterns(group.all))

    def _read_at(self, start: int, end: int, patterns: Patterns) -> Reading | None:
        scene, lower = self.scene, self.scene.lower
        for rule, pattern in patterns:
            if not (match := pattern.match(lower, start, end)):
                continue
            first, last = match.span(rule.span)
            scene.focus(first, last)
            try:
                reading = rule.read(match, scene)
                if reading and reading.unit == "day":
                    reading = offsets.counted_from(reading, scene) or reading
            except (ValueError, OverflowError):  # no such day, or a year beyond the calendar
                continue
            if reading:
                self._keep(rule, reading)
                return reading
        return None

    def _keep(self, rule: EnRule, reading: Reading) -> None:
        scene = self.scene
        if scene.start < scene.read_to:  # the candidate has taken in a length before it
            while self.found and self.found[-1].end > scene.start:
                self.found.pop()
            self._latest = None
        start, name = scene.start, rule.name
        role = self._role(reading) if reading.unit else "content"
        if reading.unit == "day" and _is_misread(reading, role, scene):
            reading, role = doubtful(reading), "dateline"
        period = reading.period
        if period and (scene.part or scene.previous in LIMITS):
            period = _modified(period, scene)
        if self._latest and (reading.type == "TIME" or self._latest.type == "TIME"):
            last = self.found[-1]
            near = last.start >= scene.sentence_start and start - last.end < 16
            if near and (both := clock.joined(self._latest, scene.lower[last.end : start], reading)):
                self.found.pop()
                start, reading, period = last.start, both, period or last.period
                name, role = (name if self._latest.unit == "day" else last.rule), last.role
        direction = scene.settled_direction(reading) or _direction_from_within(reading.unit, scene)
        if direction == "future" and role == "content" and reading.unit == "day" and is_caption(scene):
            role = "dateline"  # no photograph shows the future
        elif direction == "future" and period and reading.unit in ("decade", "century"):
            period = still_ahead(period, scene.today)
        self.found.append(_expression((start, scene.end, reading.type, reading.value, period, direction, role, name)))
        self._latest, scene.read_to = reading, scene.end
        if reading.unit and reading.unit != clock.CLOCK and role != "copyright":
            scene.remember(reading)

    def _role(self, reading: Reading) -> Role:
        scene = self.scene
        role = role_of(scene, reading.unit)
        if role == "dateline" and reading.period and is_dateline(scene):
            age = (scene.published.first_day - reading.period.first_day).days
            if 0 <= age <= OLDEST_DATELINE and scene.knows("day"):
                scene.today = reading.period.first_day
        elif self.found and self.found[-1].role == "copyright" and scene.start - scene.read_to <= 3:
            return "copyright"
        return role


def _is_misread(day: Reading, role: Role, scene: EnScene) -> bool:
    """Whether a dateline or signature lies years after publication, as when a scanner reads 1830 as 1880."""
    if day.period is None or day.period.first_day.year <= scene.today.year:
        return False
    return (day.period.first_day - scene.published.last_day).days > FARTHEST_NOTICE and (
        role == "dateline" or is_signature(scene)
    )


def _modified(period: Period, scene: EnScene) -> Period:
    limit = scene.before[-2:][0] if scene.part and scene.previous == "the" else scene.previous
    modifier = LIMITS.get(limit) or PARTS.get(scene.part)
    if scene.part and modifier in ("by", "before"):
        modifier = "by" if scene.part in ("end", "close") else modifier
        period = part_due(period, PARTS[scene.part])
    if modifier is None or (period.modifier == "around" and modifier != "by"):
        return period
    return Period(period.first_day, period.last_day, modifier)


def _direction_from_within(unit: str, scene: EnScene) -> Direction:
    """Which side of publication is meant, of a period that holds both."""
    if lean := LEANS.get(scene.previous):
        return lean
    if unit == "day" and scene.previous == "effective":  # "raised its prices, effective today"
        return "present"
    tense, lean = scene.tense(), LEANS.get(scene.part)
    told = tense.direction == "past" and (tense.firm or unit == "day")  # "he said later today"
    if lean == "past" or (lean and not told):
        return lean
    if scene.previous in ("by", "before", "until", "through") and tense.direction != "past":
        return "future"
    nowadays = unit == "day" and (tense.tentative or scene.lower.startswith("today's", scene.start))
    loose = nowadays or (unit == "century" and not scene.part)
    if tense.direction == "future" and (loose or tense.distance > FARTHEST_VERB):
        return "present"
    return tense.direction
