"""Commands that show what an archive holds."""

from typing import Annotated

from typer import Argument, Option

from ..views import rows
from ..views.terminal import plain, table
from . import options
from .options import DEFAULT_ARCHIVE, Format, open_archive
from .output import display, remark, write_rows

MOST_TABLE_ROWS = 1000


def info(
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    source: Annotated[str | None, Option(metavar="NAME", help="In a table, show the months of this source.")] = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Show what an archive holds: counts, months and gaps, sources, languages and ingests.

    Example: chronoseek info
    """
    from ..views import holdings

    summary = open_archive(archive).info()
    if form == Format.TABLE:
        display(holdings.info(summary, source))
    else:
        write_rows([row := rows.as_row(summary)], list(row), form)
    remark(*summary.remarks)


def show(
    article: Annotated[str, Argument(metavar="ARTICLE", help="An article's id or key, or a prediction's id.")],
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Show an article in full, with its origin, dates and predictions.

    Example: chronoseek show gazette-2001-03-20
    """
    from ..views import articles

    annotated = open_archive(archive).show(article)
    if form == Format.TABLE:
        display(articles.article(annotated))
    else:
        write_rows([rows.article_row(annotated)], rows.ARTICLE_COLUMNS, form)


def sql(
    statement: Annotated[str, Argument(metavar="SQL", help="One SELECT, in DuckDB's dialect.")],
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Query the tables articles, sentences, times, predictions, copies and notes. Nothing can be changed.

    Example: chronoseek sql "SELECT kind, count(*) FROM predictions GROUP BY kind"
    """
    result = open_archive(archive).sql(statement)
    remark(*map(bytes.decode, (result.schema.metadata or {}).values()))
    if form != Format.TABLE:
        write_rows(rows.table_rows(result), result.column_names, form)
        return
    shown = list(rows.table_rows(result.slice(0, MOST_TABLE_ROWS)))
    display(table(result.column_names, ([plain(cell) for cell in row.values()] for row in shown)))
    if result.num_rows > len(shown):
        remark(f"{len(shown):,} of {result.num_rows:,} rows shown; --format csv gives them all.")
