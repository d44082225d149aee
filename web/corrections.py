"""A prediction beside its evidence, where people have their say, and the list of all that they have said."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..core.errors import UsageError
from .context import request_params, site
from .downloads import Download, table_file
from .results import paged

if TYPE_CHECKING:
    from ..core.records import Field
    from ..retrieval.reviews import Reviewed

COLUMNS = ("id", "published", "source", "title", "sentence", "verdict", "known_on", "rejected", "note")
CONTEXT = 400
"""The most characters shown on either side of a prediction."""

pages = Blueprint("corrections", __name__)


@pages.get("/prediction/<name>")
def prediction(name: str, problem: str = "") -> str:
    from ..analysis.outcomes.findings import Finding

    archive, scope = site().archive, request_params().scope
    row = archive.prediction(name, scope)
    checked = archive.check([row], scope)
    return render_template(
        "prediction.html",
        found=Finding.of(row, checked[0]),
        review=next((review for review in archive.reviews(scope) if row.id in review.ids), None),
        around=_around(row.key, row.field, row.start),
        problem=problem,
        remarks=checked.remarks,
    )


@pages.post("/prediction/<name>")
def correct(name: str) -> ResponseReturnValue:
    """Only what differs from the form as it was shown is stored, so nothing is withdrawn unseen."""
    params, form = request_params(), request.form
    row = site().archive.prediction(name, params.scope)
    verdict, known_on = (form.get(part, "").strip() for part in ("verdict", "known_on"))
    note, shown_note = (form.get(part, "").strip().replace("\r\n", "\n") for part in ("note", "shown_note"))
    is_changed = (verdict, known_on) != (form.get("shown_verdict", ""), form.get("shown_known_on", ""))
    try:
        if verdict and known_on and params.but(as_of=known_on).scope.as_of.isoformat() < row.published:
            raise UsageError(f"It was published on {row.published}, so its outcome cannot be known from {known_on}.")
        site().archive.review(
            row.id,
            verdict=verdict if "verdict" in form and is_changed else None,
            known_on=known_on or params.as_of or None,
            rejected=form["rejected"] == "yes" if "rejected" in form else None,
            note=note if "note" in form and note != shown_note else None,
        )
    except UsageError as error:
        return prediction(name, str(error)), 400
    return redirect(params.url(f"/prediction/{row.id}", saved=1), 303)


@pages.get("/corrections")
def corrections() -> str:
    reviews = site().archive.reviews(request_params().scope)
    shown, paging = paged(reviews, request_params())
    names = [] if request_params().as_of else [n for n in site().archive.notes() if n.kind in ("forecaster", "speaker")]
    return render_template("corrections.html", reviews=shown, total=len(reviews), paging=paging, names=names)


@pages.post("/corrections")
def withdraw() -> ResponseReturnValue:
    part = request.form.get("part")
    if part not in ("verdict", "rejection", "note"):
        abort(400, "Say what to withdraw: the verdict, the rejection or the note.")
    site().archive.review(
        request.form.get("prediction", ""),
        verdict="" if part == "verdict" else None,
        rejected=False if part == "rejection" else None,
        note="" if part == "note" else None,
    )
    return redirect(request_params().url("/corrections", withdrawn=1), 303)


@pages.get("/corrections.<any(csv, jsonl):form>")
def export(form: str) -> Response:
    def row(review: Reviewed) -> dict[str, object]:
        said = review.verdict
        plain = {name: getattr(review, name) for name in COLUMNS if name != "known_on"}
        return plain | {"verdict": said and said.value, "known_on": said and said.about}

    return table_file(Download(COLUMNS, map(row, site().archive.reviews(request_params().scope))), "corrections", form)


def _around(key: str, field: Field, start: int) -> tuple[str, str]:
    """The sentences before and after, where they are short enough to leave it the main thing."""
    found = site().archive.show(key)
    text, sentences = getattr(found.article, field), [own for own in found.sentences if own.field == field]
    before = [own for own in sentences if own.start < start][-1:]
    after = [own for own in sentences if own.start > start][:1]
    first, last = (
        "".join(text[s.start : s.end] for s in side if s.end - s.start <= CONTEXT) for side in (before, after)
    )
    return first, last
