"""Commands that show what an archive holds."""

from typing import Annotated

from typer import Argument

from ..views import rows
from ..views.terminal import plain, table
from . import options
from .options import DEFAULT_ARCHIVE, Format, open_archive
from .output import display, remark, write_rows

MOST_TABLE_ROWS = 1000


def info(archive: options.ArchiveOption = DEFAULT_ARCHIVE, form: options.FormatOption = Format.TABLE) -> None:
    """Count an archive's articles, sentences and predictions, and list its sources.

    Example: chronoseek info
    """
    from ..views import articles

    summary = open_archive(archive).info()
    if form == Format.TABLE:
        display(articles.info(summary))
    else:
        write_rows([row := rows.as_row(summary)], list(row), form)
    if summary.outdated_articles:
        remark(f"{summary.outdated_articles:,} articles were read by other annotators. Run `chronoseek reannotate`.")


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
    """Query the tables articles, sentences, times and predictions. Nothing can be changed.

    Example: chronoseek sql "SELECT kind, count(*) FROM predictions GROUP BY kind"
    """
    result = open_archive(archive).sql(statement)
    if form != Format.TABLE:
        write_rows(rows.table_rows(result), result.column_names, form)
        return
    shown = list(rows.table_rows(result.slice(0, MOST_TABLE_ROWS)))
    display(table(result.column_names, ([plain(cell) for cell in row.values()] for row in shown)))
    if result.num_rows > len(shown):
        remark(f"{len(shown):,} of {result.num_rows:,} rows shown; --format csv gives them all.")
