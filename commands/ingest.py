"""Commands that read files."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import options
from .options import DEFAULT_ARCHIVE, Format, open_archive, read_options
from .output import display, progress_shown, remark, write_rows

if TYPE_CHECKING:
    from ..archive import Archive, ReadOptions
    from ..ingest.pipeline import IngestReport
    from ..ingest.readers.base import Problem

SOME_INPUT_UNREAD = 3
LINES_NAMED = 20
TOTALS = ("found", "added", "already_there", "undated", "failed")
COUNTS = (*TOTALS, "ingest", "kept_out", "redated")


def ingest(
    paths: options.Paths,
    archive: options.OneArchive = DEFAULT_ARCHIVE,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be read, and store nothing.")] = False,
    restore: Annotated[bool, typer.Option("--restore", help="Bring back articles that were removed.")] = False,
    field: options.Fields = None,
    date_order: options.DateOrder = None,
    century: options.Century = None,
    encoding: options.Encoding = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Add the articles in files and folders to an archive.

    Knows these by content, also inside zip, tar, gz and bz2: CSV, XLSX, JSON, Parquet, dated text and Word files,
    mail; Nexis, ProQuest and Factiva exports; PDF, METS, ALTO, PAGE, Chronicling America; web pages, WARC, WACZ, RSS,
    Atom, WordPress; NYT, Guardian and Washington Post JSON; NITF, TREC, Gigaword, Reuters-21578, NewsML
    and ninjs. Running it again adds nothing, and what was removed stays out. Whatever is undated or
    unreadable is listed, and the exit status is then 3.

    Example: chronoseek ingest sample_corpus
    """
    how = read_options(field, date_order, century, encoding)
    if dry_run:
        raise typer.Exit(_preview(open_archive(archive), paths, how, restore, workers, form))
    with progress_shown("Ingesting") as progress:
        report = open_archive(archive).ingest(
            paths, how, restore=restore, workers=workers, scheduler=scheduler, progress=progress
        )
    _list(report.problems, report.remarks)
    if form == Format.TABLE:
        print(totals_line(report))
    else:
        write_rows([{name: getattr(report, name) for name in COUNTS}], COUNTS, form)
    raise typer.Exit(SOME_INPUT_UNREAD if report.problems else 0)


def _preview(
    archive: "Archive", paths: list[Path], how: "ReadOptions", restore: bool, workers: int | None, form: Format
) -> int:
    from ..views import previews

    with progress_shown("Reading") as progress:
        report = archive.preview(paths, how, restore=restore, workers=workers, progress=progress)
    _list(report.problems, report.remarks)
    if form == Format.TABLE:
        display(previews.preview(report))
        print(f"Nothing was stored. An ingest would give: {totals_line(report)}")
    else:
        write_rows([row := previews.preview_row(report)], list(row), form)
    return SOME_INPUT_UNREAD if report.problems else 0


def totals_line(report: "IngestReport") -> str:
    names = (*TOTALS, "kept_out") if report.kept_out else TOTALS
    found, *parts = (f"{getattr(report, name):,} {name.replace('_', ' ')}" for name in names)
    return f"{found} = {' + '.join(parts)}"


def _list(problems: Sequence["Problem"], remarks: Sequence[str]) -> None:
    """Records in a row that fail alike are told once."""
    for _, alike in groupby(problems, lambda problem: (problem.file, problem.message)):
        first, *rest = alike
        lines = ", ".join(str(problem.line) for problem in rest[:LINES_NAMED]) + ", …" * (len(rest) > LINES_NAMED)
        remark(f"{first} Likewise {len(rest):,} more, at line {lines}" if rest else first)
    remark(*dict.fromkeys(remarks))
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
