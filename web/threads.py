"""One event's story: the deadlines that moved, and each claim shown once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flask import Blueprint, Response, render_template

from ..views.rows import to_json
from .context import request_params, site
from .lists import conditions
from .params import MOST_VALUES, Params

if TYPE_CHECKING:
    from ..analysis.outcomes.threads import Thread
    from ..retrieval.predictions.listing import Prediction
    from ..retrieval.results import Results

CLAIMS_SHOWN = 100

pages = Blueprint("threads", __name__)


def _moved(params: Params) -> Results[Thread]:
    return site().archive.threads(params.q, params.scope, related=params.related, moved=True, **conditions(params))


def _claims(params: Params) -> Results[Prediction]:
    archive, wanted = site().archive, conditions(params)
    return archive.predictions(
        params.q, params.scope, related=params.related, grouped=True, limit=CLAIMS_SHOWN, **wanted
    )


@pages.get("/deadlines")
def deadlines() -> str:
    return render_template("deadlines.html", found=_moved(request_params()))


@pages.get("/claims")
def claims() -> str:
    return render_template("claims.html", found=_claims(request_params()), most_values=MOST_VALUES)


@pages.get("/api/<any(deadlines, claims):name>")
def api(name: str) -> Response:
    found = (_moved if name == "deadlines" else _claims)(request_params())
    return Response(to_json({"remarks": found.remarks, "rows": found.rows}), mimetype="application/json")
