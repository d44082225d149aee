"""Topics, sources, speakers or periods side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from ...core.errors import UsageError
from ...core.records import Period
from ...index.snapshot import Snapshot
from ...language.periods import parse_period
from ...retrieval.asking.interpreting import interpret, narrowed_filter
from ...retrieval.cache import ResultCache
from ...retrieval.forecasters.directory import directory
from ...retrieval.predictions.listing import Prediction, PredictionList
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging, select_page
from ...retrieval.query.periods import place_whole, publication_stretches
from ...retrieval.query.scope import IN_SCOPE
from ...retrieval.results import Results
from ..outcomes.checking import Checking, check_predictions
from ..outcomes.scorecards import CAUTION, Z
from .records import Tally

MOST_SIDES = 6
MOST_STRETCHES = 24
LEADING = 3


@dataclass(frozen=True)
class Stretch:
    period: str
    articles: int
    predictions: int
    per_thousand: float | None
    """None where there are no articles."""


@dataclass(frozen=True)
class _SideFigures:
    by: str
    """One of "topic", "source", "speaker" or "period"."""
    side: str
    topic: str
    articles: int
    """All that the archive holds from the side's sources and period, whatever their topic."""
    predictions: int
    per_thousand: float | None
    """Predictions for each thousand articles, with its 95% interval."""
    per_thousand_low: float | None
    per_thousand_high: float | None
    over_time: tuple[Stretch, ...]
    """By date of publication. Every side has the same stretches."""
    leading: tuple[Prediction, ...]


@dataclass(frozen=True)
class ComparedSide(Tally, _SideFigures):
    """One side of a comparison."""


class _Asked(NamedTuple):
    label: str
    topic: str
    where: Filter


def compare(
    snapshot: Snapshot,
    topics: Sequence[str],
    periods: Sequence[str],
    where: Filter,
    check: int | None,
    how: Checking,
    *,
    related: bool,
    cache: ResultCache,
) -> Results[ComparedSide]:
    """The sides are whichever of the topics, periods, and the filter's sources and speakers has several values.

    The best `check` predictions of each side are checked: 0 all, None none.
    """
    by, asked = _sides(topics, periods, where)
    listed, remarks = [], []
    for typed in asked:
        meant = interpret(snapshot, typed.topic, typed.where, "predictions", related=related, cache=cache)
        side = _Asked(typed.label, meant.query, narrowed_filter(typed.where, meant))
        listing = PredictionList.of(snapshot, side.topic, "detector", side.where, cache)
        kept, parameters = side.where.kept()
        sql = f"""SELECT first_day, last_day, count(*)
            FROM (SELECT DISTINCT ON (item) first_day, last_day FROM {kept} ORDER BY nth) GROUP BY ALL"""
        days = _by_day(snapshot, sql, parameters)
        best = listing.rows(
            select_page(snapshot, side.where, Paging(LEADING if check is None else check and max(check, LEADING)))
        )
        checked = check_predictions(snapshot, best[: check or None], how) if check is not None and best else None
        listed.append((side, days, best[:LEADING], checked.rows if checked else ()))
        remarks += [*meant.messages, *listing.remarks, *(checked.remarks if checked else ())]
    published = sum((days for _, days, *_ in listed), Counter[Period]())
    stretches = publication_stretches(published, MOST_STRETCHES) if published else []
    rows = []
    for side, days, leading, outcomes in listed:
        sql = f"SELECT first_day, last_day, count(*) FROM {IN_SCOPE} GROUP BY ALL"
        held = _by_day(snapshot, sql, side.where.scope.parameters)
        counts = held.total(), days.total(), *_rate(days.total(), held.total())
        label = _label(snapshot, by, side)
        rows.append(
            ComparedSide(by, label, side.topic, *counts, _over_time(stretches, held, days), leading).with_outcomes(
                outcomes
            )
        )
    if any(0 < row.checked < row.predictions for row in rows):
        remarks.append(f"Verdicts are from the best {check:,} predictions of each side. A higher `check` checks more.")
    remarks += [CAUTION] * any(row.share is not None for row in rows)
    return Results(tuple(rows), len(rows), list(dict.fromkeys(remarks)))


def _sides(topics: Sequence[str], periods: Sequence[str], where: Filter) -> tuple[str, list[_Asked]]:
    given = {"topic": topics, "source": where.scope.sources, "speaker": where.speaker, "period": periods}
    several = [name for name, values in given.items() if len(values) > 1]
    if len(several) != 1:
        raise UsageError("Give two or more topics, sources, speakers or periods, and at most one of each other kind.")
    if len(given[by := several[0]]) > MOST_SIDES:
        raise UsageError(f"A comparison has at most {MOST_SIDES} sides.")
    sides = []
    for value in given[by]:
        own = given | {by: [value]}
        scope = replace(where.scope, sources=tuple(own["source"]))
        for period in map(parse_period, own["period"]):
            scope = replace(scope, since=max(scope.since, period.first_day), until=min(scope.until, period.last_day))
        sides.append(_Asked(value, "".join(own["topic"]), replace(where, scope=scope, speaker=tuple(own["speaker"]))))
    return by, sides


def _label(snapshot: Snapshot, by: str, side: _Asked) -> str:
    found = directory(snapshot, side.where.scope.as_of).named(side.label) if by == "speaker" else []
    return found[0].name if len(found) == 1 else side.label


def _by_day(snapshot: Snapshot, sql: str, parameters: dict[str, object]) -> Counter[Period]:
    return Counter({Period(first, last): n for first, last, n in snapshot.db.execute(sql, parameters).fetchall()})


def _rate(count: int, articles: int) -> tuple[float | None, float | None, float | None]:
    """The interval is the score interval of a Poisson count. One article can hold several, so it is a little narrow."""
    if not articles:
        return None, None, None
    centre, spread = count + Z**2 / 2, Z * sqrt(count + Z**2 / 4)
    rate, low, high = (round(1000 * max(n, 0) / articles, 1) for n in (count, centre - spread, centre + spread))
    return rate, low, high


def _over_time(
    stretches: Sequence[Period], articles: Counter[Period], predictions: Counter[Period]
) -> tuple[Stretch, ...]:
    held, said = Counter[int](), Counter[int]()
    for totals, days in ((held, articles), (said, predictions)):
        for period, count in days.items():
            if (at := place_whole(stretches, period)) is not None:
                totals[at] += count
    return tuple(
        Stretch(own.label(), held[at], said[at], _rate(said[at], held[at])[0]) for at, own in enumerate(stretches)
    )
