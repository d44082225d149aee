"""When it was said against when it was predicted for: the geometry of the chart.

Across is in per cent and down in pixels, so that the chart fits any width while its text and marks keep their size.
It is a grid of calendar cells. Each is a link to its own predictions, for which the chart is then drawn finer.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import log
from typing import TYPE_CHECKING, NamedTuple

from ..core.records import Period
from ..language.periods import parse_period
from ..retrieval.query.facets import ChartPoint
from ..retrieval.query.periods import common, deadline_stretches, place_in, place_whole, publication_stretches
from ..views.terminal import day_label
from . import labels
from .bars import by_publication, label_classes
from .params import MOST_VALUES, Params

if TYPE_CHECKING:
    from ..analysis.outcomes.threads import Thread

HEIGHT, LOWEST_ROW, HIGHEST_ROW = 320, 26, 48
BAND_GAP, LANE = 10, 15
"""Pixels above the band of undated predictions, and for each verdict in it."""
SPARSE = 150
"""Up to so many predictions, only those that all but coincide share a mark."""
SIZES = 4
ON_TOP = tuple(reversed(labels.VERDICTS))


class Tick(NamedTuple):
    label: str
    start: float
    size: float
    css_class: str = ""


class Mark(NamedTuple):
    verdict: str
    x: float
    y: float
    size: int
    """From 1, for one prediction, to SIZES."""
    nudge: int
    """Pixels sideways, where verdicts share a spot."""


class Cell(NamedTuple):
    column: Tick
    row: Tick
    published: str
    due: str
    """The row's period in words; empty in the band of undated predictions."""
    counts: Counter[str]
    url: str
    marks: list[Mark]


class Slip(NamedTuple):
    thread: Thread
    points: list[tuple[float, float]]
    url: str


@dataclass(frozen=True)
class Scatter:
    columns: list[Tick]
    rows: list[Tick]
    band: Tick | None
    scale_break: float | None
    """Above it, rows are ever longer stretches of time."""
    height: float
    cells: list[Cell]
    slips: list[Slip]
    counts: Counter[str]
    is_sparse: bool
    unplaced: int
    """Predictions whose articles are dated too vaguely for any one column."""


class _Axis:
    def __init__(self, periods: list[Period], ticks: list[Tick], spots: int, *, upward: bool = False) -> None:
        self.periods, self.ticks, self._spots, self._upward = periods, ticks, spots, upward

    def holds(self, day: date) -> bool:
        return place_whole(self.periods, Period(day, day)) is not None

    def place(self, day: date) -> tuple[int, float]:
        """Which stretch, and the middle of the day's spot in it. A mark never lies on a cell's edge."""
        at = place_in(self.periods, day)
        (first, last, _), tick = self.periods[at], self.ticks[at]
        share = 0.5 if last == date.max else ((day - first).days + 0.5) / ((last - first).days + 1)
        margin = 0.12 if self._upward else 0.02
        middle = margin + (1 - 2 * margin) * (int(share * self._spots) + 0.5) / self._spots
        return at, round(tick.start + tick.size * (1 - middle if self._upward else middle), 2)


def scatter(points: Sequence[ChartPoint], threads: Sequence[Thread], params: Params) -> Scatter:
    """The chart of at least one prediction. Each is drawn where its target ends."""
    is_sparse = sum(point.results for point in points) <= SPARSE
    published = by_publication(points)
    across = _across(publication_stretches(published), is_sparse)
    xs = {day: across.place(day.first_day) for day in published if place_whole(across.periods, day) is not None}
    points = [point for point in points if point.published in xs]
    ends: Counter[date] = Counter()
    for _, end, _, count in points:
        if end:
            ends[end] += count
    up, far = _up(ends, across.periods, is_sparse)
    height = sum(tick.size for tick in up.ticks)
    undated = {point.verdict for point in points if point.deadline is None}
    lanes = [name for name in labels.VERDICTS if name in undated]
    band = Tick("No date", height + BAND_GAP * bool(ends), LANE * len(lanes) + 18) if lanes else None
    ys = {end: up.place(end) for end in ends}
    spots: dict[tuple[int, int], Counter[tuple[float, float, str]]] = defaultdict(Counter)
    counts: Counter[str] = Counter()
    for day, end, verdict, count in points:
        column, x = xs[day]
        row, y = ys[end] if end else (-1, (band.start if band else 0) + 9 + LANE * (lanes.index(verdict) + 0.5))
        spots[column, row][x, y, verdict] += count
        counts[verdict] += count
    most = max(max(own.values()) for own in spots.values())
    return Scatter(
        across.ticks,
        up.ticks,
        band,
        far * up.ticks[0].size if far else None,
        band.start + band.size if band else height,
        [_cell(*place, spots[place], most, (across, up), band, params) for place in sorted(spots)],
        [_slip(thread, across, up, params) for thread in threads],
        counts,
        is_sparse,
        published.total() - counts.total(),
    )


def _across(periods: list[Period], is_sparse: bool) -> _Axis:
    width = 100 / len(periods)
    names = [labels.opening(period) for period in periods]
    classes = label_classes(names, [width * at for at in range(len(names))])
    ticks = [Tick(label, round(at * width, 3), round(width, 3), classes[at]) for at, label in enumerate(names)]
    return _Axis(periods, ticks, (96 if is_sparse else 44) // len(periods))


def _up(ends: Counter[date], columns: Sequence[Period], is_sparse: bool) -> tuple[_Axis, int]:
    """The upward axis, and its number of far rows."""
    near, far = deadline_stretches(ends, columns) if ends else ([], [])
    periods = near + far
    size = min(max(HEIGHT // max(len(periods), 1), LOWEST_ROW), HIGHEST_ROW)
    ticks = [Tick(_row_label(period), (len(periods) - 1 - at) * size, size) for at, period in enumerate(periods)]
    return _Axis(periods, ticks, size // (7 if is_sparse else 14), upward=True), len(far)


def _row_label(period: Period) -> str:
    if period.last_day == date.max:
        return f"{period.first_day.year}+"
    first, last, _ = period
    if (first.day, first.month % 3, last) == (1, 1, Period.of_month(first.year, min(first.month + 2, 12)).last_day):
        return f"Q{last.month // 3} {last.year}"
    whole = labels.period(period)
    return whole if len(whole) <= len("15–21 Mar 1990") else f"to {day_label(period.label().split('/')[-1])}"


def _cell(
    column: int,
    row: int,
    spots: Counter[tuple[float, float, str]],
    most: int,
    axes: tuple[_Axis, _Axis],
    band: Tick | None,
    params: Params,
) -> Cell:
    across, up = axes
    counts: Counter[str] = Counter()
    for (_, _, verdict), count in spots.items():
        counts[verdict] += count
    narrower = params.but(published=(published := common(across.periods[column], params.published)))
    if band and row < 0:
        tick, due, narrower = band, "", narrower.but(dated=False)
    else:
        deadline = common(up.periods[row], params.deadline)
        tick, due, narrower = up.ticks[row], labels.period(deadline), narrower.but(deadline=deadline)
    marks = sorted(_marks(spots, most), key=lambda mark: (ON_TOP.index(mark.verdict), -mark.size))
    return Cell(across.ticks[column], tick, labels.period(published), due, counts, narrower.url(), marks)


def _marks(spots: Counter[tuple[float, float, str]], most: int) -> Iterator[Mark]:
    sharing = defaultdict(list)
    for x, y, verdict in sorted(spots, key=lambda spot: ON_TOP.index(spot[2])):
        sharing[x, y].append(verdict)
    for (x, y), verdicts in sharing.items():
        for at, verdict in enumerate(verdicts):
            count = spots[x, y, verdict]
            size = 1 if count == 1 else 2 + int((SIZES - 1.001) * log(count / 2) / log(max(most, 8) / 2))
            yield Mark(verdict, x, y, size, 3 * (2 * at + 1 - len(verdicts)))


def _slip(thread: Thread, across: _Axis, up: _Axis, params: Params) -> Slip:
    steps = [(parse_period(deadline.published), deadline.latest) for deadline in thread.deadlines]
    drawn = [step for step in steps if place_whole(across.periods, step[0]) is not None and up.holds(step[1])]
    points = [(across.place(published.first_day)[1], up.place(end)[1]) for published, end in drawn]
    return Slip(thread, points, thread_url(thread, params))


def thread_url(thread: Thread, params: Params) -> str:
    names = tuple(row.id for row in thread.predictions[:MOST_VALUES])
    return params.but(id=names, sort="oldest", check=0).url()
