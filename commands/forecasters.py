"""Who predicted it?"""

from typing import Annotated

from typer import Argument, Option

from ..core.errors import UsageError
from . import options
from .options import DEFAULT_ARCHIVE, Format, Sort, limit_for, open_archive, topics_asked
from .output import answer, display, progress_shown, remark, write_rows

CHECKED_OF_ALL, CHECKED_OF_ONE = 100, 50

Check = Annotated[int, Option(min=0, metavar="N", help="Predictions to check against later articles; 0 is all.")]
NoCheck = Annotated[bool, Option("--no-check", help="Only count; check nothing.")]


def forecasters(
    query: options.Query = None,
    topics: options.Topics = None,
    related: options.Related = False,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    check: Check = CHECKED_OF_ALL,
    no_check: NoCheck = False,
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
    """List who predicts most about a topic, and how it went.

    Each person or body is one row, under all its names. Verdicts are from the best --check predictions
    of those listed, taken together.

    Example: chronoseek forecasters bridge
    """
    from ..analysis.forecasters.records import Forecaster, Forecasters
    from ..archive import Scope
    from ..views import forecasters as views

    opened, scope = open_archive(archive), Scope.of(as_of, since, until, source)
    wanted, most = options.conditions(due, deadline, dated, undated, kind, speaker, about), limit_for(limit, form)

    def ask(topic: str) -> Forecasters:
        with progress_shown("Checking", "predictions") as progress:
            checked = None if no_check else check
            return opened.forecasters(
                topic, scope, related=related, check=checked, limit=most, progress=progress, **wanted
            )

    answer(topics_asked(query, topics, optional=True), ask, Forecaster, views.forecasters, form)


def forecaster(
    name: Annotated[str, Argument(metavar="NAME", show_default=False, help="Any of the forecaster's names.")],
    query: options.Query = None,
    related: options.Related = False,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    check: Check = CHECKED_OF_ONE,
    no_check: NoCheck = False,
    due: options.Due = None,
    deadline: options.Deadline = None,
    dated: options.Dated = False,
    undated: options.Undated = False,
    kind: options.Kinds = None,
    about: options.About = None,
    sort: options.SortOption = Sort.BEST,
    limit: options.Limit = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Show what one person or body predicted, on what, how far ahead, and how it went.

    Put a name of several words in quotes. A QUERY after it narrows the record to one topic.

    Example: chronoseek forecaster "Desmond Pallister" bridge
    """
    from ..archive import Scope
    from ..views import forecasters as views

    if not name.strip():
        raise UsageError("Give the name of a forecaster. `forecasters` lists them.")
    found = open_archive(archive).forecaster(
        name,
        " ".join(query or ()),
        Scope.of(as_of, since, until, source),
        related=related,
        check=None if no_check else check,
        sort=sort,
        limit=limit_for(limit, form),
        **options.conditions(due, deadline, dated, undated, kind, None, about),
    )
    if form == Format.TABLE:
        display(views.profile(found))
    else:
        row = views.profile_row(found)
        write_rows([row], list(row), form)
    remark(*found.findings.remarks)
    if len(found.findings) < found.findings.total:
        remark(f"{len(found.findings):,} of {found.findings.total:,} predictions shown; --limit 0 shows all.")


def mentions(
    query: options.Query = None,
    topics: options.Topics = None,
    related: options.Related = False,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    due: options.Due = None,
    deadline: options.Deadline = None,
    dated: options.Dated = False,
    undated: options.Undated = False,
    kind: options.Kinds = None,
    speaker: options.Speaker = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """List the people, bodies and places that a topic's predictions are about.

    Give one of them to `predictions --about` to read those that name it.

    Example: chronoseek mentions bridge
    """
    from ..analysis.forecasters.mentions import Mentioned
    from ..archive import Scope
    from ..views import forecasters as views

    opened, scope = open_archive(archive), Scope.of(as_of, since, until, source)
    wanted, asked = (
        options.conditions(due, deadline, dated, undated, kind, speaker),
        topics_asked(query, topics, optional=True),
    )
    answer(
        asked, lambda topic: opened.mentions(topic, scope, related=related, **wanted), Mentioned, views.mentions, form
    )
