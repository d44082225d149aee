"""Commands that read files or change an archive."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from . import options
from .options import DEFAULT_ARCHIVE, Format, open_archive, read_options
from .output import display, progress_shown, remark, write_rows

if TYPE_CHECKING:
    from ..ingest.pipeline import IngestReport
    from ..ingest.readers.base import Problem

SOME_INPUT_UNREAD = 3
TOTALS = ("found", "added", "already_there", "undated", "failed")


def ingest(
    paths: options.Paths,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    field: options.Fields = None,
    date_order: options.DateOrder = None,
    century: options.Century = None,
    encoding: options.Encoding = None,
    workers: options.Workers = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Add the articles in files and folders to an archive.

    Reads JSON Lines, CSV, Parquet and Reuters-21578 SGML, compressed or not. Running it again adds
    nothing. Each record that is undated or unreadable is listed, and the exit status is then 3.

    Example: chronoseek ingest sample_corpus
    """
    how = read_options(field, date_order, century, encoding)
    with progress_shown("Ingesting") as progress:
        report = open_archive(archive).ingest(paths, how, workers=workers, progress=progress)
    _list(report.problems, report.remarks)
    if form == Format.TABLE:
        print(totals_line(report))
    else:
        write_rows([{name: getattr(report, name) for name in TOTALS}], TOTALS, form)
    raise typer.Exit(SOME_INPUT_UNREAD if report.problems else 0)


def totals_line(report: "IngestReport") -> str:
    found, *parts = (f"{getattr(report, name):,} {name.replace('_', ' ')}" for name in TOTALS)
    return f"{found} = {' + '.join(parts)}"


def _list(problems: Sequence["Problem"], remarks: Sequence[str]) -> None:
    remark(*problems, *remarks)
    if problems:
        reasons = Counter(problem.reason for problem in problems).most_common()
        remark("Left out: " + ", ".join(f"{count:,} {reason}" for reason, count in reasons) + ".")


def tag(
    paths: options.Paths,
    field: options.Fields = None,
    date_order: options.DateOrder = None,
    century: options.Century = None,
    encoding: options.Encoding = None,
    workers: options.Workers = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Show the sentences, dates and predictions in files, without an archive.

    Example: chronoseek tag sample_corpus --format jsonl
    """
    from .. import archive
    from ..views import articles, rows

    tagging = archive.tag(paths, read_options(field, date_order, century, encoding), workers=workers)
    if form == Format.TABLE:
        for annotated in tagging:
            display(articles.article(annotated))
    else:
        write_rows(map(rows.article_row, tagging), rows.ARTICLE_COLUMNS, form)
    _list(tagging.problems, tagging.remarks)
    raise typer.Exit(SOME_INPUT_UNREAD if tagging.problems else 0)


def reannotate(
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    everything: Annotated[bool, typer.Option("--all", help="Also read articles that are up to date.")] = False,
    workers: options.Workers = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Bring an archive up to date with this version's annotators.

    Works from the stored text, so the original files are not needed. It also rebuilds an index that
    is missing or was made with another stemmer.

    Example: chronoseek reannotate
    """
    with progress_shown("Reannotating") as progress:
        report = open_archive(archive).reannotate(everything=everything, workers=workers, progress=progress)
    if form == Format.TABLE:
        print(f"{report.reannotated:,} of {report.articles:,} articles were read again. The archive is up to date.")
    else:
        write_rows([vars(report)], list(vars(report)), form)
