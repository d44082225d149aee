"""The `chronoseek` command. Exit status: 0 done, 1 failed, 2 wrong usage, 3 some input was left out."""

import atexit
import errno
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from . import __version__
from .commands.excluding import QueryCommand
from .core.errors import ChronoseekError, UsageError
from .core.windows import expand_home

NEW_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""At Python's own 700, looking for cycles takes a fifteenth of a short command."""

COMMANDS = {
    "demo": "demo",
    "ingest": "ingest",
    "search": "queries",
    "predictions": "queries",
    "events": "events",
    "outcomes": "outcomes",
    "figures": "figures",
    "forecasters": "forecasters",
    "forecaster": "forecasters",
    "mentions": "forecasters",
    "compare": "compare",
    "analyze": "analyze",
    "report": "report",
    "serve": "serve",
    "terms": "terms",
    "info": "inspection",
    "show": "inspection",
    "sql": "inspection",
    "tag": "ingest",
    "correct": "maintenance",
    "remove": "maintenance",
    "export": "maintenance",
    "verify": "maintenance",
    "reannotate": "maintenance",
    "train": "events",
}
"""In the order of the help, each with the module of `commands/` that has a function of its name."""
GROUPS = {"names": "names", "eval": "evaluation"}
"""Each with the module whose `app` it is."""


def build_app(asked: str | None = None) -> typer.Typer:
    """With every command, or if `asked` names one with that alone, so that the others need not be loaded."""
    app = typer.Typer(
        name="chronoseek",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    modules = COMMANDS | GROUPS
    for name in [asked] if asked in modules else modules:
        module = import_module(f".commands.{modules[name]}", __package__)
        if name in GROUPS:
            app.add_typer(module.app, name=name)
        else:
            command = getattr(module, name)
            app.command(cls=QueryCommand if "query" in command.__annotations__ else None)(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"chronoseek {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Search a news archive for what it said about the future and the past.

    Example: chronoseek demo
    """


def run(arguments: list[str]) -> None:
    """Run one command, and raise `SystemExit` with its status."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")  # whatever the locale
    app = build_app(next(iter(arguments), None))
    try:
        app(expand_home(arguments), windows_expand_args=False)  # Typer would take the query `elect*` for files
    except ChronoseekError as error:
        _fail(error, 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        _fail("The disk is full, so the output is incomplete.", 1)


def _fail(message: object, status: int) -> NoReturn:
    from .commands.output import remark

    remark(message)
    sys.exit(status)


def main() -> None:
    """`run` the command line, in a process that has nothing else to do."""
    gc.set_threshold(NEW_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(_leave_at_once)  # the first to be registered is the last to run
    try:
        run(sys.argv[1:])
    except BaseException as end:
        if not isinstance(end, SystemExit) or end.code:
            atexit.unregister(_leave_at_once)
        raise


def _leave_at_once() -> None:
    """After a success, skip taking apart each module and library, which is a tenth of a short command.

    Threads have ended and temporary folders are gone by now. Output that cannot be written is left to Python to report.
    """
    with suppress(OSError, ValueError):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(0)
