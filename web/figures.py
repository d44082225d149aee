"""Forecast against actual: a topic's figures as charts and a table."""

from __future__ import annotations

from dataclasses import fields
from typing import TYPE_CHECKING

from flask import Blueprint, Response, render_template
from flask.blueprints import BlueprintSetupState

from ..views.rows import as_row, to_json
from .context import request_params, site
from .downloads import Download, table_file
from .lists import conditions
from .params import Params

if TYPE_CHECKING:
    from ..analysis.figures.table import ForecastFigure
    from ..retrieval.results import Results

pages = Blueprint("figures", __name__)


@pages.record_once
def _share_wording(state: BlueprintSetupState) -> None:
    from ..views import figures

    state.app.jinja_env.globals["amounts"] = figures


def _rows(params: Params) -> Results[ForecastFigure]:
    return site().archive.figures(
        params.q, params.scope, related=params.related, check=params.check, **conditions(params)
    )


@pages.get("/figures")
def figures() -> str:
    from ..views.figure_charts import figure_charts

    params = request_params()
    found = _rows(params)
    charts = figure_charts(found, lambda row: params.url(f"/prediction/{row.id}"))
    return render_template("figures.html", found=found, charts=charts)


@pages.get("/figures.<any(csv, jsonl):form>")
def download(form: str) -> Response:
    from ..analysis.figures.table import ForecastFigure

    columns = [field.name for field in fields(ForecastFigure)]
    return table_file(Download(columns, list(map(as_row, _rows(request_params())))), "figures", form)


@pages.get("/api/figures")
def api_figures() -> Response:
    found = _rows(request_params())
    return Response(to_json({"remarks": found.remarks, "rows": found.rows}), mimetype="application/json")
