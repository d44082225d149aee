"""The few rows of a topic that its page quotes. A sentence is chosen twice only where a part would otherwise be empty."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ...index.analyzer import index_terms
from ...language.naming import plain_key, without_acronym
from ...retrieval.events.timeline import Event, by_priority, year_totals
from ...retrieval.predictions.listing import Prediction
from ...retrieval.predictions.repetitions import likeness
from ...retrieval.query.matching import highlights as topic_words
from ...retrieval.query.syntax import parse
from ..figures.table import ForecastFigure
from ..forecasters.records import Forecaster
from ..outcomes.threads import Thread
from ..outcomes.verdicts import DECIDED, Outcome
from .building import TopicReport

MOST_LEADING, MOST_SETTLED, MOST_SLIPS, MOST_EVENTS = 6, 5, 3, 6
MOST_ACTUALS, FORECASTS_OF_AN_ACTUAL = 3, 2
CONSIDERED = 60
"""The best predictions, among which the leading ones are chosen."""
REPEATS = 0.3
"""The likeness at which a forecast says again what one above it says."""
FEW = 3
"""With fewer good rows than this, a list is filled up with lesser ones."""
LONGEST_QUOTE = 400
"""Characters. More is usually a list, or several sentences run together."""

_LEANS_ON_CONTEXT = re.compile(r"\W*(?:(?:And|But|So|Yet),? )?(?i:it|that|th[eo]se|they|their|such|correction|this (?:is|w\w+|could))\b")
_UNNAMED_PERSON = re.compile(r"\W*(?:(?:And|But|So|Yet),? )?(?i:he|she|his|her|i|we)\b")


class SettledPrediction(NamedTuple):
    prediction: Prediction
    outcome: Outcome
    others: int = 0
    """The further predictions that the same later sentence settles."""


class ActualFigure(NamedTuple):
    """What one quantity turned out to be in one period."""

    forecasts: Sequence[ForecastFigure]
    """Oldest first."""
    quoted: Sequence[ForecastFigure]


@dataclass(frozen=True)
class Highlights:
    leading: Sequence[Prediction]
    happened: Sequence[SettledPrediction]
    contradicted: Sequence[SettledPrediction]
    slips: Sequence[Thread]
    actuals: Sequence[ActualFigure]
    forecasters: Sequence[Forecaster]
    events: Sequence[Event]

    @classmethod
    def of(cls, topic: TopicReport) -> Self:
        rows, is_chosen = {row.id: row for row in topic.predictions}, bool(topic.where.id)
        actuals = _actuals(topic, rows)[:MOST_ACTUALS]
        figures = [figure for actual in actuals for figure in actual.quoted]
        told = {sentence for figure in figures for sentence in (figure.sentence, figure.actual_sentence or "")}
        settled = []
        for verdict in DECIDED:
            outcomes = [own for own in topic.outcomes if own.verdict == verdict]
            every = [SettledPrediction(rows[own.id], own) for own in outcomes]
            settled.append(shown := every if is_chosen else _surest(every, told))
            told |= {row.sentence for own in shown for row in (own.prediction, *own.outcome.evidence[:1])}
        slips, (happened, contradicted) = topic.slips[:MOST_SLIPS], settled
        told |= {thread.sentence for thread in slips}
        leading = [row for row in topic.predictions if row.sentence not in told]
        if not is_chosen:
            leading = _leading(topic, leading, sorted(told), {own.prediction.key for some in settled for own in some})
        told |= {row.sentence for row in leading}
        repeated = [own for own in topic.forecasters if own.predictions > 1 and len(topic.where.speaker) != 1]
        events = [] if is_chosen else _events([event for event in topic.timeline if event.sentence not in told])
        return cls(leading, happened, contradicted, slips, actuals, repeated, events)


def _reads_alone(row: Prediction) -> bool:
    """Whether someone who has not read its article can tell what it is about."""
    is_unclear = _LEANS_ON_CONTEXT.match(row.sentence) or (_UNNAMED_PERSON.match(row.sentence) and not row.speaker)
    return not (row.in_context or is_unclear or len(row.sentence) > LONGEST_QUOTE or "?" in row.sentence[-2:])


def _voice(row: Prediction) -> str:
    """What the predictions of one speaker share, however their articles name them."""
    if not row.speaker or row.speaker_type == "unnamed":
        return row.key
    name = plain_key(without_acronym(row.speaker)[0])
    return name.rpartition("-")[2] if row.speaker_type == "person" else name.removeprefix("us-")


def _leading(topic: TopicReport, rows: Sequence[Prediction], told: Sequence[str], keys: set[str]) -> list[Prediction]:
    """The best that say different things, from different articles and speakers, in the order of the list."""
    best = sorted(rows, key=lambda row: (-row.score, row.rank))[:CONSIDERED]
    alike = likeness([*(row.sentence for row in best), *told], set(index_terms(topic.interpretation.query)))
    taken, chosen, heard = list(range(len(best), len(alike))), [], set(keys)
    for is_strict, most in ((True, MOST_LEADING), (False, FEW)):
        for at, row in enumerate(best):
            voices = {row.key, row.key if topic.where.speaker else _voice(row)}
            is_good = _reads_alone(row) and heard.isdisjoint(voices)
            if len(chosen) < most and (is_good or not is_strict) and alike[at, taken].max(initial=0) < REPEATS:
                taken.append(at)
                chosen.append(row)
                heard |= voices
    return sorted(chosen, key=lambda row: row.rank)


def _surest(every: Iterable[SettledPrediction], told: set[str]) -> list[SettledPrediction]:
    """One for each later sentence, oldest first. Figures have a part of their own, so they only fill up a short list."""

    def is_told(own: SettledPrediction) -> bool:
        return not told.isdisjoint([own.prediction.sentence, *(quote.sentence for quote in own.outcome.evidence[:1])])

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
        if at == 0 or first.outcome.decided_by == "person" or (not is_told(first) and (at < FEW or first.outcome.actual is None))
    ]
    return sorted(found[:MOST_SETTLED], key=lambda own: own.prediction.published)


def _actuals(topic: TopicReport, rows: dict[str, Prediction]) -> list[ActualFigure]:
    """The most often forecast first. Where the topic is itself a quantity, others in its sentences are left out."""
    query = parse(topic.interpretation.query)
    known = [figure for figure in topic.figures if figure.actual is not None and not rows[figure.id].in_context]
    groups: dict[tuple[str | None, ...], list[ForecastFigure]] = defaultdict(list)
    for figure in [own for own in known if topic_words(query, own.series or own.quantity)] or known:
        groups[figure.series, figure.period, figure.unit].append(figure)
    found, used = [], set[str]()
    for figures in sorted(groups.values(), key=lambda own: -len(own)):
        fresh = [own for own in figures if own.id not in used]
        exact = [own for own in fresh if None not in (own.low, own.high)] or fresh
        if distinct := list({(own.low, own.high): own for own in reversed(exact)}.values()):
            distinct.sort(key=lambda own: own.published)
            quoted = distinct if len(distinct) <= FORECASTS_OF_AN_ACTUAL else [distinct[0], distinct[-1]]
            used |= {own.id for own in quoted}
            found.append(ActualFigure(figures, quoted))
    return found


def _events(events: Sequence[Event]) -> list[Event]:
    """What was reported as having happened; where there is a choice, by more than one article."""
    clear = (own for own in events if len(own.sentence) <= LONGEST_QUOTE and not _LEANS_ON_CONTEXT.match(own.sentence))
    reported = [event for event in clear if not event.foreseen]
    confirmed = [event for event in reported if event.attention > 1]
    pool = list({event.sentence: event for event in (confirmed if len(confirmed) >= FEW else reported)}.values())
    return sorted((pool[at] for at in by_priority(pool, year_totals(pool))[:MOST_EVENTS]), key=lambda own: own.year)
