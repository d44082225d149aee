"""The archive in a browser."""

from pathlib import Path
from typing import Annotated

from typer import Option

from . import options
from .options import DEFAULT_ARCHIVE
from .output import remark


def serve(
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    port: Annotated[int, Option(min=0, max=65_535, metavar="N", help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. On any but this machine's loopback, it is read-only.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Answer to this name too, read-only. Repeatable.")
    ] = None,
    read_only: Annotated[bool, Option("--read-only", help="Take no corrections, even on loopback.")] = False,
    prefix: Annotated[
        str, Option(metavar="PATH", help="The path at which a proxy serves it, such as /news. Read-only.")
    ] = "",
    pool: Annotated[
        Path | None, Option(metavar="DIR", help="Judge the sheet that `eval pool` wrote here. It is only read.")
    ] = None,
) -> None:
    """Open the archive as a reading room in the browser.

    It runs until Ctrl+C, and picks up articles as they are ingested.

    Example: chronoseek serve --port 8080
    """
    from ..web.server import serve as listen

    def ready(url: str, public: bool) -> None:
        print(f"The reading room is open at {url}", flush=True)
        remark("It is read-only. " * public + "Press Ctrl+C to close it.")

    sheet = pool / "sheet.csv" if pool and pool.is_dir() else pool
    listen(archive, host, port, names=allow_host or (), prefix=prefix, read_only=read_only, sheet=sheet, ready=ready)
