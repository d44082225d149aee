"""What numbers were forecast, and what did they turn out to be?"""

from typing import Annotated

from typer import Option

from . import options
from .options import DEFAULT_ARCHIVE, Format, limit_for, open_archive, topics_asked
from .output import answer


def figures(
    query: options.Query = None,
    topics: options.Topics = None,
    related: options.Related = False,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    check: Annotated[int, Option(min=0, metavar="N", help="Predictions with figures to read; 0 is all.")] = 300,
    due: options.Due = None,
    deadline: options.Deadline = None,
    dated: options.Dated = False,
    undated: options.Undated = False,
    kind: options.Kinds = None,
    speaker: options.Speaker = None,
    about: options.About = None,
    limit: options.Limit = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """List forecast figures beside what they turned out to be.

    Each number, range or bound is one row, and those with an actual come first. The error is the actual
    less the forecast. CSV and JSON Lines quote both sentences.

    Example: chronoseek figures deficit
    """
    from ..analysis.figures.table import ForecastFigure
    from ..archive import Scope
    from ..views import figures as views

    opened, scope = open_archive(archive), Scope.of(as_of, since, until, source)
    wanted, most = options.conditions(due, deadline, dated, undated, kind, speaker, about), limit_for(limit, form)
    answer(
        topics_asked(query, topics, optional=True),
        lambda topic: opened.figures(topic, scope, related=related, check=check, limit=most, **wanted),
        ForecastFigure,
        views.figures,
        form,
    )
