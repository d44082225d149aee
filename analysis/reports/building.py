"""A batch report: each topic's predictions, timeline and outcomes, from one generation of an archive."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path

import pyarrow as pa

from ...core.errors import UsageError
from ...core.memory import no_cycle_collection
from ...core.workers import Workers
from ...index.manifest import Manifest
from ...index.names import folded_sql
from ...index.snapshot import Snapshot
from ...retrieval.asking.interpreting import interpret, narrowed_filter, with_topic
from ...retrieval.events.listing import list_events
from ...retrieval.events.timeline import Timeline, TimelineOptions
from ...retrieval.lookup import as_printed
from ...retrieval.notes import open_with_notes
from ...retrieval.predictions.listing import Prediction, Selection, predictions
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging
from ...retrieval.query.scope import IN_SCOPE, Scope
from ...retrieval.results import Interpretation, row_limit
from ...retrieval.search import count_articles
from ..figures.table import LOOKED_UP, ForecastFigure, figure_rows
from ..outcomes.checking import Checking, check_claims
from ..outcomes.claims import claim_of
from ..outcomes.verdicts import Outcome

TOPICS_AT_ONCE = 3
"""The topics that a worker takes: their claims are checked in one pass over the tables."""


@dataclass(frozen=True)
class TopicReport:
    topic: str
    articles: int = 0
    predictions: tuple[Prediction, ...] = ()
    timeline: Timeline = field(default_factory=lambda: Timeline((), 0))
    outcomes: tuple[Outcome, ...] = ()
    """The outcomes of its first predictions."""
    error: str | None = None
    interpretation: Interpretation = field(default_factory=lambda: Interpretation(""))
    figures: tuple[ForecastFigure, ...] = ()
    """Those of its first predictions that have any."""


@dataclass(frozen=True)
class CitedArticle:
    key: str
    article: str
    published: str
    title: str
    source: str | None
    author: str | None
    page: str | None
    url: str | None


@dataclass(frozen=True)
class BatchReport:
    """Nothing in it depends on the clock or the machine, so the same input gives the same report."""

    topics: tuple[TopicReport, ...]
    filter: Filter
    sort: str
    checked: int
    """How many of each topic's predictions were checked against later articles; 0 is all."""
    manifest: Manifest
    coverage: dict[date, int]
    """The articles in scope, by month."""
    sources: int
    citations: dict[tuple[str, str | None], CitedArticle]
    """Every article quoted, by its key and the source that is cited for it."""
    remarks: list[str]
    related: bool = False

    @property
    def articles(self) -> int:
        return sum(self.coverage.values())


def build_report(
    snapshot: Snapshot,
    topics: Sequence[str],
    where: Filter,
    sort: str,
    checked: int,
    workers: Workers,
    progress: Callable[[float, int], None],
    *,
    related: bool,
) -> BatchReport:
    """An empty topic stands for all predictions, and has no timeline."""
    scope, paging = where.scope, Paging(sort=sort)
    work = [topics[at : at + TOPICS_AT_ONCE] for at in range(0, len(topics), TOPICS_AT_ONCE)]
    done: list[TopicReport] = []
    ask = partial(
        _topic_reports, snapshot.root.resolve(), snapshot.manifest, where, paging, row_limit(checked), related
    )
    with workers:
        for some in workers.map(ask, work):
            done += some
            progress(len(done) / len(topics), len(done))
    months = (
        f"SELECT date_trunc('month', first_day)::DATE AS month, count(*) AS n FROM {IN_SCOPE} GROUP BY 1 ORDER BY 1"
    )
    return BatchReport(
        tuple(done),
        where,
        sort,
        checked,
        snapshot.manifest,
        {row["month"]: row["n"] for row in snapshot.rows(months, scope.parameters)},
        snapshot.value(f"SELECT count(DISTINCT {folded_sql('source')}) FROM {IN_SCOPE}", scope.parameters),
        _citations(snapshot, done),
        scope.remarks(snapshot),
        related,
    )


@no_cycle_collection()
def _topic_reports(
    root: Path, manifest: Manifest, where: Filter, paging: Paging, checked: int, related: bool, topics: Sequence[str]
) -> list[TopicReport]:
    with open_with_notes(root, manifest=manifest) as snapshot:
        found = [_unchecked(snapshot, topic, where, paging, related) for topic in topics]
        claims = [claim_of(row) for report in found for row in report.predictions[:checked]]
        for at, report in enumerate(found):
            numeric = [row for row in report.predictions if row.figures][: max(checked, LOOKED_UP)]
            found[at] = replace(report, figures=tuple(figure_rows(snapshot, numeric, where.scope.as_of)))
        outcomes = list(check_claims(snapshot, claims, Checking("evidence", where.scope)))
    return [replace(report, outcomes=tuple(o for o in outcomes if o.topic == report.topic)) for report in found]


def _unchecked(snapshot: Snapshot, topic: str, where: Filter, paging: Paging, related: bool) -> TopicReport:
    """A topic's predictions and timeline. One that cannot be asked fails alone."""
    try:
        meant = interpret(snapshot, topic, where, "predictions", related=related)
        query, where = meant.query, narrowed_filter(where, meant)
        found = with_topic(predictions(snapshot, query, Selection(), where, paging), topic)
        if not query:
            articles = snapshot.value(f"SELECT count(*) FROM {IN_SCOPE}", where.scope.parameters)
            return TopicReport(topic, articles, found.rows, interpretation=meant)
        timeline = with_topic(list_events(snapshot, query, TimelineOptions(), where, Paging()), topic)
        articles = count_articles(snapshot, query, where.scope)
        return TopicReport(topic, articles, found.rows, timeline, interpretation=meant)
    except UsageError as error:
        return TopicReport(topic, error=str(error))


def _citations(snapshot: Snapshot, reports: Sequence[TopicReport]) -> dict[tuple[str, str | None], CitedArticle]:
    quoted = {(row.key, row.source) for report in reports for row in report.predictions}
    quoted |= {(m.key, m.source) for report in reports for event in report.timeline for m in event.mentions}
    quoted |= {(q.key, q.source) for report in reports for o in report.outcomes for q in o.evidence + o.leads}
    quoted |= {(row.actual_key, row.actual_source) for report in reports for row in report.figures if row.actual_key}
    snapshot.db.register("cited", pa.table({"key": pa.array({key for key, _ in quoted}, pa.string())}))
    sql = """SELECT key, coalesce(alias, key) AS article, published, title, source, author, page, url
        FROM articles SEMI JOIN cited USING (key) ORDER BY first_day, key"""
    printed = as_printed(snapshot, stored := snapshot.rows(sql), Scope())
    rows = {(row["key"], row["source"]): row for article in stored for row in (article, *printed[article["key"]])}
    return {cited: CitedArticle(**row) for cited, row in rows.items() if cited in quoted}
