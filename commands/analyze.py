"""Close reading ahead of time."""

from typing import Annotated

from typer import Option

from . import options
from .options import DEFAULT_ARCHIVE, open_archive, topics_asked
from .output import progress_shown, remark


def analyze(
    query: options.Query = None,
    topics: options.Topics = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    related: options.Related = False,
    limit: Annotated[int, Option(min=0, metavar="N", help="Predictions to read per topic, best first; 0 is all.")] = 0,
    due: options.Due = None,
    kind: options.Kinds = None,
    speaker: options.Speaker = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Check predictions now, so that outcomes, reports and the reading room answer at once.

    Without a QUERY or --topics it reads the whole archive. What it has read stays in the archive's cache:
    stop it at any time, and run it again to go on.

    Example: chronoseek analyze bridge
    """
    from ..archive import Scope
    from ..core.records import VERDICTS

    asked, scope = topics_asked(query, topics, optional=True), Scope.of(as_of, since, until, source)
    wanted = options.conditions(due, None, False, False, kind, speaker)
    with progress_shown("Reading", "predictions") as progress:
        done = open_archive(archive).analyze(
            asked,
            scope,
            related=related,
            limit=limit,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
            **wanted,
        )
    remark(*done.remarks)
    counts = (f"{done.verdicts.get(verdict, 0):,} {verdict.replace('_', ' ')}" for verdict in VERDICTS)
    print(f"{done.predictions:,} checked = {' + '.join(counts)}")
