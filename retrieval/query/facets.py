"""What each value of each filter would leave of a list's `candidates`.

The counts of names and words ignore their own filter, so that they tell what choosing another value would give.
Periods are the chart's columns and rows: they divide the list as it stands, ever more finely as they are chosen.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

import pyarrow as pa

from ...core.records import VERDICTS, Period
from ...index.names import define_sources
from ...index.snapshot import Snapshot
from .filters import KINDS, NOT_CHECKED, Filter
from .periods import common, deadline_stretches, publication_stretches

MOST_NAMES = 100
"""Sources or speakers. The rest are only counted."""


class FacetValue(NamedTuple):
    value: str | Period | None
    """None stands for the predictions without a date."""
    results: int
    chosen_as: tuple[str, ...] = ()
    """The filter's own spellings of this value, if it is a word or name that the filter has."""


class Facet(NamedTuple):
    values: list[FacetValue]
    left_out: int = 0
    is_exact: bool = True
    """If not, choosing a value gives some other number of results than its count."""


class ChartPoint(NamedTuple):
    """The results that were published on one day, fall due on one day and have one verdict."""

    published: Period
    deadline: date | None
    verdict: str
    results: int


def count_facets(snapshot: Snapshot, where: Filter, *names: str) -> dict[str, Facet]:
    """Of "published", "due" (in whole years), "deadline", "source", "speaker", "kind" and "verdict"."""
    counters: dict[str, Callable[[Snapshot, Filter, str], Facet]]
    counters = {"published": _by_published, "due": _by_deadline, "deadline": _by_deadline}
    counters |= {"source": _by_source, "speaker": _by_speaker, "kind": _by_word, "verdict": _by_word}
    return {name: counters[name](snapshot, where, name) for name in names}


def chart_points(snapshot: Snapshot, where: Filter) -> list[ChartPoint]:
    """Every result once, at the printing shown."""
    kept, parameters = where.kept()
    sql = f"""SELECT first_day, last_day, latest, verdict, count(*)
        FROM (SELECT DISTINCT ON (item) first_day, last_day, latest, verdict FROM {kept} ORDER BY nth)
        GROUP BY ALL ORDER BY ALL"""
    first, last, *rest = (column.to_numpy().tolist() for column in snapshot.table(sql, parameters).columns)
    return list(map(ChartPoint, map(cache(Period), first, last), *rest))


def _columns(snapshot: Snapshot, where: Filter) -> list[Period]:
    kept, parameters = where.kept()
    sql = f"SELECT first_day, last_day, count(DISTINCT item) FROM {kept} GROUP BY ALL"
    days = {Period(*ends): results for *ends, results in snapshot.db.execute(sql, parameters).fetchall()}
    return publication_stretches(days) if days else []


def _by_published(snapshot: Snapshot, where: Filter, name: str) -> Facet:
    periods = [common(period, Period(where.scope.since, where.scope.until)) for period in _columns(snapshot, where)]
    return Facet(_in_periods(snapshot, where, "last_day >= opens AND first_day <= closes", periods))


def _by_deadline(snapshot: Snapshot, where: Filter, name: str) -> Facet:
    kept, parameters = where.kept()
    rows = snapshot.db.execute(f"SELECT latest, count(DISTINCT item) FROM {kept} GROUP BY 1", parameters).fetchall()
    values = [FacetValue(None, results) for end, results in rows if end is None]
    if ends := Counter({end: results for end, results in rows if end}):
        near, far = deadline_stretches(ends, _columns(snapshot, where), finest=12 * (name == "due"))
        periods = [common(period, where.deadline) for period in near + far]
        values[:0] = _in_periods(snapshot, where, "latest BETWEEN opens AND closes", periods)
    return Facet(values)


def _in_periods(snapshot: Snapshot, where: Filter, test: str, periods: Sequence[Period]) -> list[FacetValue]:
    kept, parameters = where.kept()
    opens, closes = (pa.array([period[end] for period in periods], pa.date32()) for end in (0, 1))
    snapshot.db.register("periods", pa.table({"opens": opens, "closes": closes}))
    sql = f"SELECT opens, closes, count(DISTINCT item) FROM {kept} JOIN periods ON {test} GROUP BY ALL ORDER BY 1"
    return [FacetValue(Period(*ends), results) for *ends, results in snapshot.db.execute(sql, parameters).fetchall()]


def _by_source(snapshot: Snapshot, where: Filter, column: str) -> Facet:
    kept, parameters = where.kept(column)
    kept = f"(SELECT item, source FROM {kept} UNION ALL SELECT item, c.source FROM {kept} JOIN copies c USING (key))"
    usual = define_sources(snapshot, kept, parameters, typed := where.scope.sources)
    sql = f"SELECT name, count(DISTINCT item) FROM {kept} JOIN source_names ON source = spelling GROUP BY 1"
    return _of_names(dict(snapshot.db.execute(sql, parameters).fetchall()), {name: [usual[name]] for name in typed})


def _by_speaker(snapshot: Snapshot, where: Filter, column: str) -> Facet:
    """Forecasters, and any other speaker that is chosen."""
    from ..forecasters.directory import directory  # slow to import, and articles have no speakers

    known, (kept, parameters) = directory(snapshot, where.scope.as_of), where.kept(column)
    typed = {name: known.chosen(name) or [name] for name in where.speaker}
    sql = f"""SELECT name, count(DISTINCT item) FROM {kept} JOIN attributed USING (id)
        WHERE is_forecaster OR list_contains($chosen::VARCHAR[], name) GROUP BY 1"""
    chosen = {"chosen": [name for names in typed.values() for name in names]}
    return _of_names(dict(snapshot.db.execute(sql, parameters | chosen).fetchall()), typed)


def _of_names(counts: dict[str, int], typed: Mapping[str, Sequence[str]]) -> Facet:
    """Those chosen come first, then the most frequent. `typed` gives the names that each choice stands for."""
    counts = {name: 0 for names in typed.values() for name in names} | counts
    values = [FacetValue(name, n, tuple(own for own in typed if name in typed[own])) for name, n in counts.items()]
    values.sort(key=lambda value: (not value.chosen_as, -value.results, value.value))
    return Facet(values[:MOST_NAMES], len(values[MOST_NAMES:]))


def _by_word(snapshot: Snapshot, where: Filter, column: str) -> Facet:
    kept, parameters = where.kept(column)
    sql = f"SELECT {column}, count(DISTINCT item) FROM {kept} GROUP BY 1"
    counts, chosen = dict(snapshot.db.execute(sql, parameters).fetchall()), getattr(where, column)
    words = [word for word in (*KINDS, *VERDICTS, NOT_CHECKED) if word in counts or word in chosen]
    return Facet([FacetValue(word, counts.get(word, 0), (word,) * (word in chosen)) for word in words])
