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
from ...index.snapshot import Snapshot
from ...retrieval.events.timeline import Timeline, TimelineOptions, events
from ...retrieval.notes import open_with_notes
from ...retrieval.predictions.listing import Prediction, Selection, predictions
from ...retrieval.query.scope import IN_SCOPE, Scope
from ...retrieval.query.syntax import parse
from ...retrieval.results import row_limit
from ...retrieval.search import ranked_articles
from ..outcomes.checking import Checking, check_claims
from ..outcomes.claims import claim_of
from ..outcomes.verdicts import Outcome

TOPICS_AT_ONCE = 3
"""What a worker takes: their claims are checked in one pass over the tables."""


@dataclass(frozen=True)
class TopicReport:
    topic: str
    articles: int = 0
    predictions: tuple[Prediction, ...] = ()
    timeline: Timeline = field(default_factory=lambda: Timeline((), 0))
    outcomes: tuple[Outcome, ...] = ()
    """Of the best predictions."""
    error: str | None = None


@dataclass(frozen=True)
class Citation:
    key: str
    article: str
    published: str
    title: str
    source: str | None
    author: str | None
    page: str | None
    url: str | None

    def __str__(self) -> str:
        parts = (
            self.author,
            self.title and f"“{self.title}”",
            self.source,
            self.published,
            self.page and f"p. {self.page}",
        )
        return " ".join((", ".join(filter(None, parts)) + ".").split())


@dataclass(frozen=True)
class BatchReport:
    """Nothing in it depends on the clock or the machine, so the same input gives the same report."""

    topics: tuple[TopicReport, ...]
    scope: Scope
    checked: int
    """How many of each topic's predictions were checked against later articles; 0 is all."""
    manifest: Manifest
    coverage: dict[date, int]
    """The articles in scope, by month."""
    sources: int
    citations: dict[str, Citation]
    """Of every article quoted, by key."""
    remarks: list[str]

    @property
    def articles(self) -> int:
        return sum(self.coverage.values())


def build_report(
    snapshot: Snapshot,
    topics: Sequence[str],
    scope: Scope,
    checked: int,
    workers: Workers,
    progress: Callable[[float, int], None],
) -> BatchReport:
    work = [topics[at : at + TOPICS_AT_ONCE] for at in range(0, len(topics), TOPICS_AT_ONCE)]
    done: list[TopicReport] = []
    ask = partial(_topic_reports, snapshot.root.resolve(), snapshot.manifest, scope, row_limit(checked))
    with workers:
        for some in workers.map(ask, work):
            done += some
            progress(len(done) / len(topics), len(done))
    months = (
        f"SELECT date_trunc('month', first_day)::DATE AS month, count(*) AS n FROM {IN_SCOPE} GROUP BY 1 ORDER BY 1"
    )
    return BatchReport(
        tuple(done),
        scope,
        checked,
        snapshot.manifest,
        {row["month"]: row["n"] for row in snapshot.rows(months, scope.parameters)},
        snapshot.value(f"SELECT count(DISTINCT source) FROM {IN_SCOPE}", scope.parameters),
        _citations(snapshot, done),
        scope.remarks(snapshot),
    )


@no_cycle_collection()
def _topic_reports(
    root: Path, manifest: Manifest, scope: Scope, checked: int, topics: Sequence[str]
) -> list[TopicReport]:
    with open_with_notes(root, manifest=manifest) as snapshot:
        found = [_unchecked(snapshot, topic, scope) for topic in topics]
        claims = [claim_of(row) for report in found for row in report.predictions[:checked]]
        outcomes = list(check_claims(snapshot, claims, Checking("evidence", scope, lambda *_: None)))
    return [replace(report, outcomes=tuple(o for o in outcomes if o.topic == report.topic)) for report in found]


def _unchecked(snapshot: Snapshot, topic: str, scope: Scope) -> TopicReport:
    """A topic that cannot be asked fails alone."""
    try:
        articles = len(ranked_articles(snapshot, parse(topic), scope))
        found = predictions(snapshot, topic, Selection(), scope, 0)
        return TopicReport(topic, articles, found.rows, events(snapshot, topic, TimelineOptions(), scope, 0))
    except UsageError as error:
        return TopicReport(topic, error=str(error))


def _citations(snapshot: Snapshot, reports: Sequence[TopicReport]) -> dict[str, Citation]:
    keys = {row.key for report in reports for row in report.predictions}
    keys |= {mention.key for report in reports for event in report.timeline for mention in event.mentions}
    keys |= {
        quote.key for report in reports for outcome in report.outcomes for quote in outcome.evidence + outcome.leads
    }
    snapshot.db.register("cited", pa.table({"key": pa.array(keys, pa.string())}))
    sql = """SELECT key, coalesce(alias, key) AS article, published, title, source, author, page, url
        FROM articles SEMI JOIN cited USING (key) ORDER BY first_day, key"""
    return {row["key"]: Citation(**row) for row in snapshot.rows(sql)}
