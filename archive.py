"""What a program can ask: `Archive` has a method for each command that touches an archive.

The queries are here, and maintenance and evaluation are in `api/`. Imports are made where they are needed, so that
a query does not pay for loading ingest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from .api.base import AnyPath, as_names, as_paths, as_workers, silent
from .api.evaluation import ArchiveEvaluation
from .api.maintenance import ArchiveMaintenance
from .core.errors import UsageError
from .index.members import members_of
from .index.snapshot import Snapshot
from .ingest.options import AS_FOUND, ReadOptions
from .language.periods import When
from .retrieval import coverage, inspection
from .retrieval.asking.counting import Counted
from .retrieval.asking.interpreting import answered, interpret
from .retrieval.query.filters import Conditions, Filter
from .retrieval.query.paging import Paging
from .retrieval.query.scope import EVERYTHING, Scope
from .retrieval.results import Interpretation, Results
from .retrieval.search import Hit, search
from .retrieval.search_api import PAPER_SETTINGS, ApiSettings, SearchApi

if TYPE_CHECKING:
    import pyarrow as pa

    from .analysis.figures.table import FigureTable
    from .analysis.forecasters.comparison import ComparedSide
    from .analysis.forecasters.mentions import Mentioned
    from .analysis.forecasters.profiles import Profile
    from .analysis.forecasters.records import Forecasters
    from .analysis.outcomes.checking import Outcomes
    from .analysis.outcomes.findings import Findings
    from .analysis.outcomes.precomputing import AnalysisReport
    from .analysis.outcomes.threads import Thread
    from .analysis.reports.building import BatchReport
    from .analysis.reports.picks import PickedReport
    from .analysis.reports.topics import AskedTopic
    from .core.records import AnnotatedArticle, Period
    from .ingest.pipeline import Progress
    from .ingest.tagging import Tagging
    from .retrieval.citing import CitableArticle
    from .retrieval.events.expansion import ExpansionTerm, Side
    from .retrieval.events.timeline import Timeline
    from .retrieval.events.training import Training
    from .retrieval.predictions.collections import Term
    from .retrieval.predictions.listing import Prediction
    from .retrieval.reviews import Reviewed

__all__ = ["ApiSettings", "Archive", "ReadOptions", "Scope", "tag", "train"]

Listed = TypeVar("Listed", bound=Results[Any])

SAMPLE_CORPUS = Path(__file__).with_name("sample_corpus")


class Archive(ArchiveMaintenance, ArchiveEvaluation):
    """An archive folder, which the first `ingest` makes. Each call sees it as it then stands.

    Several folders answer as one archive. Only notes can be added through them.
    A `limit` of 0 is everything, and `first_rank` starts a later page. `sort` is "best", "oldest", "newest" or "due".
    The `conditions` are the fields of `Filter`: `due`, `deadline`, `dated`, `kind`, `speaker`, `about` and `id`.
    A query may be a question, and `related` adds the archive's own words for it: see the result's `interpretation`.
    With `cache`, what is slow to find is kept in memory until the archive changes.
    Expected failures raise `ChronoseekError`.
    """

    def reviews(self, scope: Scope = EVERYTHING) -> list[Reviewed]:
        """The sentences that people have corrected, rejected or noted, oldest first. Only `as_of` hides any."""
        from .retrieval.reviews import reviews

        return self._read(lambda snapshot: reviews(snapshot, scope.as_of), searchable=False)

    def info(self, scope: Scope = EVERYTHING) -> coverage.Info:
        """What the archive holds. Of the scope, only `as_of` counts."""
        return self._read(self._kept(("info", scope.as_of), lambda s: coverage.info(s, scope.as_of)), searchable=False)

    def examples(self, scope: Scope = EVERYTHING, *, limit: int = 8) -> list[str]:
        """Topics to try: what the archive's dated predictions and their headlines most often share."""
        from .retrieval.examples import examples

        return self._read(self._kept(("examples", scope, limit), lambda snapshot: examples(snapshot, scope, limit)))

    def show(self, article: str, scope: Scope = EVERYTHING) -> AnnotatedArticle:
        """One article in full, by its id or key or the id of one of its predictions."""
        return self._read(lambda snapshot: inspection.show(snapshot, article, scope), searchable=False)

    def cited(self, keys: Iterable[str], scope: Scope = EVERYTHING) -> dict[str, CitableArticle]:
        """By key, what a citation of each of these articles needs, as the scope's sources printed it."""
        from .retrieval.citing import cited

        return self._read(lambda snapshot: cited(snapshot, keys, scope), searchable=False)

    def sql(self, statement: str) -> pa.Table:
        """Run one SELECT over `articles`, `sentences`, `times`, `predictions`, `copies` and `notes`."""
        from .index.readonly_sql import run_sql

        return self._read(lambda snapshot: run_sql(snapshot, statement), searchable=False, private=True)

    def interpret(
        self, query: str, scope: Scope = EVERYTHING, *, counted: Counted = "predictions", related: bool = False
    ) -> Interpretation:
        """What a list of "articles", "predictions", "events" or "sentences" would search for, and what to try."""
        return self._read(lambda s: interpret(s, query, Filter(scope), counted, related=related, cache=self._cache))

    def search(
        self,
        query: str,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        sort: str = "best",
        limit: int = 0,
        first_rank: int = 1,
        facets: bool = False,
    ) -> Results[Hit]:
        """The articles that match a query."""
        paging = Paging(limit, sort, first_rank)
        return self._ask(
            query, Filter(scope), "articles", related, lambda s, q, w: search(s, q, w.scope, paging, facets=facets)
        )

    def search_api(self, scope: Scope = EVERYTHING, settings: ApiSettings = PAPER_SETTINGS) -> SearchApi:
        """The simulated web search API, with a fresh budget of calls for one user query."""

        def engine(query: str, rank: int, size: int, window: int) -> Results[Hit]:
            return self._read(
                lambda snapshot: search(snapshot, query, scope, Paging(size, first_rank=rank), window=window)
            )

        return SearchApi(engine, settings)

    def predictions(
        self,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        method: str = "detector",
        explain: bool = False,
        fold: bool = True,
        grouped: bool = False,
        sort: str = "best",
        limit: int = 0,
        first_rank: int = 1,
        **conditions: Unpack[Conditions],
    ) -> Results[Prediction]:
        """The predictions about a topic, or without one all. With `fold`, a prediction and its reprints are one row.

        With `grouped`, so are the predictions of one event for one date, and rows are `RepeatedPrediction`s.
        """
        from .retrieval.predictions.listing import Selection, predictions

        how, where, paging = (
            Selection(method, explain, fold),
            Filter.of(scope, **conditions),
            Paging(limit, sort, first_rank),
        )
        if grouped:
            from .analysis.outcomes.repetitions import grouped_predictions as listed

            return self._ask(query, where, "predictions", related, lambda s, q, w: listed(s, q, how, w, paging))
        return self._ask(query, where, "predictions", related, lambda s, q, w: predictions(s, q, how, w, paging))

    def findings(
        self,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        method: str = "detector",
        check: int | None = None,
        only_checked: bool = False,
        verdict: str | Iterable[str] | None = None,
        sort: str = "best",
        limit: int = 0,
        first_rank: int = 1,
        facets: bool = False,
        **conditions: Unpack[Conditions],
    ) -> Findings:
        """The rows of `predictions` with their verdicts, of which the first `check` are checked; 0 checks all."""
        from .analysis.outcomes.findings import CheckedPart, findings

        where, paging = Filter.of(scope, verdict, **conditions), Paging(limit, sort, first_rank)
        find = partial(findings, part=CheckedPart(check, only_checked), facets=facets, cache=self._cache)
        return self._ask(query, where, "predictions", related, lambda s, q, w: find(s, q, method, w, paging))

    def prediction(self, id: str, scope: Scope = EVERYTHING) -> Prediction:
        """One sentence as `predictions` lists it, by the id of any of its printings, even if it was rejected."""
        from .retrieval.predictions.single import prediction

        return self._read(lambda snapshot: prediction(snapshot, id, scope), searchable=False)

    def terms(
        self, query: str | None = None, scope: Scope = EVERYTHING, *, related: bool = False, limit: int = 0
    ) -> Results[Term]:
        """The characteristic terms of the future and then of the past, in the archive or in a topic."""
        from .retrieval.predictions.collections import terms

        if query is None:
            return self._read(lambda snapshot: terms(snapshot, None, scope, limit))
        return self._ask(query, Filter(scope), "sentences", related, lambda s, q, w: terms(s, q, w.scope, limit))

    def events(
        self,
        query: str,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        direction: Side | None = None,
        strategy: str = "exhaustive",
        expansion: str | None = None,
        terms: Iterable[ExpansionTerm] | None = None,
        filter: AnyPath | None = None,
        api: ApiSettings = PAPER_SETTINGS,
        due: When | Period | None = None,
        sort: str = "best",
        limit: int = 0,
        first_rank: int = 1,
        facets: bool = False,
    ) -> Timeline:
        """What happened and what is to come, by year. `terms` come from `expansion_terms`, `filter` from `train`."""
        from .retrieval.events.listing import list_events
        from .retrieval.events.timeline import TimelineOptions

        options = TimelineOptions.of(direction, strategy, expansion, terms, Path(filter) if filter else None, api)
        where, paging = Filter.of(scope, due=due), Paging(limit, sort, first_rank)
        find = partial(list_events, facets=facets, cache=self._cache)
        return self._ask(query, where, "events", related, lambda s, q, w: find(s, q, options, w, paging))

    def outcomes(
        self,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        claims: AnyPath | None = None,
        method: str = "evidence",
        verdict: str | Iterable[str] | None = None,
        sort: str = "best",
        limit: int = 0,
        progress: Progress = silent,
        **conditions: Unpack[Conditions],
    ) -> Outcomes:
        """Check the first `limit` predictions, or every claim in a file, and keep those that have a `verdict`.

        The result's `threads()` and `scorecards(by)` add them up.
        """
        from .analysis.outcomes.checking import Checking, check_file, check_topic

        how, where = Checking(method, scope, progress), Filter.of(scope, verdict, **conditions)
        if claims is None:
            paging = Paging(limit, sort)
            return self._ask(query, where, "predictions", related, lambda s, q, w: check_topic(s, q, w, paging, how))
        if query is not None:
            raise UsageError("Give a query or a file of claims, not both.")
        return self._read(lambda snapshot: check_file(snapshot, Path(claims), how, where))

    def threads(
        self,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        moved: bool = False,
        first: int = 0,
        method: str = "evidence",
        verdict: str | Iterable[str] | None = None,
        sort: str = "best",
        limit: int = 1000,
        progress: Progress = silent,
        **conditions: Unpack[Conditions],
    ) -> Results[Thread]:
        """Group the first `limit` predictions by event, and give the `first` threads, or with 0 all.

        With `moved`, only deadlines that moved. It is faster than `outcomes(...).threads()`, which checks every row.
        """
        from .analysis.outcomes.checking import Checking
        from .analysis.outcomes.following import topic_threads

        how = Checking(method, scope, progress)
        find = partial(topic_threads, paging=Paging(limit, sort), how=how, moved=moved, first=first)
        return self._ask(query, Filter.of(scope, verdict, **conditions), "predictions", related, find)

    def check(self, predictions: Sequence[Prediction], scope: Scope = EVERYTHING) -> Outcomes:
        """The outcome of each of these rows, in order."""
        from .analysis.outcomes.checking import Checking, check_predictions

        return self._read(lambda snapshot: check_predictions(snapshot, predictions, Checking("evidence", scope)))

    def figures(
        self,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        check: int | None = None,
        limit: int = 0,
        **conditions: Unpack[Conditions],
    ) -> FigureTable:
        """Forecast figures beside their actuals, from the best `check` predictions that have any; 0 reads all."""
        from .analysis.figures.table import figure_table

        find = partial(figure_table, check=check, limit=limit, cache=self._cache)
        return self._ask(query, Filter.of(scope, **conditions), "predictions", related, find)

    def forecasters(
        self,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        check: int | None = None,
        of_all_pages: bool = False,
        limit: int = 0,
        first_rank: int = 1,
        facets: bool = False,
        progress: Progress = silent,
        **conditions: Unpack[Conditions],
    ) -> Forecasters:
        """Who predicts most about a topic. Of their predictions the best `check` are checked; 0 checks all.

        With `of_all_pages`, those are the best of every forecaster's, so that a row is the same with any limit.
        """
        from .analysis.forecasters.records import forecasters
        from .analysis.outcomes.checking import Checking

        where, paging = Filter.of(scope, **conditions), Paging(limit, first_rank=first_rank)
        find = partial(forecasters, how=Checking("evidence", scope, progress), facets=facets, cache=self._cache)
        return self._ask(
            query,
            where,
            "predictions",
            related,
            lambda s, q, w: find(s, q, w, paging, check, of_all_pages=of_all_pages),
        )

    def forecaster(
        self,
        name: str,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        check: int | None = None,
        sort: str = "best",
        limit: int = 0,
        first_rank: int = 1,
        **conditions: Unpack[Conditions],
    ) -> Profile:
        """One forecaster's record, by any of their names. The first `check` predictions are checked; 0 checks all."""
        from .analysis.forecasters.profiles import profile

        asked = query or "", Filter.of(scope, **conditions), Paging(limit, sort, first_rank), check
        return self._read(lambda snapshot: profile(snapshot, name, *asked, related=related, cache=self._cache))

    def is_forecaster(self, name: str, scope: Scope = EVERYTHING) -> bool:
        """Whether a name means exactly one forecaster. Of the scope, only `as_of` counts."""
        from .retrieval.forecasters.directory import directory

        return self._read(lambda snapshot: len(directory(snapshot, scope.as_of).named(name)) == 1, searchable=False)

    def mentions(
        self,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        **conditions: Unpack[Conditions],
    ) -> Results[Mentioned]:
        """The people, bodies and places that a topic's predictions name most. Each is a value for `about`."""
        from .analysis.forecasters.mentions import mentions

        where = Filter.of(scope, **conditions)
        return self._ask(query, where, "predictions", related, partial(mentions, cache=self._cache))

    def compare(
        self,
        topics: str | Iterable[str] = (),
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        periods: str | Iterable[str] = (),
        check: int | None = None,
        progress: Progress = silent,
        **conditions: Unpack[Conditions],
    ) -> Results[ComparedSide]:
        """Several topics, periods, sources of the scope or speakers side by side, with `check` of each checked."""
        from .analysis.forecasters.comparison import compare
        from .analysis.outcomes.checking import Checking

        asked = as_names(topics), as_names(periods), Filter.of(scope, **conditions), check
        how = Checking("evidence", scope, progress)
        return self._read(lambda snapshot: compare(snapshot, *asked, how, related=related, cache=self._cache))

    def analyze(
        self,
        topics: str | Iterable[str] = "",
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        limit: int = 0,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
        **conditions: Unpack[Conditions],
    ) -> AnalysisReport:
        """Check each topic's first `limit` predictions, or the archive's, and keep the readings in its cache."""
        from .analysis.outcomes.precomputing import precompute

        asked = as_names(topics), Filter.of(scope, **conditions), limit, as_workers(workers, scheduler), progress
        return self._read(lambda snapshot: precompute(snapshot, *asked, related=related))

    def report(
        self,
        topics: AskedTopic | Iterable[AskedTopic],
        out: AnyPath,
        scope: Scope = EVERYTHING,
        *,
        title: str | None = None,
        related: bool = False,
        check: int = 100,
        verdict: str | Iterable[str] | None = None,
        sort: str = "best",
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
        **conditions: Unpack[Conditions],
    ) -> BatchReport:
        """Write a report to the folder `out`, checking the first `check` predictions of each topic.

        A topic is a query; a dict of `query`, `title` and filters of its own; or the `Path` of a file of topics.
        An empty query stands for all predictions.
        """
        from .analysis.reports.building import ReportOptions, build_report
        from .analysis.reports.topics import report_topics
        from .views.report.files import write_report

        options = ReportOptions(title, Filter.of(scope, verdict, **conditions), sort, check, related)
        asked = report_topics(topics, options.where), options, as_workers(workers, scheduler), progress
        members_of(self.folders)  # no folder is made for an archive that is not there
        return write_report(lambda: self._read(lambda snapshot: build_report(snapshot, *asked)), Path(out), workers)

    def picked(
        self,
        predictions: str | Iterable[str] = (),
        scope: Scope = EVERYTHING,
        *,
        events: str | Iterable[str] = (),
        articles: str | Iterable[str] = (),
        check: bool = True,
    ) -> PickedReport:
        """Just these rows and their citations: predictions and events' sentences by id, and articles by key."""
        from .analysis.reports.picks import Picks, picked_report

        picks = Picks(*map(as_names, (predictions, events, articles)))
        return self._read(lambda snapshot: picked_report(snapshot, picks, scope, check=check))

    def expansion_terms(self, scope: Scope = EVERYTHING) -> Results[ExpansionTerm]:
        """The temporal modifiers and context terms of this archive, for expanding a query."""
        from .retrieval.events.mining import archive_terms

        terms = tuple(self._read(lambda snapshot: archive_terms(snapshot, scope), searchable=False))
        return Results(terms, len(terms))

    def _ask(
        self,
        query: str | None,
        where: Filter,
        counted: Counted,
        related: bool,
        ask: Callable[[Snapshot, str, Filter], Listed],
    ) -> Listed:
        """Make a list for what the query means."""
        meant = partial(answered, related=related, cache=self._cache)
        return self._read(lambda snapshot: meant(snapshot, query or "", where, counted, partial(ask, snapshot)))


def tag(paths: AnyPath | Iterable[AnyPath], options: ReadOptions = AS_FOUND, *, workers: int | None = None) -> Tagging:
    """Read and annotate files as `Archive.ingest` would, storing nothing."""
    from .ingest.tagging import Tagging

    return Tagging(as_paths(paths), options, workers)


def train(paths: AnyPath | Iterable[AnyPath], features: str | Iterable[str] = ()) -> Training:
    """Cross-validate combinations of features, such as "UG+PP", on labelled triples, and fit the best."""
    from .retrieval.events import training, triples
    from .retrieval.events.filter import SHIPPED_FEATURES, parse_features

    asked = [features] if isinstance(features, str) else list(features) or [SHIPPED_FEATURES]
    combinations = [parse_features(notation) for notation in asked]
    return training.train(triples.read_triples(as_paths(paths)), combinations)
