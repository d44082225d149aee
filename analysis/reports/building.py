"""A batch report: each topic's predictions, timeline and outcomes, from one generation of an archive."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

from ...core.errors import UsageError
from ...core.memory import no_cycle_collection
from ...core.workers import Workers
from ...index.manifest import Manifest
from ...index.members import Member
from ...index.snapshot import Snapshot
from ...retrieval.asking.interpreting import interpret, narrowed_filter, with_topic
from ...retrieval.cache import ResultCache
from ...retrieval.events.listing import list_events
from ...retrieval.events.timeline import Timeline, TimelineOptions
from ...retrieval.forecasters.directory import forecasters_of
from ...retrieval.notes import open_with_notes, verdict_notes
from ...retrieval.predictions.listing import Prediction, PredictionList
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging, select_page
from ...retrieval.query.scope import Scope
from ...retrieval.results import Interpretation, Results, row_limit
from ..figures.table import LOOKED_UP, ForecastFigure, figure_rows
from ..forecasters.records import Forecaster, forecasters
from ..outcomes.checking import Checking, check_predictions
from ..outcomes.following import topic_threads
from ..outcomes.threads import Thread
from ..outcomes.verdicts import Outcome
from .cited import CitedArticle, Imprint, cited_articles
from .coverage import ArticleCounts, count_in_scope
from .topics import ReportTopic

CHECKED_AT_ONCE = 25
"""The predictions that a worker takes: some seconds of close reading, after which progress is shown."""
FINDING_SHARE = 0.4
"""Of the progress shown, what comes before any checking."""
MOST_FORECASTERS, MOST_SLIPS = 5, 3
THREADED_PER_CHECK = 10
"""Grouping costs less than checking, so this many dated predictions are grouped for each one that is checked."""


@dataclass(frozen=True)
class ReportOptions:
    title: str | None
    where: Filter
    sort: str
    check: int
    """How many of each topic's predictions are checked against later articles; 0 is all."""
    related: bool

    def __post_init__(self) -> None:
        Paging(self.check, self.sort)


@dataclass(frozen=True)
class TopicReport:
    asked: ReportTopic
    interpretation: Interpretation = field(default_factory=lambda: Interpretation(""))
    coverage: ArticleCounts = field(default_factory=ArticleCounts)
    last_day: date | None = None
    """Of the newest article, on any topic, that could settle a prediction."""
    found: int = 0
    """The predictions that pass every filter but that of the verdict."""
    checked: int = 0
    predictions: tuple[Prediction, ...] = ()
    timeline: Timeline = field(default_factory=lambda: Timeline((), 0))
    outcomes: tuple[Outcome, ...] = ()
    """Those of its first predictions, and of any that a person has judged."""
    slips: tuple[Thread, ...] = ()
    """The deadlines that moved most often."""
    figures: tuple[ForecastFigure, ...] = ()
    """Those of its first predictions that have any."""
    forecasters: tuple[Forecaster, ...] = ()
    credited: Mapping[str, str | None] = field(default_factory=dict)
    """By the id of each prediction, its forecaster's usual name."""
    remarks: tuple[str, ...] = ()
    error: str | None = None

    @property
    def topic(self) -> str:
        return self.asked.label

    @property
    def articles(self) -> int:
        return self.coverage.total

    @property
    def where(self) -> Filter:
        """With the periods that a question named."""
        return narrowed_filter(self.asked.where, self.interpretation)


@dataclass(frozen=True)
class BatchReport:
    """Nothing in it depends on the clock or the machine, so the same input gives the same report."""

    topics: tuple[TopicReport, ...]
    options: ReportOptions
    manifests: tuple[Manifest, ...]
    coverage: ArticleCounts
    """The articles in the report's scope."""
    citations: dict[Imprint, CitedArticle]
    """Every article quoted."""
    remarks: list[str]

    @property
    def articles(self) -> int:
        return self.coverage.total

    @property
    def sources(self) -> int:
        return len(self.coverage.sources)


def build_report(
    snapshot: Snapshot,
    topics: Results[ReportTopic],
    options: ReportOptions,
    workers: Workers,
    progress: Callable[[float, int], None],
) -> BatchReport:
    """`progress` counts the predictions checked. A topic with no query has no timeline."""
    members, scope = snapshot.members, options.where.scope
    found: list[TopicReport] = []
    outcomes: dict[str | None, list[Outcome]] = {topic.label: [] for topic in topics}
    with workers:
        for report in workers.map(partial(_unchecked, members, options), topics):
            found.append(report)
            progress(FINDING_SHARE * len(found) / len(topics), 0)
        batches = [batch for report in found for batch in _batches(snapshot, report, options.check)]
        done, total = 0, sum(len(rows) for _, rows in batches)
        for checked in workers.map(partial(_checked, members), batches):
            outcomes[checked[0].topic] += checked
            done += len(checked)
            progress(FINDING_SHARE + (1 - FINDING_SHARE) * done / total, done)
    reports = tuple(_with_outcomes(report, outcomes[report.topic]) for report in found)
    citations = cited_articles(snapshot, {imprint for report in reports for imprint in _quoted(report)})
    coverage = count_in_scope(snapshot, scope)
    manifests = tuple(member.manifest for member in members)
    return BatchReport(reports, options, manifests, coverage, citations, topics.remarks + scope.remarks(snapshot))


@no_cycle_collection()
def _unchecked(members: Sequence[Member], options: ReportOptions, asked: ReportTopic) -> TopicReport:
    """All of a topic but the outcomes of its predictions. One that cannot be asked fails alone."""
    with open_with_notes(members) as snapshot:
        try:
            return _found(snapshot, asked, options)
        except UsageError as error:
            return TopicReport(asked, error=str(error))


def _found(snapshot: Snapshot, asked: ReportTopic, options: ReportOptions) -> TopicReport:
    where, cache = replace(asked.where, verdict=()), ResultCache()
    meant = interpret(snapshot, asked.query, where, "predictions", related=options.related)
    query, where, as_of = meant.query, narrowed_filter(where, meant), where.scope.as_of
    listing = PredictionList.of(snapshot, query, "detector", where, cache)
    rows = replace(listing, topic=asked.label).rows(select_page(snapshot, where, Paging(sort=options.sort)))
    numeric = [row for row in rows if row.figures][: max(row_limit(options.check), LOOKED_UP)]
    how = Checking("evidence", where.scope)
    speakers = forecasters(snapshot, query, where, Paging(MOST_FORECASTERS), None, how, facets=False, cache=cache)
    timeline = list_events(snapshot, query, TimelineOptions(), where, Paging()) if query else Timeline((), 0)
    return TopicReport(
        asked,
        meant,
        count_in_scope(snapshot, where.scope, query),
        snapshot.value("SELECT max(last_day) FROM articles WHERE last_day <= $as_of", {"as_of": as_of}),
        len(rows),
        predictions=rows,
        timeline=with_topic(timeline, asked.label),
        slips=_slips(snapshot, query, replace(where, verdict=asked.where.verdict), options),
        figures=tuple(figure_rows(snapshot, numeric, as_of)),
        forecasters=speakers.rows,
        credited=forecasters_of(snapshot, [row.id for row in rows], as_of),
        remarks=(*listing.remarks, *meant.messages),
    )


def _slips(snapshot: Snapshot, query: str, where: Filter, options: ReportOptions) -> tuple[Thread, ...]:
    if where.dated is False:
        return ()
    paging, how = Paging(THREADED_PER_CHECK * options.check, options.sort), Checking("evidence", where.scope)
    return topic_threads(snapshot, query, where, paging=paging, how=how, moved=True, first=MOST_SLIPS).rows


def _batches(snapshot: Snapshot, report: TopicReport, check: int) -> list[tuple[Scope, Sequence[Prediction]]]:
    scope = report.where.scope
    judged = {name for name, note in verdict_notes(snapshot).items() if note.about <= str(scope.as_of)}
    rows = [row for row in report.predictions if row.rank <= row_limit(check) or row.id in judged]
    return [(scope, rows[at : at + CHECKED_AT_ONCE]) for at in range(0, len(rows), CHECKED_AT_ONCE)]


def _checked(members: Sequence[Member], batch: tuple[Scope, Sequence[Prediction]]) -> tuple[Outcome, ...]:
    scope, rows = batch
    with open_with_notes(members) as snapshot:
        return check_predictions(snapshot, rows, Checking("evidence", scope)).rows


def _with_outcomes(report: TopicReport, outcomes: Sequence[Outcome]) -> TopicReport:
    report = replace(report, checked=len(outcomes))
    if verdicts := report.asked.where.verdict:
        outcomes = [outcome for outcome in outcomes if outcome.verdict in verdicts]
        kept = {outcome.id for outcome in outcomes}
        predictions = tuple(row for row in report.predictions if row.id in kept)
        figures = tuple(row for row in report.figures if row.id in kept)
        report = replace(report, predictions=predictions, figures=figures, forecasters=())
    return replace(report, outcomes=tuple(outcomes))


def _quoted(report: TopicReport) -> Iterator[Imprint]:
    yield from ((row.key, row.source) for row in report.predictions)
    yield from ((mention.key, mention.source) for event in report.timeline for mention in event.mentions)
    yield from ((quote.key, quote.source) for own in report.outcomes for quote in own.evidence + own.leads)
    yield from ((quote.key, quote.source) for thread in report.slips for quote in thread.evidence)
    yield from ((step.id.partition(":")[0], step.source) for thread in report.slips for step in thread.deadlines)
    yield from ((row.actual_key, row.actual_source) for row in report.figures if row.actual_key)
