"""Batch reports."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from . import options
from .ingest import SOME_INPUT_UNREAD
from .options import DEFAULT_ARCHIVE, Sort, open_archive
from .outcomes import VerdictChoice
from .output import progress_shown, remark

if TYPE_CHECKING:
    from ..analysis.reports.topics import AskedTopic


def report(
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the page and the spreadsheets.")],
    topics: Annotated[
        Path | None, Argument(metavar="[TOPICS]", help="A text file with one topic a line, or a sheet of them.")
    ] = None,
    topic: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="A topic as a line of TOPICS gives it, with any flags of its own. Repeatable."),
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The title of the whole report.")] = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    related: options.Related = False,
    check: Annotated[
        int, Option(min=0, metavar="N", help="Predictions per topic to check against later articles; 0 is all.")
    ] = 100,
    due: options.Due = None,
    deadline: options.Deadline = None,
    dated: options.Dated = False,
    undated: options.Undated = False,
    kind: options.Kinds = None,
    speaker: options.Speaker = None,
    about: options.About = None,
    verdict: Annotated[
        list[VerdictChoice] | None,
        Option(case_sensitive=False, help="Of the predictions checked, keep those with this verdict. Repeatable."),
    ] = None,
    sort: options.SortOption = Sort.BEST,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Write each topic's findings as one HTML page to hand over, and every row as CSV, XLSX, Parquet and RIS.

    A topic may have its own title and filters: as flags after its query, or in columns of those names.
    Without any topic it reports on all predictions that pass the filters.
    A topic that cannot be asked fails alone, and the exit status is then 3.

    Example: chronoseek report topics.txt --topic "bridge --title The crossing --since 1990" --out report
    """
    from ..archive import Scope
    from ..files.topic_options import typed_options

    asked: list[AskedTopic] = [*([topics] if topics else []), *map(typed_options, topic or ())]
    wanted = options.conditions(due, deadline, dated, undated, kind, speaker, about)
    with progress_shown("Reporting", "predictions checked") as progress:
        written = open_archive(archive).report(
            asked or "",
            out,
            Scope.of(as_of, since, until, source),
            title=title,
            related=related,
            check=check,
            verdict=verdict,
            sort=sort,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **wanted,
        )
    remark(*written.remarks)
    for own in written.topics:
        name = f'"{(own.asked.title or own.topic)[:60]}"' if own.asked.title or own.topic else "All predictions"
        remark(*(f"{name}: {message}" for message in own.remarks if message not in written.remarks))
        remark(*[f"{name} failed: {own.error}"] * bool(own.error))
    checked, found = sum(own.checked for own in written.topics), sum(own.found for own in written.topics)
    more = " A higher --check checks more of each topic, and --check 0 all." * (checked < found)
    remark(f"Checked {checked:,} of {found:,} predictions against later articles.{more}")
    print(out / "report.html")
    raise typer.Exit(SOME_INPUT_UNREAD if any(own.error for own in written.topics) else 0)
