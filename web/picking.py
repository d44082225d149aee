"""The rows that a reader has ticked, as a report or as citations. Only the address holds them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from ..views.citations import citation, ris
from .context import request_params, site
from .downloads import attachment
from .params import MOST_VALUES

if TYPE_CHECKING:
    from ..analysis.reports.picks import PickedReport

KINDS = ("prediction", "event", "article")
"""The parameters that name picked rows."""

pages = Blueprint("picking", __name__)


@pages.app_context_processor
def _limit() -> dict[str, int]:
    return {"most_picks": MOST_VALUES}


def _picked(*, check: bool) -> PickedReport:
    scope, (predictions, events, articles) = request_params().scope, map(request.args.getlist, KINDS)
    return site().archive.picked(predictions, scope, events=events, articles=articles, check=check)


@pages.get("/picked")
def picked() -> str:
    found = _picked(check=False)
    listed = [
        *(("prediction", row.id, citation(row, row.sentence)) for row in found.predictions),
        *(("event", row.id, citation(row, row.sentence)) for row in found.events),
        *(("article", row.key, citation(row)) for row in found.articles),
    ]
    return render_template("picked.html", listed=listed, left_out=found.left_out)


@pages.get("/picked/report")
def report() -> ResponseReturnValue:
    from ..views.report.page import POLICY, picked_page

    found = _picked(check=True)
    if not found.citations:
        return picked()
    page = picked_page(found, request.args.get("title", "").strip())
    answer = attachment(page.encode(), "report", "html") if "save" in request.args else Response(page)
    answer.headers["Content-Security-Policy"] = f"{POLICY}; frame-ancestors 'none'"
    return answer


@pages.get("/picked/citations.ris")
def citations() -> ResponseReturnValue:
    articles = _picked(check=False).citations.values()
    return attachment(ris(articles).encode(), "citations", "ris") if articles else picked()
