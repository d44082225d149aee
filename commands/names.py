"""Correcting who is who."""

from typing import Annotated

import typer
from typer import Argument, Option

from . import options
from .maintenance import tell_gone
from .options import DEFAULT_ARCHIVE, open_archive
from .output import remark

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="""Merge, split and rename forecasters.

    These corrections survive `reannotate`.

    Example: chronoseek names rename "Ennor Tidal Power" "Ennor Tidal"
    """,
)

Name = Annotated[str, Argument(metavar="NAME", show_default=False, help="A forecaster's name, in quotes.")]


@app.command()
def merge(
    names: Annotated[list[str], Argument(metavar="NAME...", show_default=False, help="Names, each in quotes.")],
    into: Annotated[str, Option(metavar="NAME", show_default=False, help="The forecaster that they are.")],
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
) -> None:
    """Make several forecasters one.

    Example: chronoseek names merge "Ada Vane" --into "Ada Penrose"
    """
    open_archive(archive).merge_forecasters(names, into)
    remark(f'Merged into "{into}".')


@app.command()
def split(
    name: Name,
    prediction: Annotated[
        list[str] | None, Option(metavar="ID", help="Give this prediction to NAME, who may be new. Repeatable.")
    ] = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
) -> None:
    """Make one spelling a forecaster of its own, or give some predictions to another.

    Example: chronoseek names split "Tom Vane"
    """
    open_archive(archive).split_forecaster(name, prediction or ())
    remark(f'Credited to "{name}".' if prediction else f'"{name}" now stands apart.')


@app.command()
def rename(
    name: Name,
    new_name: Annotated[str, Argument(metavar="NEW_NAME", show_default=False, help="The name to show.")],
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
) -> None:
    """Choose the name that is shown for a forecaster. The old one still finds them.

    Example: chronoseek names rename "Ennor Tidal Power" "Ennor Tidal"
    """
    open_archive(archive).rename_forecaster(name, new_name)
    remark(f'Renamed to "{new_name}".')


@app.command()
def undo(name: Name, archive: options.ArchiveOption = DEFAULT_ARCHIVE) -> None:
    """Withdraw every merge, split and renaming that has this name on either side.

    Example: chronoseek names undo "Ennor Tidal"
    """
    tell_gone("Withdrawn.", open_archive(archive).restore_forecaster(name))
