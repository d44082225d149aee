"""Did it come true?"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..core.errors import UsageError
from . import options
from .options import DEFAULT_ARCHIVE, TABLE_LIMIT, Format, Sort, open_archive, topics_asked
from .output import answer, progress_shown

if TYPE_CHECKING:
    from ..retrieval.results import Results

CHECKED_UNASKED = 1000


class CheckingMethod(StrEnum):
    EVIDENCE = "evidence"
    COSINE = "cosine"
    SIMILAR = "similar"
    DENSITY = "density"


class VerdictChoice(StrEnum):
    HAPPENED = "happened"
    CONTRADICTED = "contradicted"
    NOT_DUE = "not_due"
    NOT_COVERED = "not_covered"
    UNRESOLVED = "unresolved"


class Predictor(StrEnum):
    SOURCE = "source"
    AUTHOR = "author"
    SPEAKER = "speaker"


def outcomes(
    query: options.Query = None,
    topics: options.Topics = None,
    claims: Annotated[
        Path | None, Option(metavar="FILE", help="Check every row of your own: id, published, text, title, as_of.")
    ] = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    related: options.Related = False,
    method: Annotated[
        CheckingMethod, Option(case_sensitive=False, help="Ours, or one of the paper's.")
    ] = CheckingMethod.EVIDENCE,
    threads: Annotated[bool, Option("--threads", help="Group predictions of one event; show deadlines slip.")] = False,
    moved: Annotated[bool, Option("--moved", help="Like --threads, but only the deadlines that moved.")] = False,
    by: Annotated[Predictor | None, Option(case_sensitive=False, help="Count verdicts for each of these.")] = None,
    verdict: Annotated[
        list[VerdictChoice] | None,
        Option(case_sensitive=False, help="Of the predictions checked, keep those with this verdict. Repeatable."),
    ] = None,
    due: options.Due = None,
    deadline: options.Deadline = None,
    dated: options.Dated = False,
    undated: options.Undated = False,
    kind: options.Kinds = None,
    speaker: options.Speaker = None,
    about: options.About = None,
    sort: options.SortOption = Sort.BEST,
    limit: Annotated[
        int | None,
        Option(
            min=0,
            metavar="N",
            help=f"Predictions to check per topic; 0 is all. Unless given, {TABLE_LIMIT} in a plain table, "
            f"else {CHECKED_UNASKED}.",
        ),
    ] = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Check predictions against later articles.

    A verdict of happened or contradicted quotes its evidence. The others are not_due, not_covered and
    unresolved: silence is never failure. The filters choose the predictions, with or without a QUERY,
    and only --as-of hides evidence.

    Example: chronoseek outcomes bridge --threads
    """
    from ..analysis.outcomes.scorecards import Scorecard
    from ..analysis.outcomes.threads import Thread
    from ..analysis.outcomes.verdicts import Outcome
    from ..archive import Scope
    from ..views import outcomes as views

    threads = threads or moved
    if threads and by:
        raise UsageError("Give --threads or --by, not both.")
    if verdict and by:
        raise UsageError("--by counts every verdict. Leave out --verdict.")
    wanted = options.conditions(due, deadline, dated, undated, kind, speaker, about)
    if claims and any(
        (query, topics, moved, related, since, until, source, undated, sort != Sort.BEST, *wanted.values())
    ):
        raise UsageError(
            "--claims checks every row. Leave out the query, --topics, --moved, --related, --sort "
            "and any filter but --verdict."
        )
    opened, scope = open_archive(archive), Scope.of(as_of, since, until, source)
    is_glance = form == Format.TABLE and not (threads or by)
    most = limit if limit is not None else TABLE_LIMIT if is_glance else CHECKED_UNASKED

    how: dict[str, Any] = {
        "related": related,
        "method": method,
        "verdict": verdict,
        "sort": sort,
        "limit": most,
        **wanted,
    }

    def ask(topic: str | None) -> "Results[Any]":
        with progress_shown("Checking", "predictions") as progress:
            if threads and not claims:
                first = TABLE_LIMIT if form == Format.TABLE and limit is None else 0
                return opened.threads(topic, scope, moved=moved, first=first, progress=progress, **how)
            checked = opened.outcomes(topic, scope, claims=claims, progress=progress, **how)
        return checked.threads() if threads else checked.scorecards(by) if by else checked

    asked: list[str | None] = [None] if claims else [*topics_asked(query, topics, optional=True)]
    if threads:
        answer(asked, ask, Thread, views.threads, form)
    elif by:
        answer(asked, ask, Scorecard, views.scorecards, form)
    else:
        answer(asked, ask, Outcome, views.outcomes, form)
