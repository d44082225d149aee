"""From what was read to a verdict. Where it may be wrong, none is given, and the likeliest reports are leads."""

import re
from collections.abc import Iterator, Sequence
from math import expm1
from pathlib import Path

from ...core.records import Period, TimeExpression
from ...language.cores import Core, Dating
from ...language.en.detector.clutter import is_clutter
from ...retrieval.reprints.stories import is_copy
from . import close_reading, confidence, timing
from .cases import Case
from .confidence import Point, is_overtaken
from .verdicts import Assessment, Quote

CONFIDENT = {True: 0.78, False: 0.8}
"""The least confidence of a verdict for a claim, and against it. docs/method/outcomes.md gives the precision."""
CONFIDENT_AMONG_MANY = 0.86
"""The least for either in a large archive, where look-alikes are more common than the labelled claims showed."""
SAME_STORY = 0.3
"""There, if a core names nobody, the least share of the claim's words that the report's article must have."""
DOUBT = 0.5
"""A report for the other side with this confidence withholds a verdict."""
WORTH_A_LOOK = 0.1
SHOWN = 3
_COUNT = re.compile(r"(?<![\w,.-])(?!(?:1[89]|20)\d\d\b)(\d[\d,.]*\d)\s+[a-z]")
_BOUND = re.compile(r"\b(?:least|than|up to|about|around|over|nearly|some|roughly)\b")
CLEARLY_READ = 0.85
"""The least that the entailment model itself must give a quote, whatever else supports it."""


def _independent(ordered: Sequence[Point]) -> list[Point]:
    """One sentence from an article, and one printing of a sentence."""
    kept: list[Point] = []
    for point in ordered:
        later, earlier = point.candidate.later, (other.candidate.later for other in kept)
        if not any(later.key == other.key or is_copy(later.wording, other.wording) for other in earlier):
            kept.append(point)
    return kept


def _past_dates(point: Point) -> list[TimeExpression]:
    """Those of a report that is sure enough to be quoted."""
    times = point.candidate.later.sentence.times if _is_sure([point]) else ()
    return [time for time in times if time.period and time.role == "content" and not time.is_ahead]


def _dating(core: Core, point: Point) -> Dating:
    text, sentence = point.candidate.later.text, point.candidate.later.sentence
    dates = [text[time.start - sentence.start : time.end - sentence.start] for time in _past_dates(point)]
    return Dating(core.act, text, sentence.field == "title", dates)


def assess(root: Path, cases: Sequence[Case]) -> Iterator[Assessment]:
    weighed = [confidence.weighed(case) for case in cases]
    dated = [
        (own, at, _dating(case.core, point))
        for case, own in zip(cases, weighed, strict=True)
        for at, point in enumerate(own)
        if isinstance(case.core, Core) and _past_dates(point)
    ]
    for (own, at, _), date in zip(dated, close_reading.event_dates(root, [asked for *_, asked in dated]), strict=True):
        if date:
            own[at] = own[at]._replace(event=_past_dates(own[at])[date.at].period, is_event_named=date.is_named)
    return map(_assessment, cases, weighed)


def _assessment(case: Case, weighed: Sequence[Point]) -> Assessment:
    core = case.core
    if not isinstance(core, Core):
        return Assessment(not_checked=core.reason, leads=_leads(case, weighed))
    deadline = timing.due(case.claim, core)
    captions = is_clutter([point.candidate.later.text for point in weighed])
    reports = (point for point, is_caption in zip(weighed, captions, strict=True) if not is_caption)
    usable = [point for point in reports if _is_usable(case, core, deadline, point)]
    usable = [point for point in usable if _is_same_occasion(case, core, point, usable)]
    pro, contra = ([point for point in usable if point.is_for == side] for side in (True, False))
    # A delay that was followed by success only makes the success late.
    if (shown := _shown(pro)) and not any(p.confidence >= DOUBT and not is_overtaken(p, shown[0]) for p in contra):
        when = _timing(core, deadline, shown[0], contra)
        return Assessment(str(core), None, "happened", when, _quotes(shown), confidence=round(shown[0].confidence, 3))
    if _is_sure(contra) and not any(point.confidence >= DOUBT or _revives(point, contra) for point in pro):
        shown = _shown(contra)
        return Assessment(
            str(core), None, "contradicted", None, _quotes(shown), confidence=round(shown[0].confidence, 3)
        )
    return Assessment(str(core), leads=_leads(case, weighed))


def _revives(success: Point, contra: Sequence[Point]) -> bool:
    """What is called off can go ahead after all, so even a doubtful later report of it withholds the verdict."""
    last = max(point.candidate.later.first_day for point in contra if _is_sure([point]))
    return success.chance >= DOUBT and success.candidate.later.first_day > last


def _is_usable(case: Case, core: Core, deadline: Period | None, point: Point) -> bool:
    claim, later = case.claim, point.candidate.later
    if point.event and point.event.last_day < claim.published.first_day:
        return False
    if _is_among_many(point) and not core.names and point.candidate.signals["article likeness"] < SAME_STORY:
        return False
    if point.is_for:
        return timing.can_confirm(claim, core, later) and not _counts_otherwise(core.fact, later.text)
    if core.is_negative and not _names_the_act(point):
        return False  # what was ruled out has to be reported, and not just implied
    if _is_among_many(point) and not (point.candidate.signals["act undone"] or _names_the_act(point)):
        return False
    if point.is_delay and (core.is_negative or not deadline or not timing.misses(deadline, later)):
        return False
    return timing.can_refute(claim, core, later, point.event)


def _counts_otherwise(fact: str, report: str) -> bool:
    """450 workers are not 870 jobs. A bound is left to the arithmetic of figures."""
    foreseen, reported = (set(_COUNT.findall(text)) for text in (fact, report))
    return bool(foreseen and reported) and foreseen.isdisjoint(reported) and not _BOUND.search(fact)


def _is_same_occasion(case: Case, core: Core, point: Point, every: Sequence[Point]) -> bool:
    """Long afterwards, only the event's date or a report of its delay ties a report to this claim."""

    def is_timely(one: Point) -> bool:
        return timing.is_timely(case.claim, core, one.candidate.later, one.event)

    delays = (other for other in every if other.confidence >= DOUBT and is_overtaken(other, point))
    return is_timely(point) or any(map(is_timely, delays))


def _is_sure(side: Sequence[Point]) -> bool:
    return any(
        point.confidence >= (CONFIDENT_AMONG_MANY if _is_among_many(point) else CONFIDENT[point.is_for])
        for point in side
        if point.chance >= CLEARLY_READ
    )


def _is_among_many(point: Point) -> bool:
    return expm1(point.candidate.signals["articles in all"]) >= confidence.SMALL_ARCHIVE


def _shown(side: Sequence[Point]) -> list[Point]:
    """Surest first, after those that name and date the event. A further quote of a success has to name it too."""
    sure = [point for point in side if _is_sure([point])]
    ordered = _independent(sorted(sure, key=lambda point: not (point.event and point.is_event_named)))
    return [*ordered[:1], *(point for point in ordered[1:] if not point.is_for or _names_the_act(point))][:SHOWN]


def _names_the_act(point: Point) -> bool:
    return bool(point.candidate.signals["act"] or point.candidate.signals["act done"])


def _timing(core: Core, deadline: Period | None, shown: Point, contra: Sequence[Point]) -> timing.Timing | None:
    if not deadline or core.is_negative or core.is_lasting:
        return None
    told = timing.timing(deadline, shown.event) if shown.event else None
    if told == "on_time" or (told and shown.is_event_named):
        return told
    return "late" if _is_sure(contra) else None


def _quotes(shown: Sequence[Point]) -> tuple[Quote, ...]:
    return tuple(Quote.of(point.candidate.later, point.confidence) for point in shown)


def _leads(case: Case, weighed: Sequence[Point]) -> tuple[Quote, ...]:
    """What was read goes by its confidence, and what was not by its signals."""
    unread = [] if isinstance(case.core, Core) else [Point(one, True, 0, one.promise) for one in case.candidates]
    return _quotes(_independent([point for point in (*weighed, *unread) if point.confidence >= WORTH_A_LOOK])[:SHOWN])
