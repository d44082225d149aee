"""Query results on a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..core.records import Period
from ..language.registry import language_name
from ..retrieval.query.matching import highlights
from ..retrieval.query.syntax import parse
from ..retrieval.results import Results
from ..retrieval.search import Hit
from .terminal import lines, period_label, plain, table

if TYPE_CHECKING:
    from ..analysis.outcomes.verdicts import Outcome
    from ..retrieval.predictions.collections import Term
    from ..retrieval.predictions.listing import Prediction

NO_TOPIC = "All predictions"
REPRINTS_SHOWN = 3
MATCH = "bold yellow"
DATE = "bold cyan"
FAINT = "dim"


def marked(topic: str, words: str, style: str = "") -> Text:
    text = plain(words, style)
    for start, end in highlights(parse(topic), text.plain):
        text.stylize(MATCH, start, end)
    return text


def _citation(row: Hit | Prediction) -> Text:
    parts = (
        row.source,
        row.page and f"page {row.page}",
        row.form in ("summary", "advertisement") and row.form,
        row.article,
    )
    return plain(" · ".join(part for part in parts if part), FAINT)


def times_said(row: object) -> str:
    """For a thread or a grouped prediction. Empty for what was said once."""
    count, first, who = (getattr(row, name, None) for name in ("said", "first_said", "first_by"))
    return f"Said {count:,} times, first{f' by {who}' if who else ''} on {first}" if count and count > 1 else ""


def added(row: Prediction | Outcome) -> list[Text]:
    """The lines under a prediction that name its reprints and give a person's note."""
    reprints = [" ".join(filter(None, (one.source or one.article, one.published))) for one in row.printings[1:]]
    more = [f"{len(reprints) - REPRINTS_SHOWN:,} more"] if len(reprints) > REPRINTS_SHOWN else []
    also = reprints and f"Also printed in {'; '.join(reprints[:REPRINTS_SHOWN] + more)}"
    return [plain(also or "", FAINT), plain(row.note and f"Note: {row.note}", "magenta")]


def listing(headers: Sequence[str], rows: Sequence[Sequence[Text]], topic: str) -> Table:
    """Every column but the last keeps its lines whole, so a date never breaks."""
    grid = table(headers, rows, title=topic, spaced=True)
    for column in grid.columns[:-1]:
        column.no_wrap = True
    return grid


def hits(rows: Results[Hit]) -> RenderableType:
    cells = [
        (
            plain(hit.rank),
            plain(hit.published),
            lines(marked(hit.topic, hit.title, "bold"), marked(hit.topic, hit.snippet), _citation(hit)),
        )
        for hit in rows
    ]
    return listing(("#", "Published", "Article"), cells, rows[0].topic)


def predictions(rows: Results[Prediction]) -> RenderableType:
    cells = [
        (plain(row.rank), plain(row.published), _target(row), plain(_score(row.score)), _prediction(row))
        for row in rows
    ]
    return listing(("#", "Published", "For", "Score", "Prediction"), cells, rows[0].topic or NO_TOPIC)


def _score(score: float) -> str:
    return f"{score:.2f}" if abs(score) < 100 else f"{score:.0f}"


def _target(row: Prediction) -> Text:
    if row.earliest is None or row.latest is None:
        return plain("undated", FAINT)
    label = period_label(Period(row.earliest, row.latest, row.modifier))
    return Text(label if len(label) <= 12 else label.replace(" ", "\n").replace("/", "/\n"), DATE)


def _prediction(row: Prediction) -> Text:
    sentence = marked(row.topic, row.sentence)
    if row.date_text:
        sentence.highlight_words([plain(row.date_text).plain], DATE)
    notes = (row.kind, row.speaker and f"by {row.speaker}", row.field == "title" and "headline")
    context = marked(row.topic, f"under: {row.title}", FAINT) if row.in_context and row.title else None
    terms = ", ".join(f"{term.term} {term.weight:+.4g}" for term in row.terms or ())
    return lines(
        sentence,
        context,
        plain(" · ".join(note for note in notes if note), "italic"),
        _citation(row),
        plain(times_said(row), "bold"),
        plain(f"id {row.id}", FAINT),
        *added(row),
        plain(terms, "green"),
    )


def terms(rows: Results[Term]) -> RenderableType:
    return Group(*(_terms(list(own)) for _, own in groupby(rows, lambda term: term.language)))


def _terms(rows: Sequence[Term]) -> Table:
    """One language's terms, those of the future beside those of the past."""
    sides = (
        [(term.term, f"{term.weight:,.1f}", f"{term.future:,}", f"{term.past:,}") for term in rows if term.side == side]
        for side in ("future", "past")
    )
    cells = ([plain(cell) for cell in future + past] for future, past in zip_longest(*sides, fillvalue=("",) * 4))
    first = rows[0]
    language = language_name(first.language)
    title = f"Of {first.future_total:,} future-dated and {first.past_total:,} past-dated {language} sentences"
    counts = ("Weight", "Future", "Past")
    grid = table(
        ("Future term", *counts, "Past term", *counts),
        cells,
        title=title + (f" on {first.topic}" if first.topic else ""),
    )
    for column in grid.columns[1:4] + grid.columns[5:]:
        column.justify = "right"
    return grid
