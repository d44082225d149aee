"""The calls that measure methods against labels."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..index.snapshot import Snapshot
from ..retrieval.query.scope import EVERYTHING, Scope
from ..retrieval.results import Results
from .base import AnyPath, ArchiveBase, as_names, silent

if TYPE_CHECKING:
    from ..analysis.evaluation.kept_pools import Draw
    from ..analysis.evaluation.pooling import Design, Pool, SheetItem
    from ..analysis.evaluation.resampling import Resampling
    from ..analysis.evaluation.runs import Runs
    from ..analysis.evaluation.scoring import Evaluation
    from ..ingest.pipeline import Progress


class ArchiveEvaluation(ArchiveBase):
    def evaluate_outcomes(
        self,
        labels: AnyPath,
        *,
        methods: Iterable[str] = (),
        corpus: str | None = None,
        resampling: Resampling | None = None,
        progress: Progress = silent,
    ) -> Evaluation:
        """Score the verdicts of some methods, or of all, on a file of labelled claims."""
        from ..analysis.evaluation.outcomes import evaluate_outcomes
        from ..analysis.evaluation.resampling import USUAL

        chosen, how = list(methods), resampling or USUAL
        return self._measure(lambda snapshot: evaluate_outcomes(snapshot, Path(labels), chosen, corpus, how, progress))

    def runs(
        self,
        topics: str | Iterable[str],
        scope: Scope = EVERYTHING,
        *,
        methods: Iterable[str] = (),
        limit: int = 0,
        progress: Progress = silent,
    ) -> Runs:
        """The ids that some prediction methods, or all, rank for each topic."""
        from ..analysis.evaluation.runs import rank_topics

        asked, chosen = as_names(topics), as_names(methods)
        return self._measure(lambda snapshot: rank_topics(snapshot, asked, chosen, scope, limit, progress))

    def pool(
        self,
        topics: str | Iterable[str],
        scope: Scope = EVERYTHING,
        *,
        methods: Iterable[str] = (),
        design: Design | None = None,
        progress: Progress = silent,
    ) -> Pool:
        """A blind sheet of sentences to judge, and the key that tells where each came from."""
        from ..analysis.evaluation.pooling import Design, draw_pool
        from ..analysis.evaluation.runs import rank_topics

        asked, chosen = as_names(topics), as_names(methods)

        def draw(snapshot: Snapshot) -> Pool:
            runs = rank_topics(snapshot, asked, chosen, scope, 0, progress)
            return draw_pool(snapshot, runs, scope, design or Design())

        return self._measure(self._kept(("pool", tuple(asked), tuple(chosen), scope, design), draw))

    def kept_pool(
        self, topics: str | Iterable[str], scope: Scope = EVERYTHING, *, number: int = 1, keep: bool = False
    ) -> Pool:
        """The default `pool`, with its labels. Once asked for with `keep`, each topic stays as it was then drawn.

        A higher `number` is another pool of the same topics. Of the scope, only `as_of` counts.
        """
        from ..analysis.evaluation import kept_pools
        from ..analysis.evaluation.sheets import filled

        def drawn(draw: kept_pools.Draw) -> Pool:
            if found := kept_pools.kept(self.folders[0], draw):
                return found
            fresh = self.pool(draw.topic, Scope(draw.as_of))
            if keep and fresh.key:
                self._amend(lambda _: kept_pools.keep(self.folders[0], draw, fresh))
            return fresh

        pools = [drawn(kept_pools.Draw(topic, scope.as_of, number)) for topic in as_names(topics)]
        pool = self._measure(lambda snapshot: kept_pools.joined(snapshot, pools))
        return replace(
            pool, sheet=tuple(item for item in filled(pool.sheet, self.notes()) if item.sentence or item.label)
        )

    def pools_begun(self, scope: Scope = EVERYTHING) -> dict[Draw, int]:
        """How many labels each kept pool has, and each other topic that was judged. `as_of` hides later pools."""
        from ..analysis.evaluation.sheets import labels_given

        return {draw: n for draw, n in labels_given(self.folders[0], self.notes()).items() if draw.as_of <= scope.as_of}

    def judged(self, sheet: AnyPath | Iterable[SheetItem], scope: Scope = EVERYTHING) -> list[SheetItem]:
        """A pool's sheet, or the file of one, with the labels that `judge` recorded. The file is only read."""
        from ..analysis.evaluation.sheets import filled, published_by, read_pool_sheet

        items = filled(read_pool_sheet(Path(sheet)) if isinstance(sheet, str | os.PathLike) else sheet, self.notes())
        return items if scope.as_of == date.max else self._measure(lambda s: published_by(s, items, scope.as_of))

    def judge(self, topic: str, prediction: str, is_prediction: bool | None, *, sheet: AnyPath | None = None) -> None:
        """Record a label for a sentence of a pool, or with None withdraw it, and any that the file `sheet` gives it."""
        from ..analysis.evaluation.sheets import stored_label
        from ..analysis.reviewing import judge

        label = stored_label(topic, prediction, is_prediction, Path(sheet) if sheet else None)
        self._amend(lambda snapshot: judge(snapshot, topic, prediction, label))

    def experiment(
        self,
        name: str,
        topics: str | Iterable[str] = (),
        scope: Scope = EVERYTHING,
        *,
        labels: AnyPath | None = None,
        methods: str | Iterable[str] = (),
        top: int | None = None,
        progress: Progress = silent,
    ) -> Results[Any]:
        """One of the papers' experiments. docs/guides/evaluation.md names them and says what each takes."""
        from ..analysis.evaluation.experiments.catalog import run
        from ..analysis.evaluation.experiments.design import ExperimentSetup

        topics, methods = as_names(topics), as_names(methods)
        setup = ExperimentSetup(topics, Path(labels) if labels else None, methods, top, scope, progress)
        return run(name, setup, self._measure)
