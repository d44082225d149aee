"""Timelines, and training the filter behind them."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..core.errors import ChronoseekError, UsageError
from ..core.windows import expand_wildcards
from ..views.rows import as_row
from ..views.terminal import plain, table
from . import options
from .options import DEFAULT_ARCHIVE, Format, Sort, limit_for, open_archive, topics_asked
from .output import answer, display, remark, write_rows

if TYPE_CHECKING:
    from ..retrieval.events.timeline import Timeline


class Strategy(StrEnum):
    EXHAUSTIVE = "exhaustive"
    PLAIN = "plain"
    STATIC = "static"
    DYNAMIC = "dynamic"


def events(
    query: options.Query = None,
    topics: options.Topics = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    related: options.Related = False,
    future: Annotated[bool, Option("--future", help="Only what is still to come.")] = False,
    past: Annotated[bool, Option("--past", help="Only what lies behind.")] = False,
    strategy: Annotated[
        Strategy, Option(case_sensitive=False, help="Read the whole index, or go through the search API.")
    ] = Strategy.EXHAUSTIVE,
    expansion: Annotated[
        str | None, Option(metavar="TERMS", help="For static and dynamic: YE, TM or CT joined by *, as in [YE]*CT.")
    ] = None,
    mine: Annotated[bool, Option("--mine", help="Expand with terms mined from this archive.")] = False,
    filter: Annotated[Path | None, Option(metavar="FILE", help="A filter that `train` wrote.")] = None,
    mentions: Annotated[bool, Option("--mentions", help="List every mention in the table too.")] = False,
    explain: Annotated[bool, Option("--explain", help="Show the queries sent and what the filter kept.")] = False,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Also draw the timeline, as .svg or .png.")] = None,
    due: Annotated[str | None, Option(metavar="PERIOD", help="Only events of these years: 2030, 2020..2030.")] = None,
    sort: options.SortOption = Sort.BEST,
    limit: options.Limit = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Show a topic's timeline: what happened and what is to come, by year.

    Attention is the number of independent reports of an event. Under a limit, every year's first
    event comes before any year's second. --sort oldest and newest go by the event's year alone.

    Example: chronoseek events bridge --as-of 1991 --future
    """
    from ..archive import Scope
    from ..retrieval.events.timeline import Event
    from ..views import timelines

    if plot and plot.suffix.lower() not in (".svg", ".png"):
        raise UsageError("The name of the plot ends in .svg or .png.")
    opened, scope, asked = open_archive(archive), Scope.of(as_of, since, until, source), topics_asked(query, topics)
    terms = opened.expansion_terms(scope) if mine else None
    drawn: dict[str, Timeline] = {}

    def ask(topic: str) -> "Timeline":
        timeline = opened.events(
            topic,
            scope,
            related=related,
            direction=None if future == past else "future" if future else "past",
            strategy=strategy,
            expansion=expansion,
            terms=terms,
            filter=filter,
            due=due,
            sort=sort,
            limit=limit_for(limit, form),
        )
        if explain:
            remark(*timelines.explanation(topic, timeline))
        if plot:
            drawn[topic] = timeline
        return timeline

    answer(asked, ask, Event, partial(timelines.timeline, all_mentions=mentions), form)
    if plot:
        from ..views.charts import save_timelines

        save_timelines(drawn, plot)


def train(
    paths: Annotated[
        list[Path],
        Argument(
            metavar="FILE...",
            callback=expand_wildcards,
            help="JSON Lines or CSV with text, query, year and label (1 or 0).",
        ),
    ],
    features: Annotated[
        list[str] | None,
        Option(metavar="SETS", help="Any of UG, TM, CT, SW, DY, PP and CL, joined by +. Repeat it to compare."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the best filter here, for `events --filter`.")
    ] = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Cross-validate and fit an event filter on your own labelled triples.

    Example: chronoseek train triples.csv --features UG+TM+CT+SW+DY --features UG+PP --out filter.json
    """
    from .. import archive

    if out and any(out.exists() and path.exists() and out.samefile(path) for path in paths):
        raise UsageError(f"{out} holds your labels. Give --out another name.")
    training = archive.train(paths, features or ())
    rows = [as_row(scores) for scores in training.scores]
    if form == Format.TABLE:
        cells = ([plain(cell) for cell in row.values()] for row in rows)
        display(table(("Features", "Triples", "Precision", "Recall", "F1"), cells, title="Five-fold cross-validation"))
    else:
        write_rows(rows, list(rows[0]), form)
    if out is None:
        remark("Give --out FILE to keep the filter.")
        return
    try:
        training.filter.save(out)
    except OSError as error:
        raise ChronoseekError(f"Cannot write {out}: {error.strerror}.") from error
    remark(f"Wrote the {'+'.join(training.filter.feature_sets)} filter to {out}.")
