"""The front page, and the views of a list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple, TypeVar

from flask import Blueprint, g, redirect, render_template
from flask.typing import ResponseReturnValue

from ..language.periods import parse_period
from ..retrieval.query.filters import NOT_CHECKED
from .bars import article_bars, by_publication, event_bars
from .context import request_params, site
from .lists import conditions, list_rows
from .params import MOST_VALUES, Params
from .scatter import scatter
from .sidebar import chips, suggestion_links

Item = TypeVar("Item")

PAGE, EVENTS_A_PAGE, SOURCES_A_PAGE = 20, 30, 50

pages = Blueprint("results", __name__)


class Pager(NamedTuple):
    number: int
    last: int
    start: int

    @classmethod
    def of(cls, params: Params, total: int, size: int) -> Pager:
        """Past the end is the last page, as a list can shrink while it is being read."""
        last = max(ceil(total / size), 1)
        return cls(number := min(params.page, last), last, (number - 1) * size)


def paged(items: Sequence[Item], params: Params, size: int = PAGE) -> tuple[Sequence[Item], Pager]:
    paging = Pager.of(params, len(items), size)
    return items[paging.start : paging.start + size], paging


@pages.get("/")
def front() -> ResponseReturnValue:
    params = request_params()
    if params.q is None:
        return _coverage("front.html", params, examples=site().archive.examples(params.scope))
    if not params.q and (params.view in ("events", "articles") or params.method != Params.method):
        return redirect(params.without("view", "method").url(), 303)  # an empty search lists predictions
    if params.view == "outcomes" and NOT_CHECKED in params.verdict:
        return redirect(params.without("view").url(), 303)
    size = EVENTS_A_PAGE if params.view == "events" else PAGE
    limit = 0 if params.view == "figures" else size  # its charts are of all pages
    found = list_rows(params, limit=limit, first_rank=(params.page - 1) * size + 1, facets=True)
    paging = Pager.of(params, found.total, size)
    if paging.number < params.page:
        return redirect(params.but(page=paging.number).url(), 303)
    shown = {"events": _events, "articles": _articles, "figures": _figures, "deadlines": _deadlines}
    shown |= {"predictions": _predictions, "outcomes": _predictions}
    template, more = shown.get(params.view, _plain)(params, found)
    g.searched = found.interpretation and found.interpretation.query
    more["suggestions"] = suggestion_links(params, found.interpretation)
    return render_template(template, found=found, paging=paging, chips=chips(params), **more)


@pages.get("/coverage")
def coverage() -> str:
    params = request_params()
    sources, paging = paged(site().archive.info(params.scope).sources, params, SOURCES_A_PAGE)
    return _coverage("coverage.html", params, sources=sources, paging=paging)


def _coverage(template: str, params: Params, **more: object) -> str:
    info = site().archive.info(params.scope)
    months = {parse_period(month): articles for month, articles in info.months.items()}
    return render_template(template, info=info, bars=article_bars(months, 120) if months else [], **more)


def _predictions(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    chart = scatter(found.points, found.slips, params) if found.rows and params.view == "predictions" else None
    # Names take the parser, so they come with the first verdicts and not with the first page.
    mentions = partial(site().archive.mentions, related=params.related, **conditions(params))
    named = () if params.check is None else mentions(params.q, params.scope)
    return "predictions.html", {"chart": chart, "mentions": list(named)}


def _figures(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    from ..analysis.figures.table import LOOKED_UP
    from ..views.figure_charts import figure_charts

    rows, _ = paged(found.rows, params)
    cited = site().archive.cited([key for row in rows for key in (row.key, row.actual_key) if key], params.scope)
    charts = figure_charts(found, lambda row: params.url(f"/prediction/{row.id}"))
    return "figures.html", {"rows": rows, "cited": cited, "drawn": charts, "step": LOOKED_UP}


def _deadlines(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    keys = [step.id.partition(":")[0] for thread in found for step in thread.deadlines]
    return "deadlines.html", {"cited": site().archive.cited(keys, params.scope)}


def _plain(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    return f"{params.view}.html", {"most_values": MOST_VALUES}


def _events(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    by_year = groupby(found, lambda event: (event.year, event.direction))
    years = [(*year, list(events)) for year, events in by_year]
    # The year of the reader has a past and a future, and a link to it opens both.
    in_year: Counter[int] = Counter()
    for (year, _), total in found.years.items():
        in_year[year] += total.events
    return "events.html", {
        "years": years,
        "in_year": in_year,
        "bars": event_bars(found.years, found.as_of.year, params) if years else [],
    }


def _articles(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    counts = by_publication(found.points)
    return "articles.html", {"bars": article_bars(counts, 40, params) if counts else []}
