"""ChronoSeeker's distribution of years (section 3.1.1): how often each year is written out."""

from dataclasses import dataclass

from ....index.snapshot import Snapshot
from ....retrieval.query.scope import IN_SCOPE
from ....retrieval.results import Results
from .design import ExperimentSetup


@dataclass(frozen=True)
class YearCount:
    year: int
    articles: int
    """How many articles name the year, as the paper counted results. Datelines and copyright years are left out."""
    beforehand: int
    """How many of those articles were published in an earlier year."""


def years(snapshot: Snapshot, design: ExperimentSetup) -> Results[YearCount]:
    sql = f"""
        SELECT year(latest) AS year, count(DISTINCT a.id) AS articles,
            count(DISTINCT a.id) FILTER (year(latest) > year(last_day)) AS beforehand
        FROM times t JOIN {IN_SCOPE} a ON a.id = t.article_id
        WHERE role = 'content' AND year(earliest) = year(latest) AND contains(t.text, year(latest)::VARCHAR)
        GROUP BY 1 ORDER BY 1"""
    rows = tuple(YearCount(**row) for row in snapshot.rows(sql, design.scope.parameters))
    return Results(rows, len(rows))
