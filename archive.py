"""What a program can ask: `Archive` has a method for each command that touches an archive.

Imports are made where they are needed, so that a query does not pay for loading ingest.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, TypeVar, Unpack

from .core.errors import UsageError
from .index.manifest import read_manifest
from .index.notes import Note, read_notes
from .index.snapshot import ArchiveReplacedError, Snapshot, open_snapshot
from .ingest.options import AS_FOUND, ReadOptions
from .language.periods import When
from .retrieval import coverage, inspection
from .retrieval.asking.counting import Counted
from .retrieval.asking.interpreting import answered, interpret
from .retrieval.cache import NO_CACHE, ResultCache
from .retrieval.notes import open_with_notes
from .retrieval.query.filters import Conditions, Filter
from .retrieval.query.paging import Paging
from .retrieval.query.scope import EVERYTHING, Scope
from .retrieval.results import Interpretation, Results
from .retrieval.search import Hit, search
from .retrieval.search_api import PAPER_SETTINGS, ApiSettings, SearchApi

if TYPE_CHECKING:
    import pyarrow as pa

    from .analysis.evaluation.pooling import Design, Pool, SheetItem
    from .analysis.evaluation.resampling import Resampling
    from .analysis.evaluation.runs import Runs
    from .analysis.evaluation.scoring import Evaluation
    from .analysis.forecasters.comparison import ComparedSide
    from .analysis.forecasters.mentions import Mentioned
    from .analysis.forecasters.profiles import Profile
    from .analysis.forecasters.records import Forecasters
    from .analysis.outcomes.checking import Outcomes
    from .analysis.outcomes.findings import Findings
    from .analysis.outcomes.precomputing import AnalysisReport
    from .analysis.reports.building import BatchReport
    from .core.records import AnnotatedArticle, Period
    from .core.workers import Workers
    from .ingest.maintenance.correction import Correction
    from .ingest.maintenance.reannotation import ReannotationReport
    from .ingest.maintenance.removal import RemovalReport
    from .ingest.maintenance.verification import Verification
    from .ingest.pipeline import IngestReport, Progress
    from .ingest.preview import Preview
    from .ingest.tagging import Tagging
    from .retrieval.events.expansion import ExpansionTerm, Side
    from .retrieval.events.timeline import Timeline
    from .retrieval.events.training import Training
    from .retrieval.predictions.collections import Term
    from .retrieval.predictions.listing import Prediction
    from .retrieval.reviews import Reviewed

__all__ = ["ApiSettings", "Archive", "ReadOptions", "Scope", "tag", "train"]

AnyPath = str | os.PathLike[str]
Answer = TypeVar("Answer")
Listed = TypeVar("Listed", bound=Results[Any])

SAMPLE_CORPUS = Path(__file__).with_name("sample_corpus")


def _silent(share: float, records: int) -> None:
    """The default progress callback, which shows nothing."""


def _paths(paths: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _names(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def _workers(count: int | None, scheduler: str | None = None) -> Workers:
    from .core.workers import Workers
    from .ingest.cluster import Cluster

    return Cluster(scheduler) if scheduler else Workers(count)


class Archive:
    """An archive folder, which the first `ingest` makes. Each call sees it as it then stands.

    A `limit` of 0 is everything, and `first_rank` starts a later page. `sort` is "best", "oldest", "newest" or "due".
    The `conditions` are the fields of `Filter`: `due`, `deadline`, `dated`, `kind`, `speaker`, `about` and `id`.
    A query may be a question, and `related` adds the archive's own words for it: see the result's `interpretation`.
    With `cache`, what is slow to find is kept in memory until the archive changes.
    Expected failures raise `ChronoseekError`.
    """

    def __init__(self, folder: AnyPath, *, cache: bool = False) -> None:
        self.folder = Path(folder).expanduser()
        self._cache = ResultCache() if cache else NO_CACHE

    def ingest(
        self,
        paths: AnyPath | Iterable[AnyPath],
        options: ReadOptions = AS_FOUND,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = _silent,
    ) -> IngestReport:
        """Add the articles in some files and folders, here or on a Dask cluster. Running it again adds nothing."""
        from .ingest.pipeline import ingest

        return ingest(self.folder, _paths(paths), options, _workers(workers, scheduler), progress)

    def preview(
        self,
        paths: AnyPath | Iterable[AnyPath],
        options: ReadOptions = AS_FOUND,
        *,
        workers: int | None = None,
        progress: Progress = _silent,
    ) -> Preview:
        """What `ingest` would find and add. Nothing is written."""
        from .ingest.preview import preview

        return preview(self.folder, _paths(paths), options, _workers(workers), progress)

    def remove(
        self,
        articles: str | Iterable[str] = (),
        *,
        sources: str | Iterable[str] = (),
        ingests: int | Iterable[int] = (),
        purge: bool = False,
    ) -> RemovalReport:
        """Take out some articles, sources and ingests. `purge` erases all removed text from the disk."""
        from .ingest.maintenance.removal import remove

        numbers = [ingests] if isinstance(ingests, int) else list(ingests)
        return remove(self.folder, _names(articles), _names(sources), numbers, purge)

    def correct(self, article: str, published: When) -> Correction:
        """Mend an article's publication date, and read it again against that."""
        from .ingest.maintenance.correction import correct

        return correct(self.folder, article, str(published))

    def review(
        self,
        prediction: str,
        *,
        verdict: str | None = None,
        known_on: When | None = None,
        rejected: bool | None = None,
        note: str | None = None,
    ) -> None:
        """Record a person's word on a prediction. None leaves a part as it is; "" withdraws a verdict or note."""
        from .analysis.reviewing import Review, review

        said = Review(verdict, known_on, rejected, note)
        self._read(lambda snapshot: review(snapshot, prediction, said), searchable=False)

    def judge(self, topic: str, prediction: str, is_prediction: bool | None) -> None:
        """Record a label for a sentence of a pool, or with None withdraw it."""
        from .analysis.reviewing import judge

        self._read(lambda snapshot: judge(snapshot, topic, prediction, is_prediction), searchable=False)

    def notes(self) -> list[Note]:
        """All that people have said and not withdrawn."""
        read_manifest(self.folder)
        return read_notes(self.folder)

    def reviews(self, scope: Scope = EVERYTHING) -> list[Reviewed]:
        """The sentences that people have corrected, rejected or noted, oldest first. Only `as_of` hides any."""
        from .retrieval.reviews import reviews

        return self._read(lambda snapshot: reviews(snapshot, scope.as_of), searchable=False)

    def export(
        self,
        out: AnyPath | TextIO,
        scope: Scope = EVERYTHING,
        *,
        format: str | None = None,
        table: str = "articles",
        force: bool = False,
    ) -> int:
        """Write a table, or with the format "duckdb" all of them, and count its rows. A suffix implies a format."""
        from .views.exports import export

        if isinstance(out, str | os.PathLike):
            return self._read(
                lambda snapshot: export(snapshot, Path(out), format, table, scope, force), searchable=False
            )
        with open_with_notes(self.folder, searchable=False) as snapshot:  # never twice, as a stream cannot be rewound
            return export(snapshot, out, format, table, scope, force)

    def verify(self, *, mend: bool = True, workers: int | None = None, progress: Progress = _silent) -> Verification:
        """Check every stored file and, with `mend`, make the index and any damaged annotations again."""
        from .ingest.maintenance import verification

        return verification.mend(self.folder, workers, progress) if mend else verification.check(self.folder, progress)

    def reannotate(
        self, *, everything: bool = False, workers: int | None = None, progress: Progress = _silent
    ) -> ReannotationReport:
        """Read again, from the stored text, the articles that other annotators read."""
        from .ingest.maintenance.reannotation import reannotate

        return reannotate(self.folder, everything, workers, progress)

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
        sort: str = "best",
        limit: int = 0,
        first_rank: int = 1,
        **conditions: Unpack[Conditions],
    ) -> Results[Prediction]:
        """The predictions about a topic, or without one all. With `fold`, a prediction and its reprints are one row."""
        from .retrieval.predictions.listing import Selection, predictions

        how, where, paging = (
            Selection(method, explain, fold),
            Filter.of(scope, **conditions),
            Paging(limit, sort, first_rank),
        )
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
        progress: Progress = _silent,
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

    def check(self, predictions: Sequence[Prediction], scope: Scope = EVERYTHING) -> Outcomes:
        """The outcome of each of these rows, in order."""
        from .analysis.outcomes.checking import Checking, check_predictions

        return self._read(lambda snapshot: check_predictions(snapshot, predictions, Checking("evidence", scope)))

    def forecasters(
        self,
        query: str | None = None,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        check: int | None = None,
        limit: int = 0,
        first_rank: int = 1,
        facets: bool = False,
        progress: Progress = _silent,
        **conditions: Unpack[Conditions],
    ) -> Forecasters:
        """Who predicts most about a topic. Of their predictions the best `check` are checked; 0 checks all."""
        from .analysis.forecasters.records import forecasters
        from .analysis.outcomes.checking import Checking

        where, paging = Filter.of(scope, **conditions), Paging(limit, first_rank=first_rank)
        find = partial(forecasters, how=Checking("evidence", scope, progress), facets=facets, cache=self._cache)
        return self._ask(query, where, "predictions", related, lambda s, q, w: find(s, q, w, paging, check))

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
        progress: Progress = _silent,
        **conditions: Unpack[Conditions],
    ) -> Results[ComparedSide]:
        """Several topics, periods, sources of the scope or speakers side by side, with `check` of each checked."""
        from .analysis.forecasters.comparison import compare
        from .analysis.outcomes.checking import Checking

        asked = _names(topics), _names(periods), Filter.of(scope, **conditions), check
        how = Checking("evidence", scope, progress)
        return self._read(lambda snapshot: compare(snapshot, *asked, how, related=related, cache=self._cache))

    def merge_forecasters(self, names: str | Iterable[str], into: str) -> None:
        """Record that some forecasters are one with another."""
        from .analysis.forecasters.corrections import merge

        self._read(lambda snapshot: merge(snapshot, _names(names), into), searchable=False)

    def split_forecaster(self, name: str, predictions: str | Iterable[str] = ()) -> None:
        """Record that a spelling is a forecaster of its own, or that some predictions are by the forecaster `name`."""
        from .analysis.forecasters.corrections import split

        self._read(lambda snapshot: split(snapshot, name, _names(predictions)), searchable=False)

    def rename_forecaster(self, name: str, new_name: str) -> None:
        """Record the name to show for a forecaster."""
        from .analysis.forecasters.corrections import rename

        self._read(lambda snapshot: rename(snapshot, name, new_name), searchable=False)

    def restore_forecaster(self, name: str) -> None:
        """Withdraw every merge, split and renaming that has this name on either side."""
        from .analysis.forecasters.corrections import undo

        self._read(lambda snapshot: undo(snapshot, name), searchable=False)

    def analyze(
        self,
        topics: str | Iterable[str] = "",
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        limit: int = 0,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = _silent,
        **conditions: Unpack[Conditions],
    ) -> AnalysisReport:
        """Check each topic's first `limit` predictions, or the archive's, and keep the readings in its cache."""
        from .analysis.outcomes.precomputing import precompute

        asked = _names(topics), Filter.of(scope, **conditions), limit, _workers(workers, scheduler), progress
        return self._read(lambda snapshot: precompute(snapshot, *asked, related=related))

    def report(
        self,
        topics: str | Iterable[str],
        out: AnyPath,
        scope: Scope = EVERYTHING,
        *,
        related: bool = False,
        check: int = 20,
        sort: str = "best",
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Progress = _silent,
        **conditions: Unpack[Conditions],
    ) -> BatchReport:
        """Write a report to the folder `out`, checking the first `check` predictions of each topic.

        An empty topic stands for all predictions.
        """
        from .analysis.reports.building import build_report
        from .views.report.files import write_report

        asked = _names(topics), Filter.of(scope, **conditions), sort, check, _workers(workers, scheduler), progress
        read_manifest(self.folder)  # no folder is made for an archive that is not there
        return write_report(lambda: self._read(lambda s: build_report(s, *asked, related=related)), Path(out), workers)

    def evaluate_outcomes(
        self,
        labels: AnyPath,
        *,
        methods: Iterable[str] = (),
        corpus: str | None = None,
        resampling: Resampling | None = None,
        progress: Progress = _silent,
    ) -> Evaluation:
        """Score the verdicts of some methods, or of all, on a file of labelled claims."""
        from .analysis.evaluation.outcomes import evaluate_outcomes
        from .analysis.evaluation.resampling import USUAL

        chosen, how = list(methods), resampling or USUAL
        return self._measure(lambda snapshot: evaluate_outcomes(snapshot, Path(labels), chosen, corpus, how, progress))

    def runs(
        self,
        topics: str | Iterable[str],
        scope: Scope = EVERYTHING,
        *,
        methods: Iterable[str] = (),
        limit: int = 0,
        progress: Progress = _silent,
    ) -> Runs:
        """The ids that some prediction methods, or all, rank for each topic."""
        from .analysis.evaluation.runs import rank_topics

        asked, chosen = _names(topics), _names(methods)
        return self._measure(lambda snapshot: rank_topics(snapshot, asked, chosen, scope, limit, progress))

    def pool(
        self,
        topics: str | Iterable[str],
        scope: Scope = EVERYTHING,
        *,
        methods: Iterable[str] = (),
        design: Design | None = None,
        progress: Progress = _silent,
    ) -> Pool:
        """A blind sheet of sentences to judge, and the key that tells where each came from."""
        from .analysis.evaluation.pooling import Design, draw_pool
        from .analysis.evaluation.runs import rank_topics

        asked, chosen = _names(topics), _names(methods)

        def draw(snapshot: Snapshot) -> Pool:
            runs = rank_topics(snapshot, asked, chosen, scope, 0, progress)
            return draw_pool(snapshot, runs, scope, design or Design())

        return self._measure(self._kept(("pool", tuple(asked), tuple(chosen), scope, design), draw))

    def judged(self, sheet: AnyPath | Iterable[SheetItem]) -> list[SheetItem]:
        """A pool's sheet, or the file of one, with the labels that `judge` recorded. The file is only read."""
        from .analysis.evaluation.sheets import filled, read_pool_sheet

        return filled(read_pool_sheet(Path(sheet)) if isinstance(sheet, str | os.PathLike) else sheet, self.notes())

    def experiment(
        self,
        name: str,
        topics: str | Iterable[str] = (),
        scope: Scope = EVERYTHING,
        *,
        labels: AnyPath | None = None,
        methods: str | Iterable[str] = (),
        top: int | None = None,
        progress: Progress = _silent,
    ) -> Results[Any]:
        """One of the papers' experiments. docs/guides/evaluation.md names them and says what each takes."""
        from .analysis.evaluation.experiments.catalog import run
        from .analysis.evaluation.experiments.design import ExperimentSetup

        topics, methods = _names(topics), _names(methods)
        setup = ExperimentSetup(topics, Path(labels) if labels else None, methods, top, scope, progress)
        return run(name, setup, self._measure)

    def expansion_terms(self, scope: Scope = EVERYTHING) -> Results[ExpansionTerm]:
        """The temporal modifiers and context terms of this archive, for expanding a query."""
        from .retrieval.events.mining import archive_terms

        terms = tuple(self._read(lambda snapshot: archive_terms(snapshot, scope), searchable=False))
        return Results(terms, len(terms))

    def _read(self, ask: Callable[[Snapshot], Answer], *, searchable: bool = True, private: bool = False) -> Answer:
        return _retried(lambda: open_with_notes(self.folder, searchable=searchable, private=private), ask)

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

    def _kept(self, key: Hashable, ask: Callable[[Snapshot], Answer]) -> Callable[[Snapshot], Answer]:
        """`ask`, answered from the cache if there is one."""
        return lambda snapshot: self._cache.get(snapshot, key, lambda: ask(snapshot))

    def _measure(self, ask: Callable[[Snapshot], Answer]) -> Answer:
        """An evaluation sees the machine's work without people's corrections."""
        return _retried(lambda: open_snapshot(self.folder), ask)


def _retried(opening: Callable[[], AbstractContextManager[Snapshot]], ask: Callable[[Snapshot], Answer]) -> Answer:
    while True:
        with suppress(ArchiveReplacedError), opening() as snapshot:
            return ask(snapshot)


def tag(paths: AnyPath | Iterable[AnyPath], options: ReadOptions = AS_FOUND, *, workers: int | None = None) -> Tagging:
    """Read and annotate files as `Archive.ingest` would, storing nothing."""
    from .ingest.tagging import Tagging

    return Tagging(_paths(paths), options, workers)


def train(paths: AnyPath | Iterable[AnyPath], features: str | Iterable[str] = ()) -> Training:
    """Cross-validate combinations of features, such as "UG+PP", on labelled triples, and fit the best."""
    from .retrieval.events import training, triples
    from .retrieval.events.filter import SHIPPED_FEATURES, parse_features

    asked = [features] if isinstance(features, str) else list(features) or [SHIPPED_FEATURES]
    combinations = [parse_features(notation) for notation in asked]
    return training.train(triples.read_triples(_paths(paths)), combinations)
