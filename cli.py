"""The `chronoseek` command. Exit status: 0 done, 1 failed, 2 wrong usage, 3 some input was left out."""

import gc
import io
import sys
from typing import Annotated

import typer

from . import __version__
from .commands import (
    analyze,
    compare,
    demo,
    evaluation,
    events,
    experiments,
    figures,
    forecasters,
    ingest,
    inspection,
    maintenance,
    names,
    outcomes,
    queries,
    report,
    serve,
    terms,
)
from .commands.excluding import QueryCommand
from .commands.output import remark
from .core.errors import ChronoseekError, UsageError
from .core.windows import expand_home

NEW_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""At Python's own 700, looking for cycles takes a fifteenth of a short command."""

app = typer.Typer(
    name="chronoseek",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo.demo,
    ingest.ingest,
    queries.search,
    queries.predictions,
    events.events,
    outcomes.outcomes,
    figures.figures,
    forecasters.forecasters,
    forecasters.forecaster,
    forecasters.mentions,
    compare.compare,
    analyze.analyze,
    report.report,
    serve.serve,
    terms.terms,
    inspection.info,
    inspection.show,
    inspection.sql,
    ingest.tag,
    maintenance.correct,
    maintenance.remove,
    maintenance.export,
    maintenance.verify,
    maintenance.reannotate,
    events.train,
):
    app.command(cls=QueryCommand if "query" in command.__annotations__ else None)(command)
evaluation.app.command()(experiments.experiment)
app.add_typer(names.app, name="names")
app.add_typer(evaluation.app, name="eval")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"chronoseek {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Search a news archive for what it said about the future and the past.

    Example: chronoseek demo
    """


def main() -> None:
    gc.set_threshold(NEW_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")  # whatever the locale
    try:
        app(expand_home(sys.argv[1:]), windows_expand_args=False)  # Typer would take the query `elect*` for files
    except ChronoseekError as error:
        remark(error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    finally:
        gc.freeze()  # a last search for cycles in all that was imported would only delay the exit
