"""Who expected what, side by side."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.errors import UsageError
from . import options
from .forecasters import NoCheck
from .options import DEFAULT_ARCHIVE, Format, open_archive
from .output import answer, progress_shown

CHECKED_OF_A_SIDE = 50


def compare(
    query: options.Query = None,
    topic: Annotated[list[str] | None, Option(metavar="QUERY", help="A topic to compare. Repeatable.")] = None,
    source: Annotated[list[str] | None, Option(metavar="NAME", help="A source to compare. Repeatable.")] = None,
    speaker: Annotated[list[str] | None, Option(metavar="NAME", help="A forecaster to compare. Repeatable.")] = None,
    period: Annotated[
        list[str] | None, Option("--period", metavar="PERIOD", help="A time of publication to compare. Repeatable.")
    ] = None,
    related: options.Related = False,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    check: Annotated[
        int, Option(min=0, metavar="N", help="Predictions of each side to check against later articles; 0 is all.")
    ] = CHECKED_OF_A_SIDE,
    no_check: NoCheck = False,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the rates over time, as .svg or .png.")] = None,
    due: options.Due = None,
    deadline: options.Deadline = None,
    dated: options.Dated = False,
    undated: options.Undated = False,
    kind: options.Kinds = None,
    about: options.About = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Put topics, sources, speakers or periods side by side.

    Repeat one of --topic, --source, --speaker and --period to name the sides. A QUERY, or any other of
    them given once, narrows every side.

    Example: chronoseek compare --topic bridge --topic reservoir
    """
    from ..analysis.forecasters.comparison import ComparedSide
    from ..archive import Scope
    from ..views import comparisons as views

    if query and topic:
        raise UsageError("Give either a QUERY or --topic.")
    if plot and plot.suffix.lower() not in (".svg", ".png"):
        raise UsageError("A plot's file name ends in .svg or .png.")
    with progress_shown("Checking", "predictions") as progress:
        sides = open_archive(archive).compare(
            topic or " ".join(query or ()),
            Scope.of(as_of, since, until, source),
            related=related,
            periods=period or (),
            check=None if no_check else check,
            progress=progress,
            **options.conditions(due, deadline, dated, undated, kind, speaker, about),
        )
    answer([""], lambda _: sides, ComparedSide, views.comparison, form)
    if plot:
        from ..views.comparison_chart import save_comparison

        save_comparison(sides.rows, plot)
