"""The forecast figures that a topic's page sets beside their actuals."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...index.analyzer import index_terms
from ...retrieval.query.syntax import parse, phrases
from ..figures.table import ForecastFigure
from .building import TopicReport


class ActualFigure(NamedTuple):
    """What one quantity turned out to be in one period."""

    forecasts: Sequence[ForecastFigure]
    quoted: Sequence[ForecastFigure]
    """The first of them, and the last that differs."""


def on_topic(topic: TopicReport) -> list[ForecastFigure]:
    """The figures that have an actual. Where the topic is itself a quantity, others in its sentences are left out."""
    wanted = (phrase.typed for phrase, negated in phrases(parse(topic.interpretation.query)) if not negated)
    terms = set(index_terms(" ".join(wanted)))
    known = [figure for figure in topic.figures if figure.actual is not None and not _is_hindsight(figure)]
    named = [own for own in known if terms.intersection(index_terms((own.series or own.quantity).partition(",")[0]))]
    return named or known


def _is_hindsight(figure: ForecastFigure) -> bool:
    """Whether it is just the actual, printed after its period."""
    if figure.latest:
        is_later = figure.published > str(figure.latest)
    else:
        period = figure.period or ""
        is_later = period[:4].isdecimal() and figure.published[: len(period)] > period
    return is_later and figure.low == figure.high == figure.actual


def actual_figures(topic: TopicReport) -> list[ActualFigure]:
    """The most often forecast first. No prediction is quoted for two of them."""
    elsewhere = {row.id for row in topic.predictions if row.in_context}
    groups: dict[tuple[str | None, ...], list[ForecastFigure]] = defaultdict(list)
    for figure in on_topic(topic):
        if figure.id not in elsewhere:
            groups[figure.series, figure.period, figure.unit].append(figure)
    found, used = [], set[str]()
    for figures in sorted(groups.values(), key=lambda own: -len(own)):
        fresh = sorted((own for own in figures if own.id not in used), key=lambda own: own.published)
        if exact := [own for own in fresh if None not in (own.low, own.high)] or fresh:
            first = exact[0]
            others = [own for own in exact if (own.low, own.high) != (first.low, first.high) and own.id != first.id]
            found.append(ActualFigure(figures, [first, *others[-1:]]))
            used |= {own.id for own in found[-1].quoted}
    return found
