"""Batch reports."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from . import options
from .ingest import SOME_INPUT_UNREAD
from .options import DEFAULT_ARCHIVE, Sort, open_archive, topics_asked
from .output import progress_shown, remark


def report(
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the page and the spreadsheets.")],
    topics: Annotated[
        Path | None, Argument(metavar="[TOPICS]", help="A text file with one topic a line, or a sheet of them.")
    ] = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    related: options.Related = False,
    check: Annotated[
        int, Option(min=0, metavar="N", help="Predictions per topic to check against later articles; 0 is all.")
    ] = 20,
    due: options.Due = None,
    deadline: options.Deadline = None,
    dated: options.Dated = False,
    undated: options.Undated = False,
    kind: options.Kinds = None,
    speaker: options.Speaker = None,
    sort: options.SortOption = Sort.BEST,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Write each topic's predictions, timeline and outcomes as one HTML page, and as CSV, XLSX, Parquet and RIS.

    Without TOPICS it reports on all predictions that pass the filters.
    A topic that cannot be asked fails alone, and the exit status is then 3.

    Example: chronoseek report topics.txt --out report
    """
    from ..archive import Scope

    asked, scope = topics_asked(None, topics, optional=True), Scope.of(as_of, since, until, source)
    wanted = options.conditions(due, deadline, dated, undated, kind, speaker)
    with progress_shown("Reporting", "topics") as progress:
        written = open_archive(archive).report(
            asked,
            out,
            scope,
            related=related,
            check=check,
            sort=sort,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **wanted,
        )
    failed = [f'"{topic.topic[:60]}" failed: {topic.error}' for topic in written.topics if topic.error]
    remark(*written.remarks, *failed)
    print(out / "report.html")
    raise typer.Exit(SOME_INPUT_UNREAD if failed else 0)
