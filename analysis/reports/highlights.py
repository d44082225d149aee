"""The few rows of a topic that its page quotes. A sentence is repeated only to keep a part from being empty."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...index.analyzer import index_terms
from ...retrieval.events.timeline import Event, by_priority, year_totals
from ...retrieval.predictions.listing import Prediction
from ...retrieval.predictions.repetitions import likeness
from ..forecasters.records import Forecaster
from ..outcomes.verdicts import DECIDED, Outcome
from .building import TopicReport
from .quoted_figures import ActualFigure, actual_figures, on_topic

MOST_LEADING, MOST_SETTLED, MOST_ACTUALS, MOST_EVENTS = 6, 5, 3, 6
SHORT_TIMELINE = 20
"""Events. With no more, there is too little choice to ask for a second report."""
CONSIDERED = 60
"""The best predictions or events, among which those to quote are chosen."""
REPEATS = 0.3
"""The likeness at which a forecast says again what one above it says."""
FEW = 3
"""With fewer good rows than this, a list is filled up with lesser ones."""
LONGEST_QUOTE = 400
"""Characters. More is usually a list, or several sentences run together."""

_LEANS_ON_CONTEXT = re.compile(
    r"\W*(?:(?:And|But|So|Yet),? )?(?i:it|that|th[eo]se|they|their|such|correction|this (?:is|w\w+|could))\b"
)
_BULLETS = tuple("・•■◆")
_UNNAMED_PERSON = re.compile(r"\W*(?:(?:And|But|So|Yet),? )?(?i:he|she|his|her|i|we)\b")


class SettledPrediction(NamedTuple):
    prediction: Prediction
    outcome: Outcome
    others: int = 0
    """The further predictions that the same later sentence settles."""

    @property
    def sentences(self) -> list[str]:
        return [self.prediction.sentence, *(quote.sentence for quote in self.outcome.evidence[:1])]


@dataclass(frozen=True)
class Highlights:
    leading: Sequence[Prediction]
    happened: Sequence[SettledPrediction]
    contradicted: Sequence[SettledPrediction]
    actuals: Sequence[ActualFigure]
    forecasters: Sequence[Forecaster]
    events: Sequence[Event]

    @classmethod
    def of(cls, topic: TopicReport) -> Self:
        """Where the topic names its predictions by id, all are quoted."""
        actuals = actual_figures(topic)[:MOST_ACTUALS]
        figures = [figure for actual in actuals for figure in actual.quoted]
        told = {sentence for figure in figures for sentence in (figure.sentence, figure.actual_sentence or "")}
        told |= {step.sentence for thread in topic.slips for step in thread.deadlines}
        told |= {quote.sentence for thread in topic.slips for quote in thread.evidence[:1]}
        settled = []
        for verdict in DECIDED:
            settled.append(shown := _settled(topic, verdict, told))
            told |= {sentence for own in shown for sentence in own.sentences}
        leading = [row for row in topic.predictions if row.sentence not in told]
        if not topic.where.id:
            leading = _leading(topic, leading, sorted(told), {own.prediction.key for some in settled for own in some})
        events = [] if topic.where.id else _events(topic, told | {row.sentence for row in leading})
        return cls(leading, settled[0], settled[1], actuals, _most_heard(topic), events)


def _most_heard(topic: TopicReport) -> list[Forecaster]:
    most = max((own.predictions for own in topic.forecasters), default=0)
    if most < 2 or len(topic.where.speaker) == 1:
        return []
    return [own for own in topic.forecasters if own.predictions >= min(most, FEW)]


def _leans_on_context(row: Prediction) -> bool:
    return bool(_LEANS_ON_CONTEXT.match(row.sentence) or (_UNNAMED_PERSON.match(row.sentence) and not row.speaker))


def _reads_alone(row: Prediction) -> bool:
    """Whether someone who has not read its article can tell what it is about."""
    is_odd = len(row.sentence) > LONGEST_QUOTE or "?" in row.sentence[-2:] or row.sentence in row.title
    return not (row.in_context or is_odd or row.sentence.startswith(_BULLETS) or _leans_on_context(row))


def _settled(topic: TopicReport, verdict: str, told: set[str]) -> list[SettledPrediction]:
    """Not the machine's verdicts on another quantity, or on words such as "He may leave" that name no topic."""
    rows, measured = {row.id: row for row in topic.predictions}, {(own.id, own.actual) for own in on_topic(topic)}

    def is_quotable(row: Prediction, outcome: Outcome) -> bool:
        is_bare = row.in_context and (_leans_on_context(row) or _UNNAMED_PERSON.match(row.sentence))
        is_aside = outcome.actual is not None and (row.id, outcome.actual) not in measured
        return outcome.decided_by == "person" or not (is_bare or is_aside)

    every = [SettledPrediction(rows[own.id], own) for own in topic.outcomes if own.verdict == verdict]
    return every if topic.where.id else _surest((own for own in every if is_quotable(*own[:2])), told)


def _leading(topic: TopicReport, rows: Sequence[Prediction], told: Sequence[str], keys: set[str]) -> list[Prediction]:
    """The best that say different things, from different articles and speakers, in the order of the list."""
    scores = sorted((row.score for row in topic.predictions), reverse=True)
    floor = min(scores[: max(len(scores) // 2, MOST_LEADING)], default=0)  # the worse half is seldom a forecast at all
    best = sorted((row for row in rows if row.score >= floor), key=lambda row: (-row.score, row.rank))[:CONSIDERED]
    alike = _likeness(topic, [*(row.sentence for row in best), *told])
    taken, chosen, heard = list(range(len(best), len(alike))), list[Prediction](), set(keys)
    for is_strict, most in ((True, MOST_LEADING), (False, FEW)):
        for at, row in enumerate(best):
            voices = {row.key, (not topic.where.speaker and topic.credited.get(row.id)) or row.key}
            is_good = _reads_alone(row) and heard.isdisjoint(voices)
            if len(chosen) < most and (is_good or not is_strict) and alike[at, taken].max(initial=0) < REPEATS:
                taken.append(at)
                chosen.append(row)
                heard |= voices
    return sorted(chosen, key=lambda row: row.rank)


def _surest(every: Iterable[SettledPrediction], told: set[str]) -> list[SettledPrediction]:
    """One for each later sentence, oldest first. Figures have their own part, so they only fill up a short list."""

    def is_told(own: SettledPrediction) -> bool:
        return not told.isdisjoint(own.sentences)

    def doubt(own: SettledPrediction) -> tuple[object, ...]:
        outcome = own.outcome
        unclear = is_told(own), outcome.actual is not None, not _reads_alone(own.prediction)
        return outcome.decided_by != "person", *unclear, -(outcome.confidence or 0)

    groups: dict[str, list[SettledPrediction]] = defaultdict(list)
    for own in sorted(every, key=doubt):
        is_alone = own.outcome.decided_by == "person" or not own.outcome.evidence
        groups[own.outcome.id if is_alone else own.outcome.evidence[0].sentence].append(own)
    found = [
        first._replace(others=len(others))
        for at, (first, *others) in enumerate(groups.values())
        if at == 0
        or first.outcome.decided_by == "person"
        or (not is_told(first) and (at < FEW or first.outcome.actual is None))
    ]
    return sorted(found[:MOST_SETTLED], key=lambda own: own.prediction.published)


def _events(topic: TopicReport, told: set[str]) -> list[Event]:
    """What was reported as having happened, once for each year. In a long timeline, by more than one article."""
    is_long = len(topic.timeline) > SHORT_TIMELINE
    pool = [
        event
        for event in topic.timeline
        if not (event.foreseen or event.sentence in told or _LEANS_ON_CONTEXT.match(event.sentence))
        and len(event.sentence) <= LONGEST_QUOTE
        and not event.sentence.partition(" ")[0].islower()  # the tail of a sentence that a link has cut
        and not (is_long and (event.attention == 1 or any(event.sentence == own.title for own in event.mentions)))
    ]
    years = year_totals(pool)
    best = [pool[at] for at in by_priority(pool, years)][:CONSIDERED]
    alike, taken = _likeness(topic, [event.sentence for event in best]), list[int]()
    for at, event in enumerate(best):
        is_new = len(years) < FEW or all(best[other].year != event.year for other in taken)
        if is_new and alike[at, taken].max(initial=0) < REPEATS:
            taken.append(at)
    return sorted((best[at] for at in taken[:MOST_EVENTS]), key=lambda own: (own.year, own.published))


def _likeness(topic: TopicReport, sentences: Sequence[str]) -> NDArray[np.float64]:
    return likeness(sentences, set(index_terms(topic.interpretation.query)))
