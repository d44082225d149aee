"""How good are the rankings of my topics? Pools to judge, and TREC files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..core.errors import ChronoseekError, UsageError
from ..core.windows import expand_wildcards
from . import options
from .options import DEFAULT_ARCHIVE, Format, open_archive, topics_asked
from .output import answer, progress_shown, remark

RESAMPLES = 1000

Resamples = Annotated[int, Option(min=1, max=100_000, metavar="N", help="Random draws for intervals and tests.")]
Seed = Annotated[int, Option(min=0, metavar="N", help="The same seed gives the same draws.")]
Methods = Annotated[
    list[str] | None, Option("--method", metavar="NAME", help="Only this method of `predictions`. Repeatable.")
]


def wrote(paths: Iterable[Path]) -> None:
    remark(f"Wrote {', '.join(map(str, paths))}.")


def pool(
    query: options.Query = None,
    topics: options.Topics = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the sheet and key or, with --judged, the estimates and qrels.")
    ] = None,
    method: Methods = None,
    depth: Annotated[int, Option(min=1, metavar="N", help="Sentences from the top of each method, per topic.")] = 20,
    sample: Annotated[
        int, Option(min=1, metavar="N", help="Sentences from lower down, and as many rejected ones, per topic.")
    ] = 30,
    judged: Annotated[Path | None, Option(metavar="SHEET", help="Score this filled sheet, CSV or XLSX.")] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="Its key. Unless given, key.jsonl beside it.")] = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    resamples: Resamples = RESAMPLES,
    seed: Seed = 0,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Draw a blind sheet to judge, or score one.

    Write 1 in the column label for a prediction about the topic, and 0 for anything else. Then give the
    sheet as --judged for each method's precision and estimated recall.

    Example: chronoseek eval pool bridge --out pool
    """
    from ..analysis.evaluation.pooling import Design
    from ..archive import Scope
    from ..views.evaluation_files import KEY, SHEET, require_free, save_pool

    if judged:
        if any((query, topics, method, as_of, since, until, source)):
            raise UsageError("--judged scores the sheet as it was drawn. Leave out the topics, methods and filters.")
        _score_sheet(judged, key or judged.parent / KEY, resamples, seed, out, form)
        return
    if key or not out:
        raise UsageError("Give a QUERY and --out DIR to draw a sheet, or --judged SHEET to score one.")
    asked, scope = topics_asked(query, topics), Scope.of(as_of, since, until, source)
    require_free(out, (SHEET, KEY))
    with progress_shown("Pooling") as progress:
        drawn = open_archive(archive).pool(
            asked, scope, methods=method or (), design=Design(depth, sample, seed), progress=progress
        )
    remark(*drawn.remarks)
    if not drawn.sheet:
        raise ChronoseekError("There is nothing to judge. Try other topics.")
    wrote(save_pool(drawn, out))
    remark(f"Label the sheet's {len(drawn.sheet):,} rows 1 or 0 without looking at the key, then give it as --judged.")


def _score_sheet(sheet: Path, key: Path, resamples: int, seed: int, out: Path | None, form: Format) -> None:
    from ..analysis.evaluation.estimates import Estimate, estimate
    from ..analysis.evaluation.judgments import read_judgments
    from ..analysis.evaluation.resampling import Resampling
    from ..views import evaluation as views
    from ..views.evaluation_files import save_judgments

    judgments = read_judgments(sheet, key)
    estimates = estimate(judgments, Resampling(resamples, seed))
    answer([None], lambda _: estimates, Estimate, views.estimates, form)
    if out:
        wrote(save_judgments(judgments, estimates, out))


def run(
    out: Annotated[Path, Option(metavar="DIR", help="For the files, such as detector.run.")],
    query: options.Query = None,
    topics: options.Topics = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    method: Methods = None,
    limit: Annotated[int, Option(min=0, metavar="N", help="Results per topic; 0 is all.")] = 1000,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
) -> None:
    """Write each prediction method's TREC run.

    Example: chronoseek eval run --topics topics.txt --out runs
    """
    from ..archive import Scope
    from ..views.evaluation_files import save_runs

    asked, scope = topics_asked(query, topics), Scope.of(as_of, since, until, source)
    with progress_shown("Ranking") as progress:
        runs = open_archive(archive).runs(asked, scope, methods=method or (), limit=limit, progress=progress)
    remark(*runs.remarks)
    for name, ranked in runs.by_method.items():
        remark(*(f'{name} found nothing for "{topic}".' for topic, ids in ranked.items() if not ids))
    wrote(save_runs(runs, out))


def trec(
    qrels: Annotated[Path, Argument(metavar="QRELS", show_default=False, help="Judgments: topic 0 id relevance.")],
    runs: Annotated[
        list[Path],
        Argument(
            metavar="RUN...", callback=expand_wildcards, show_default=False, help="Each is compared with the first."
        ),
    ],
    measure: Annotated[
        list[str] | None, Option(metavar="NAME", help="As ir_measures spells it, such as P@50. Repeatable.")
    ] = None,
    resamples: Resamples = RESAMPLES,
    seed: Seed = 0,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Score TREC runs, from any system.

    A judged topic for which a run has no results counts as zero.

    Example: chronoseek eval trec pool.qrels runs/detector.run runs/tirt.run
    """
    from ..analysis.evaluation.ranking import evaluate_runs
    from ..analysis.evaluation.resampling import Resampling
    from ..analysis.evaluation.scoring import Score
    from ..views.evaluation import scores

    results = evaluate_runs(qrels, runs, measures=measure or (), resampling=Resampling(resamples, seed))
    answer([None], lambda _: results, Score, scores, form)
