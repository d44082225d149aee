"""What each figure of a claim turned out to be. No actual is better than a doubtful one."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from ...core.records import Figure, Period
from ...core.threads import map_in_threads
from ...index.cache import cached, version_of
from ...index.snapshot import Snapshot
from ...language.registry import DEFAULT, model_file
from ...retrieval.query.weighted import IndexAsOf
from ..outcomes.claims import Claim
from ..outcomes.shortlist import fetch
from ..outcomes.verdicts import Quote
from .reports import LaterFigures, Reported, home_country, search, sought

CODE = (Path(__file__).parent, model_file(DEFAULT, "").parent / "figures", Path(__file__).parents[2] / "__init__.py")
MOST_QUOTES = 5
REVISION = 0.06
"""Reports that differ by more than this share, and by more than POINTS if percentages, are of different things."""
POINTS = 0.3
FAR_OFF = 4
"""An amount this many times the forecast, or as small a part of it, is more likely another quantity than a miss."""
FAR_OFF_POINTS = 10
"""A percentage is allowed this much more, as it may be near zero."""


@dataclass(frozen=True)
class Measured:
    """What is known of one figure beyond its own words."""

    series: str | None = None
    """The quantity's standard name and whose it is. None if it is no known measure."""
    period: str | None = None
    actual: float | None = None
    evidence: tuple[Quote, ...] = ()
    """The report of the actual, then other reports and revisions, newest first."""


def measure(snapshot: Snapshot, claims: Sequence[Claim]) -> list[list[Measured]]:
    """For each figure of each claim, as of the claim's own day. Kept in the cache until the archive changes."""
    version = f"{version_of(*CODE)} {snapshot.state}"
    asked = [Claim("", c.published, c.text, c.title, as_of=c.as_of, figures=c.figures) for c in claims if c.figures]
    known = iter(cached(snapshot.root, version, asked, lambda missing: _measured(snapshot, missing)) if asked else ())
    return [
        [Measured(**own | {"evidence": tuple(Quote(**quote) for quote in own["evidence"])}) for own in next(known)]
        if claim.figures
        else []
        for claim in claims
    ]


def _measured(snapshot: Snapshot, claims: Sequence[Claim]) -> Iterator[list[dict[str, Any]]]:
    @cache
    def archive(as_of: date) -> tuple[IndexAsOf, IndexAsOf, str | None]:
        articles = IndexAsOf(snapshot, "articles", as_of)
        return IndexAsOf(snapshot, "sentences", as_of), articles, home_country(articles)

    wanted = [sought(claim, archive(claim.as_of)[2]) for claim in claims]
    known = [one for own in wanted for one in own if one]
    searched = map_in_threads(lambda one: set(search(one, *archive(one.claim.as_of)[:2])), known)
    ids = dict(zip(known, searched, strict=True))
    reading = LaterFigures(fetch(snapshot, (i for found in ids.values() for i in found)))
    for own in wanted:
        rows = []
        for one in own:
            found = Measured()
            if one:
                reports = reading.reports(one, ids[one])
                found = replace(_settled(one.figure, reports), series=one.series.label, period=_label(one.period))
                if one.part and one.part != "year":
                    found = replace(found, period=f"{one.part}, as seen in {one.claim.published.first_day:%Y-%m}")
            rows.append(asdict(found))
        yield rows


def _label(period: Period | None) -> str | None:
    if period and (period.first_day.month, period.last_day.month, period[1].year - period[0].year) == (10, 9, 1):
        return f"fiscal {period.last_day.year}"
    if period and (period.first_day.month, period.last_day.month, period[1].year - period[0].year) == (4, 3, 1):
        return f"{period.first_day.year}/{period.last_day:%y}"
    return period and period.label()


def _settled(figure: Figure, reports: Sequence[Reported]) -> Measured:
    """The latest report that is no rounding of another, provided that most reports agree with it."""
    is_percent = figure.unit.startswith("percent")
    size = max(abs(figure.low or 0), abs(figure.high or 0))
    if is_percent:
        reports = [report for report in reports if abs(report.value) <= FAR_OFF * size + FAR_OFF_POINTS]
    elif figure.unit != "jobs" and not figure.unit.endswith("share"):
        reports = [report for report in reports if size / FAR_OFF <= abs(report.value) <= size * FAR_OFF]

    def agree(one: Reported, other: Reported) -> bool:
        return abs(one.value - other.value) <= max(REVISION * abs(one.value), POINTS * is_percent) + 1e-9

    revised = [report for report in reports if "revis" in report.later.text.lower()][-1:]
    trusted = [
        one
        for one in reports
        if 2 * sum(agree(one, other) for other in reports) > len(reports)
        or any(agree(one, other) and one.later.order >= other.later.order for other in revised)
    ]
    exact = [one for one in trusted if not one.is_rough and not any(_rounds(one, other) for other in trusted)]
    if not (best := exact[-1:]):
        return Measured()
    others = {report.value: report for report in reports if report.value != best[0].value and report in trusted}
    shown = [*best, *sorted(others.values(), key=lambda report: report.later.order, reverse=True)][:MOST_QUOTES]
    return Measured(actual=best[0].value, evidence=tuple(Quote.of(report.later, 1) for report in shown))


def _rounds(one: Reported, other: Reported) -> bool:
    """Whether 780 billion is only a shorter way to write 779 billion. A whole percentage may be a revision."""
    digits = len(f"{abs(one.value):e}".partition("e")[0].replace(".", "").rstrip("0")) or 1
    return abs(one.value) >= 100 and one.value != other.value and float(f"{other.value:.{digits}g}") == one.value
