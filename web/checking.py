"""Checking more predictions against later reports, a few to a request, so that it shows progress and can be stopped."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..retrieval.query.filters import require_choices
from .context import request_params, site
from .lists import compared_sides, conditions, list_rows
from .params import Params, whole_number

CHECKED_AT_ONCE = 10
"""Predictions that one request adds to those checked: a second or two of work."""
OFFERED = 50
"""Predictions that one press of a button adds."""

pages = Blueprint("checking", __name__)


@pages.get("/check")
def check() -> ResponseReturnValue:
    """Have the browser go on from the first `check` until `to` are checked, and then to the page at the path `then`.

    The library keeps what it has read, so that page comes at once. The first request only shows that work has begun.
    """
    params, path = request_params(), request.args.get("then", "/")
    require_choices("page", [path], ("/", "/forecaster", "/compare"))
    done = params.check or 0
    goal = whole_number(request.args, "to", done + OFFERED, least=1)
    if params.q is not None and params.check != 0 and done < goal:
        if "begun" in request.args:
            done, checkable = _check_next(params, path, done, goal)
            params, goal = params.but(check=done, page=params.page), min(goal, checkable)
        if done < goal:
            page = render_template("checking.html", checked=done, total=goal, stop=params.url(path))
            return page, {"Refresh": f"0; url={params.url('/check', to=goal, then=path, begun=1)}"}
    return redirect(params.url(path), 303)


def _check_next(params: Params, path: str, done: int, goal: int) -> tuple[int, int]:
    """The new value of `check`, and the most that could be checked."""
    if path == "/compare" or params.view == "forecasters":
        # These go over what is done each time, so their steps grow.
        further = params.but(check=(done := min(done + max(CHECKED_AT_ONCE, done // 2), goal)))
        if path == "/compare":
            return done, max(side.predictions for side in compared_sides(further))
        return done, getattr(list_rows(further, limit=1), "checkable", goal)
    archive, step = site().archive, min(CHECKED_AT_ONCE, goal - done)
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
    return done + step, rows.total
