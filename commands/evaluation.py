"""How good is it, on my own labels?"""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ..core.errors import InputError, UsageError
from . import experiments, options, pooling
from .options import DEFAULT_ARCHIVE, Format, open_archive
from .outcomes import CheckingMethod
from .output import answer, progress_shown
from .pooling import RESAMPLES, Resamples, Seed, wrote

if TYPE_CHECKING:
    from ..analysis.evaluation.resampling import Resampling
    from ..analysis.evaluation.scoring import Evaluation
    from ..core.records import Published

app = Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Measure precision and recall on your own labels.\n\nExample: chronoseek eval predictions labels.csv",
)

Labels = Annotated[Path, Argument(metavar="LABELS", show_default=False, help="JSON Lines, CSV or XLSX.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="Also write the scores, errors and curves here.")]


class DateMatch(StrEnum):
    VALUE = "value"
    OVERLAP = "overlap"
    EXACT = "exact"


@app.command()
def dates(
    labels: Labels,
    match: Annotated[
        DateMatch, Option(case_sensitive=False, help="What is right: overlap and an equal value, overlap, or the span.")
    ] = DateMatch.VALUE,
    out: Out = None,
    resamples: Resamples = RESAMPLES,
    seed: Seed = 0,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Score the date tagger.

    Columns: published, text, and either times or, a row for each date, expression and value.

    Example: chronoseek eval dates dates.csv --out scores
    """
    from ..analysis.evaluation.dates import evaluate_dates

    _report(lambda how: evaluate_dates(labels, match=match, resampling=how), resamples, seed, out, form)


@app.command()
def predictions(
    labels: Labels,
    published: Annotated[str | None, Option(metavar="DATE", help="The publication date of rows without one.")] = None,
    out: Out = None,
    resamples: Resamples = RESAMPLES,
    seed: Seed = 0,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Score the prediction detector.

    Columns: published, text, label (1 or 0), and doc if rows share an article.

    Example: chronoseek eval predictions labels.csv --out scores
    """
    from ..analysis.evaluation.predictions import evaluate_predictions

    day = None if published is None else _published(published)
    _report(lambda how: evaluate_predictions(labels, published=day, resampling=how), resamples, seed, out, form)


@app.command("filter")
def event_filter(
    labels: Labels,
    own: Annotated[Path | None, Option("--filter", metavar="FILE", help="Also score this one, from `train`.")] = None,
    out: Out = None,
    resamples: Resamples = RESAMPLES,
    seed: Seed = 0,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Score the event filter, end to end.

    Columns: text, query, year, label (1 or 0), and published, title and doc if known.

    Example: chronoseek eval filter triples.csv --out scores
    """
    from ..analysis.evaluation.filter import evaluate_filter

    _report(lambda how: evaluate_filter(labels, filter=own, resampling=how), resamples, seed, out, form)


@app.command()
def outcomes(
    labels: Labels,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    method: Annotated[
        list[CheckingMethod] | None, Option(case_sensitive=False, help="Only this method. Repeatable.")
    ] = None,
    corpus: Annotated[str | None, Option(metavar="NAME", help="Only rows with this in their column corpus.")] = None,
    out: Out = None,
    resamples: Resamples = RESAMPLES,
    seed: Seed = 0,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Score the verdicts on labelled claims.

    Columns: published, text, outcome (happened, contradicted or unreported), and decided_on and title if known.

    Example: chronoseek eval outcomes claims.csv --out scores
    """

    def evaluate(how: "Resampling") -> "Evaluation":
        with progress_shown("Checking") as progress:
            return open_archive(archive).evaluate_outcomes(
                labels, methods=[m.value for m in method or ()], corpus=corpus, resampling=how, progress=progress
            )

    _report(evaluate, resamples, seed, out, form)


for command in (pooling.pool, pooling.run, pooling.trec, experiments.experiment):
    app.command()(command)


def _report(
    evaluate: Callable[["Resampling"], "Evaluation"], resamples: int, seed: int, out: Path | None, form: Format
) -> None:
    from ..analysis.evaluation.resampling import Resampling
    from ..analysis.evaluation.scoring import Score
    from ..views.evaluation import scores
    from ..views.evaluation_files import EVALUATION_FILES, require_free, save_evaluation

    if out:
        require_free(out, EVALUATION_FILES)
    evaluation = evaluate(Resampling(resamples, seed))
    answer([None], lambda _: evaluation, Score, scores, form)
    if out:
        wrote(save_evaluation(evaluation, out))


def _published(written: str) -> "Published":
    from ..files.sheets import SheetRow, published_in

    try:
        return published_in(SheetRow("--published", {"published": written}))
    except InputError as error:
        raise UsageError(str(error)) from None
