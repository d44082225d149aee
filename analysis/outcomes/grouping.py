"""Grouping predictions by the event that they foresee."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import groupby
from pathlib import Path

from .sameness import Saying, are_anchored, are_rivals, are_worded_alike, likeness, read_alike, share_a_setting
from .steps import LAPSE, Course

READ = 2
"""For each saying, the most earlier ones that are read against it."""
WORTH_READING = 0.25
"""The least share of their words that two facts must have in common to be read."""
NEAREST = 200
"""Of the earlier sayings that have one of its words, the latest so many are compared with a saying."""
_ORDER = {"former": 0, "due": 1, "new": 2}


def courses(root: Path, sayings: Sequence[Saying]) -> list[Course]:
    """Each saying joins the course of an earlier one about the same event, if its date fits there."""
    ordered = sorted(sayings, key=lambda one: (one.day, one.claim.id, _ORDER[one.told.part]))
    same = _same_events(root, ordered)
    found: list[Course] = []
    course_of: dict[Saying, Course] = {}

    def near(saying: Saying, others: Iterable[Saying]) -> list[Course]:
        """A course that has moved comes first."""
        distinct = {id(course := course_of[other]): course for other in others if other in course_of}.values()
        own = (c for c in distinct if c.is_open(saying.day) and not any(are_rivals(saying, one) for one in c.sayings))
        return sorted(own, key=lambda course: (-len(course.steps), -len(course.sayings)))

    for told in _tellings(ordered):
        saying = told[0]
        anchored = near(saying, (other for other in same[saying] if are_anchored(saying, other)))
        course = _fitting(told, anchored)
        if course is None and saying.told.part == "due" and len(told) == 1 and not saying.event.names:
            alike = (
                other for other in same[saying] if share_a_setting(saying, other) and _have_one_date(saying, other)
            )
            if echoed := next((course for course in near(saying, alike) if course.repeats(saying)), None):
                echoed.echoes.append(saying)
                continue
        if course is None:
            found.append(course := Course())
        for one in told:
            course.add(one)
            course_of[one] = course
    return _merged([part for course in found for part in course.parts()])


def _tellings(ordered: Sequence[Saying]) -> Iterator[list[Saying]]:
    """Each saying alone, except that the old and new dates of one sentence go together."""
    for _, own in groupby(ordered, key=lambda one: one.claim.id):
        left = list(own)
        while left:
            told = [first := left.pop(0)]
            if first.told.part == "former" and first.period:
                later = (one for one in left if one.period and one.period.last_day > first.period.last_day)
                told += [one for one in later if are_worded_alike(first, one)][:1]
            left = [one for one in left if one not in told]
            yield told if all(one.told.is_firm for one in told) else told[-1:]


def _fitting(told: Sequence[Saying], near: Sequence[Course]) -> Course | None:
    first, last = told[0], told[-1]
    if first is not last:
        fitting = (
            course
            for course in near
            if (course.precedes(first) and course.step_at(last.period) is course.steps[0])
            or (course.repeats(first) and (course.repeats(last) or course.step_at(first.period) is course.steps[-1]))
        )
        return next(fitting, None)
    tests = (Course.confirms, Course.moves, Course.precedes, Course.repeats, lambda course, _: not course.steps)
    return next((course for fits in tests for course in near if fits(course, first)), None)


def _merged(found: Sequence[Course]) -> list[Course]:
    """Two courses that share a word and have the same moves tell of one postponement in other words."""
    kept: list[Course] = []
    moved: list[Course] = []
    for course in sorted(found, key=lambda course: (-len(course.steps), -len(course.sayings))):
        if len(course.steps) > 1 and (twin := next((other for other in moved if _is_part(course, other)), None)):
            twin.echoes += course.sayings
        else:
            kept.append(course)
            moved += [course] * (len(course.steps) > 1)
    return kept


def _is_part(course: Course, whole: Course) -> bool:
    steps = {id(step) for own in course.steps if (step := whole.step_at(own.period))}
    pairs = [(one, other) for one in course.sayings for other in whole.sayings]
    shares_a_word = any(one.words & other.words for one, other in pairs)
    has_rival = any(are_rivals(one, whole.steps[-1].source) for one in course.sayings)
    return len(steps) == len(course.steps) and shares_a_word and not has_rival


def _same_events(root: Path, ordered: Sequence[Saying]) -> dict[Saying, list[Saying]]:
    """For each saying, earlier ones about the same event."""
    same: dict[Saying, list[Saying]] = defaultdict(list)
    unsure = []
    for saying, earlier in _with_earlier(ordered):
        same[saying] = [other for other in earlier if are_worded_alike(saying, other)]
        if not any(_have_one_date(saying, other) and are_anchored(saying, other) for other in same[saying]):
            facts = {
                other.event.fact: (share, other)
                for other in reversed(earlier)
                if _could_join(saying, other) and (share := likeness(saying, other)) >= WORTH_READING
            }
            unsure += [(saying, other) for _, other in nlargest(READ, facts.values(), key=lambda pair: pair[0])]
    for saying, other in read_alike(root, unsure):
        same[saying].append(other)
    return same


def _with_earlier(ordered: Sequence[Saying]) -> Iterator[tuple[Saying, list[Saying]]]:
    """Each with the earlier sayings that share a word with it and are not long past, latest first."""
    places: dict[str, list[int]] = defaultdict(list)
    for at, saying in enumerate(ordered):
        near = sorted({place for word in saying.words for place in places[word][-NEAREST:]}, reverse=True)
        earlier = (ordered[place] for place in near)
        yield saying, [one for one in earlier if saying.day - (one.period.last_day if one.period else one.day) <= LAPSE]
        for word in saying.words:
            places[word].append(at)


def _have_one_date(one: Saying, other: Saying) -> bool:
    return one.period.overlaps(other.period) if one.period and other.period else one.period == other.period


def _could_join(saying: Saying, other: Saying) -> bool:
    if not (saying.period and other.period) or _have_one_date(saying, other):
        return True
    could_slip = saying.told.part != "due" or (saying.event.is_once and other.event.is_once)
    return could_slip and saying.told.is_firm and other.told.is_firm and are_anchored(saying, other)
