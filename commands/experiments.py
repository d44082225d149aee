"""Repeating the papers' experiments."""

from dataclasses import fields
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..core.errors import UsageError
from ..views.rows import as_row
from ..views.terminal import plain, table
from . import options
from .options import DEFAULT_ARCHIVE, Format, open_archive, topics_asked
from .output import display, progress_shown, remark, write_rows


class Name(StrEnum):
    UNDATED = "undated"
    PRECISION = "precision"
    OVERLAP = "overlap"
    SAMPLE = "sample"
    RECALL = "recall"
    LINKS = "links"
    YEARS = "years"
    FEATURES = "features"
    PATTERNS = "patterns"
    STRATEGIES = "strategies"


def experiment(
    name: Annotated[Name, Argument(metavar="NAME", case_sensitive=False, help="One of those above.")],
    topic: Annotated[
        list[str] | None, Argument(metavar="TOPIC...", show_default=False, help="Each argument is one query.")
    ] = None,
    topics: options.Topics = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    labels: Annotated[
        Path | None, Option(metavar="FILE", help="Judgments, claims or triples: CSV or JSON Lines.")
    ] = None,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this method, or combination of features. Repeatable.")
    ] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="The length of each list: 50 sentences, 100 sampled, 10 patterns.")
    ] = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw recall, years or strategies, as .svg or .png.")
    ] = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Repeat an experiment of Kanazawa's paper or of ChronoSeeker's on your archive.

    \b
    undated     Kanazawa's Table I: the share of predictions without a date
    precision   Table II: precision in the top 50; --labels has id, prediction
    overlap     How much the methods' top 50 share
    sample      Random sentences of each topic, to judge for recall
    recall      Figure 1: recall by depth; --labels is the judged sample
    links       Table III; --labels has claims and their outcomes
    years       ChronoSeeker's distribution of years
    features    Table 2: cross-validation; --labels has triples, as for train
    patterns    Table 3: the top pairwise patterns of those triples
    strategies  Figure 4: events by expansion and strategy, t-tests and recall

    Example: chronoseek eval experiment undated bridge harbour
    """
    from ..analysis.evaluation.experiments.catalog import EXPERIMENTS
    from ..archive import Scope

    if plot:
        from ..views import experiment_charts

        experiment_charts.check(name, plot)
    if topic and topics:
        raise UsageError("Give either topics or --topics FILE.")
    asked = topics_asked(None, topics) if topics else topic or ()
    scope = Scope.of(as_of, since, until, source)
    with progress_shown("Measuring") as progress:
        results = open_archive(archive).experiment(
            name, asked, scope, labels=labels, methods=method or (), top=top, progress=progress
        )
    columns = [field.name for field in fields(EXPERIMENTS[name].row)]
    rows = [as_row(row) for row in results]
    if form != Format.TABLE:
        write_rows(rows, columns, form)
    elif rows:
        cells = ([plain("(all)" if (c, row[c]) == ("topic", None) else row[c]) for c in columns] for row in rows)
        headers = [column.replace("_", " ").capitalize() for column in columns]
        display(table(headers, cells, title=EXPERIMENTS[name].title))
    remark(*results.remarks, *["Nothing found."] * (not rows))
    if plot:
        experiment_charts.save(name, results.rows, plot)
