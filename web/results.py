"""The front page, and the four views of a list."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple, TypeVar

from flask import Blueprint, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..language.periods import parse_period
from ..retrieval.query.filters import NOT_CHECKED
from .bars import article_bars, event_bars
from .context import request_params, site
from .lists import conditions, list_rows
from .params import Params, whole_number
from .scatter import scatter, thread_url
from .sidebar import chips, suggestion_links

Item = TypeVar("Item")

PAGE, EVENTS_A_PAGE, SOURCES_A_PAGE = 20, 30, 50
CHECKED_AT_ONCE = 50
"""Predictions that one request adds to those checked: a few seconds of work."""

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
    found = list_rows(params, limit=size, first_rank=(params.page - 1) * size + 1, facets=True)
    paging = Pager.of(params, found.total, size)
    if paging.number < params.page:
        return redirect(params.but(page=paging.number).url(), 303)
    template, more = {"events": _events, "articles": _articles}.get(params.view, _predictions)(params, found)
    g.searched = found.interpretation and found.interpretation.query
    more["suggestions"] = suggestion_links(params, found.interpretation)
    return render_template(template, found=found, paging=paging, chips=chips(params), **more)


@pages.get("/coverage")
def coverage() -> str:
    params = request_params()
    sources, paging = paged(site().archive.info(params.scope).sources, params, SOURCES_A_PAGE)
    return _coverage("coverage.html", params, sources=sources, paging=paging)


@pages.get("/check")
def check() -> ResponseReturnValue:
    """Check the next few predictions after the first `check`, and have the browser go on until `to` are checked.

    The library keeps their verdicts, so the list then comes at once.
    """
    params, archive = request_params(), site().archive
    done = params.check or 0
    goal = whole_number(request.args, "to", done + CHECKED_AT_ONCE, least=1)
    if params.q is None or params.check == 0 or done >= goal:
        return redirect(params.url(), 303)
    step = min(CHECKED_AT_ONCE, goal - done)
    rows = archive.predictions(
        params.q,
        params.scope,
        related=params.related,
        method=params.method,
        sort=params.sort,
        limit=step,
        first_rank=done + 1,
        **conditions(params),
    )
    archive.check(rows.rows, params.scope)
    further = params.but(check=done + step, page=params.page)
    if done + step >= min(goal, rows.total):
        return redirect(further.url(), 303)
    page = render_template("checking.html", checked=done + step, total=goal, stop=further.url())
    return page, {"Refresh": f"0; url={further.url('/check', to=goal)}"}


def _coverage(template: str, params: Params, **more: object) -> str:
    info = site().archive.info(params.scope)
    months = [(parse_period(month), articles) for month, articles in info.months.items()]
    return render_template(template, info=info, bars=article_bars(months, 120) if months else [], **more)


def _predictions(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    chart = scatter(found.points, found.slips, params) if found.rows and params.view == "predictions" else None
    slips = [(thread, thread_url(thread, params)) for thread in found.slips]
    return "predictions.html", {"chart": chart, "slips": slips, "step": CHECKED_AT_ONCE}


def _events(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    by_year = groupby(found, lambda event: (event.year, event.direction))
    years = [(*year, list(events), found.years[year].events) for year, events in by_year]
    return "events.html", {"years": years, "bars": event_bars(found.years, found.as_of.year, params) if years else []}


def _articles(params: Params, found: Any) -> tuple[str, dict[str, object]]:
    counts = [(point.published, point.results) for point in found.points]
    return "articles.html", {"bars": article_bars(counts, 40, params) if counts else []}
