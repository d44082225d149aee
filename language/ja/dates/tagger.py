"""Reading a text from left to right: open an expression, narrow it piece by piece, and keep it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ....core.records import Direction, Modifier, Period, Published, Span, TimeExpression
from ...calendar.deadlines import part_due, still_ahead
from ...calendar.units import Reading, doubtful
from . import (
    ages,
    clock,
    days,
    durations,
    months,
    offsets,
    recurrences,
    relative,
    roles,
    seasons,
    subperiods,
    weekdays,
    years,
)
from .rules import JaRule
from .scene import JaScene

RULES: tuple[JaRule, ...] = (
    *recurrences.RULES,
    *seasons.RULES,
    *relative.RULES,
    *offsets.RULES,
    durations.MARKED,
    *ages.RULES,
    *years.RULES,
    *months.RULES,
    *days.RULES,
    *weekdays.RULES,
    *clock.RULES,
    *subperiods.RULES,
    *durations.RULES,
    *roles.RULES,
)
"""In order of preference among matches that start at the same character. An earlier start always wins."""

OLDEST_DATELINE = 60
"""Days before publication."""

_SHARES: dict[Modifier | None, tuple[float, float]] = {"early": (0, 0.5), "mid": (0.3, 0.7), "late": (0.75, 1)}
"""The stretch of a period, from 0 to 1, in which its beginning, middle or end may be going on."""
_LIMITS: dict[str, Modifier] = {"まで": "by", "迄": "by", "以前": "before", "より前": "before", "以降": "after"}
_LIMITS |= {"以後": "after", "頃": "around", "ごろ": "around", "ころ": "around", "前後": "around", "中に": "within"}
_RANGE_BC = re.compile(r"紀元前[0-9]+(?:年|世紀)?(?:[~\-]|から)$")
_LIMIT = re.compile(f"(?:頃|ごろ)?(まで|迄)|({'|'.join(_LIMITS)})")


@cache
def _openers() -> dict[str, list[JaRule]]:
    initials = {initial for rule in RULES for initial in rule.initials}
    return {initial: [rule for rule in RULES if initial in rule.initials] for initial in sorted(initials)}


@cache
def _narrowers(unit: str) -> list[JaRule]:
    return [rule for rule in RULES if unit in rule.narrows]


@cache
def _scanner() -> re.Pattern[str]:
    """Matches the first character of whatever some rule may open.

    The leading set lets the engine pass over other characters at a glance, and each set of initials
    is tried against its own rules only.
    """
    groups: dict[tuple[JaRule, ...], str] = {}
    for initial, rules in _openers().items():
        groups[tuple(rules)] = groups.get(tuple(rules), "") + initial
    gates = (f"[{initials}](?<=(?={'|'.join(rule.pattern for rule in rules)}).)" for rules, initials in groups.items())
    unnamed = re.sub(r"\(\?P<\w+>", "(?:", "|".join(gates))
    return re.compile(f"[{''.join(_openers())}](?<=(?={unnamed}).)")


def find_times(
    text: str, sentences: Sequence[Span], published: Published, *, headline: bool = False
) -> list[TimeExpression]:
    """The temporal expressions of `text`, in order, without overlaps, each inside one of `sentences`.

    `headline` says that the text is a title, in which a closing へ points ahead and plain verbs have no tense.
    """
    scene, search = JaScene(text, published, headline), _scanner().search
    found: list[TimeExpression] = []
    for at, end in sentences:
        scene.sentence_start, scene.sentence_end = at, end
        while opening := search(scene.text, at, end):
            scene.start = opening.start()
            if expression := _read_expression(scene, _openers()[opening[0]]):
                found.append(expression)
            at = expression.end if expression else opening.end()
    return found


def _read_expression(scene: JaScene, rules: Iterable[JaRule]) -> TimeExpression | None:
    piece = _read_piece(scene, rules, scene.start, None)
    if piece is None:
        return None
    while True:
        (rule, reading), end = piece, scene.end
        at = end + scene.text.startswith(("の", " "), end, scene.sentence_end)
        piece = _read_piece(scene, _narrowers(reading.unit), at, reading)
        if piece is None:
            scene.end = end
            return _expression(scene, rule, reading)


def _read_piece(
    scene: JaScene, rules: Iterable[JaRule], at: int, outer: Reading | None
) -> tuple[JaRule, Reading] | None:
    for rule in rules:
        if match := rule.compiled.match(scene.text, at, scene.sentence_end):
            scene.end, scene.outer = match.end(), outer
            try:
                reading = rule.read(match, scene)
            except (ValueError, OverflowError):  # no such day, or a year beyond the calendar
                continue
            if reading:
                return rule, reading
    return None


def _expression(scene: JaScene, rule: JaRule, reading: Reading) -> TimeExpression:
    if (reading.unit == years.FISCAL and years.is_other_fiscal_year(scene)) or _ends_range_bc(reading, scene):
        reading = doubtful(reading)
    role = roles.role_of(scene, reading.unit)
    period = reading.period and _modified(reading.period, scene)
    if period and role == "dateline" and roles.is_dateline(scene):
        age = (scene.published.first_day - period.first_day).days
        if 0 <= age <= OLDEST_DATELINE and scene.knows("day"):
            scene.today = period.first_day
    direction = scene.settled_direction(reading) or _direction_from_within(reading, scene)
    if period and direction == "future" and reading.unit in ("decade", "century"):
        period = still_ahead(period, scene.today)
    if reading.unit and role != "copyright":
        scene.remember(reading)
    return TimeExpression(scene.start, scene.end, reading.type, reading.value, period, direction, role, rule.name)


def _ends_range_bc(reading: Reading, scene: JaScene) -> bool:
    return reading.unit in ("year", "decade", "century") and scene.follows(_RANGE_BC)


def _modified(period: Period, scene: JaScene) -> Period:
    limit = _LIMIT.match(scene.text, scene.end, scene.sentence_end)
    if limit is None or (period.modifier and not limit[1]):
        return period
    if limit[1]:
        period = part_due(period, period.modifier)
    return period._replace(modifier=_LIMITS[limit[1] or limit[2]])


def _direction_from_within(reading: Reading, scene: JaScene) -> Direction:
    """Which side of publication is meant, of a period that holds both."""
    assert reading.period is not None
    first_day, last_day, part = reading.period
    elapsed = (scene.today - first_day).days / ((last_day - first_day).days + 1)
    begins, ends = _SHARES.get(part, (0, 1))
    if part and not begins <= elapsed <= ends:
        return "future" if elapsed < begins else "past"
    tense = scene.tense()
    if tense.direction != "past" and scene.text.startswith("までに", scene.end) and reading.unit != "day":
        return "future"
    if reading.unit in ("century", "decade") and not part:
        return "present"
    if tense.direction != "future":
        return tense.direction
    is_set_off = reading.unit == "day" and scene.text.startswith("、", scene.end)  # 警察は9日、本部を置き、調べる方針だ
    return "future" if (tense.planned or tense.firm) and not is_set_off else "present"
