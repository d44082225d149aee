"""A forecaster's page, where a librarian also corrects who is who, and comparisons."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import floor, log10
from typing import TYPE_CHECKING, Any, NamedTuple

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from ..core.errors import NotFoundError, UsageError
from ..views.rows import as_row, to_json
from .context import request_params, site
from .corrections import undoing
from .downloads import Download, table_file
from .lists import compared_sides, conditions
from .params import Params
from .results import PAGE, Pager

if TYPE_CHECKING:
    from ..analysis.forecasters.comparison import ComparedSide
    from ..analysis.forecasters.profiles import Profile

CHART_HEIGHT = 180
SUGGESTED = 200
"""The largest sources, which the form offers as one types."""

pages = Blueprint("forecasters", __name__)


@pages.record_once
def _share_wording(state: BlueprintSetupState) -> None:
    from ..views import comparisons, forecasters

    state.app.jinja_env.globals |= {"type_labels": forecasters.TYPES, "record": forecasters, "compared": comparisons}


def _profile(params: Params, limit: int, first_rank: int = 1) -> Profile:
    if len(params.speaker) != 1:
        raise UsageError("Give one forecaster's name as speaker, such as ?speaker=Ada+Penrose.")
    page: dict[str, Any] = {"check": params.check, "sort": params.sort, "limit": limit, "first_rank": first_rank}
    page["related"] = params.related
    return site().archive.forecaster(params.speaker[0], params.q, params.scope, **page, **conditions(params))


@pages.get("/forecaster")
def forecaster(problem: str = "") -> ResponseReturnValue:
    params = request_params()
    if len(params.speaker) == 1 and not site().archive.is_forecaster(params.speaker[0], params.scope):
        return redirect(params.but(q=params.q or "").url(), 303)  # the list says who could be meant
    found = _profile(params, PAGE, (params.page - 1) * PAGE + 1)
    paging = Pager.of(params, found.findings.total, PAGE)
    if paging.number < params.page:
        return redirect(params.but(page=paging.number).url("/forecaster"), 303)
    return render_template("forecaster.html", found=found, paging=paging, problem=problem)


@pages.post("/forecaster")
def correct() -> ResponseReturnValue:
    params, archive = request_params(), site().archive
    name, action, other = "".join(params.speaker[:1]), request.form.get("action"), request.form.get("name", "")
    try:
        if action == "merge":
            archive.merge_forecasters(name, other)
        elif action == "rename":
            archive.rename_forecaster(name, other)
        elif action == "split":
            archive.split_forecaster(other, request.form.get("predictions", "").split())
        elif action == "undo":
            gone = archive.restore_forecaster(name)
            return redirect(params.home.url("/corrections", withdrawn=1, **undoing(gone)), 303)
        else:
            abort(400, "Say what to do: merge, split, rename or undo.")
    except (UsageError, NotFoundError) as error:
        return forecaster(str(error)), 400  # type: ignore[return-value]
    return redirect(params.home.but(speaker=(other,)).url("/forecaster", saved=1), 303)


@pages.get("/api/forecaster")
def api_forecaster() -> Response:
    from ..views.forecasters import profile_row

    found = _profile(request_params(), 0)
    return Response(to_json({**profile_row(found), "remarks": found.findings.remarks}), mimetype="application/json")


@pages.get("/compare")
def compare() -> ResponseReturnValue:
    """The form sends its boxes as `side`, and what they hold as `by`."""
    params = request_params()
    kinds = {name: getattr(params, name) for name in ("source", "speaker", "topic", "period")}
    if (by := request.args.get("by")) in kinds:
        typed = tuple(filter(None, map(str.strip, request.args.getlist("side"))))
        return redirect(params.but(**{by: typed}).url("/compare"), 303)
    by = max(kinds, key=lambda name: len(kinds[name]))
    sides, problem = None, ""
    try:
        sides = compared_sides(params) if params.q or kinds[by] else None
    except UsageError as error:
        problem = str(error)
    lines = _lines(sides.rows) if sides else None
    more = {"by": by, "typed": kinds[by], "list_url": _list_url}
    more["sources"] = [own.source for own in site().archive.info(params.scope).sources[:SUGGESTED] if own.source]
    return render_template("compare.html", sides=sides, chart=lines, problem=problem, **more), 400 if problem else 200


@pages.get("/compare.<any(csv, jsonl, xlsx):form>")
def download(form: str) -> Response:
    rows = list(map(as_row, compared_sides(request_params())))
    return table_file(Download(list(rows[0]), rows), "comparison", form)


@pages.get("/api/compare")
def api_compare() -> Response:
    sides = compared_sides(request_params())
    return Response(to_json({"remarks": sides.remarks, "rows": sides.rows}), mimetype="application/json")


def _list_url(params: Params, side: ComparedSide) -> str:
    """The address of one side's predictions."""
    from ..language.periods import parse_period
    from ..retrieval.query.periods import common

    own = params.but(**{side.by: (side.side,)})
    published = common(parse_period(own.period[0]), own.published) if own.period else own.published
    return own.but(q=own.q or "".join(own.topic), topic=(), period=(), published=published).url()


class RateChart(NamedTuple):
    most: float
    points: list[list[list[tuple[float, float]]]]
    """For each side, its unbroken runs of points: x in per cent, and y in pixels from the top."""


def _lines(sides: Sequence[ComparedSide]) -> RateChart | None:
    most = max((own.per_thousand or 0 for side in sides for own in side.over_time), default=0)
    if most:  # the axis ends on a round number, whose half is round too
        unit = 10 ** floor(log10(most))
        most = next(unit * step for step in (1, 2, 3, 4, 6, 8, 10) if unit * step >= most)
    points = []
    for side in sides if most else ():
        runs = groupby(enumerate(side.over_time), lambda pair: pair[1].per_thousand is not None)
        width = 100 / len(side.over_time)
        points.append(
            [
                [
                    (round((at + 0.5) * width, 2), round(CHART_HEIGHT * (1 - (own.per_thousand or 0) / most), 1))
                    for at, own in run
                ]
                for has_articles, run in runs
                if has_articles
            ]
        )
    return RateChart(most, points) if most else None
