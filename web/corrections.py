"""A prediction beside its evidence, where people have their say, and the list of all that they have said."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..core.errors import ConflictError, UsageError
from .context import request_params, site
from .downloads import Download, table_file
from .failures import explained
from .guards import StaleFormError, require_private
from .results import paged

if TYPE_CHECKING:
    from ..core.records import Field
    from ..index.notes import Note
    from ..retrieval.reviews import Reviewed

COLUMNS = ("id", "published", "source", "title", "sentence", "verdict", "known_on", "rejected", "note")
BOXES = ("verdict", "known_on", "note")
CONTEXT = 400
"""The most characters shown on either side of a prediction."""

pages = Blueprint("corrections", __name__)


@pages.get("/prediction/<name>")
def prediction(name: str, problem: Exception | None = None) -> str:
    from ..analysis.outcomes.findings import Finding

    archive, scope = site().archive, request_params().scope
    row = archive.prediction(name, scope)
    checked = archive.check([row], scope)
    review = next((review for review in archive.reviews(scope) if row.id in review.ids), None)
    return render_template(
        "prediction.html",
        found=Finding.of(row, checked[0]),
        review=review,
        form=_form(review, problem),
        around=_around(row.key, row.field, row.start),
        problem=problem,
        remarks=checked.remarks,
    )


@pages.post("/prediction/<name>")
def correct(name: str) -> ResponseReturnValue:
    """Only what differs from the form as it was shown is stored, and only over what it showed."""
    params, changed = request_params(), _changed()
    row = site().archive.prediction(name, params.scope)
    if "known_on" in changed:  # it dates both
        changed |= {box: typed for box in ("verdict", "note") if (typed := _typed(box))}
    elif changed.get("verdict"):
        changed["known_on"] = _typed("known_on")
    try:
        gone = site().archive.review(
            row.id,
            verdict=changed.get("verdict"),
            known_on=changed.get("known_on"),
            note=changed.get("note"),
            rejected=request.form["rejected"] == "yes" if "rejected" in request.form else None,
            scope=params.scope,
            seen=request.form.get("seen", "").split(),
        )
    except (UsageError, ConflictError) as error:
        return prediction(name, error), 409 if isinstance(error, ConflictError) else 400
    return redirect(params.url(f"/prediction/{row.id}", saved=1, **undoing(gone)), 303)


@pages.errorhandler(StaleFormError)
def _offer_again(error: StaleFormError) -> ResponseReturnValue:
    name = (request.view_args or {}).get("name")
    return (prediction(name, error), 403) if name else explained(403, error.description)


@pages.get("/corrections")
def corrections(problem: str = "") -> str:
    reviews = site().archive.reviews(request_params().scope)
    shown, paging = paged(reviews, request_params())
    names = [] if request_params().as_of else [n for n in site().archive.notes() if n.kind in ("forecaster", "speaker")]
    more = {"total": len(reviews), "paging": paging, "names": names, "problem": problem}
    return render_template("corrections.html", reviews=shown, **more)


@pages.post("/corrections")
def withdraw() -> ResponseReturnValue:
    params, part = request_params(), request.form.get("part")
    if part not in ("verdict", "rejection", "note"):
        abort(400, "Say what to withdraw: the verdict, the rejection or the note.")
    try:
        gone = site().archive.review(
            request.form.get("prediction", ""),
            verdict="" if part == "verdict" else None,
            rejected=False if part == "rejection" else None,
            note="" if part == "note" else None,
            scope=params.scope,
            seen=request.form.get("seen", "").split(),
        )
    except ConflictError as error:
        return corrections(str(error)), 409
    return redirect(params.but(page=params.page).url("/corrections", withdrawn=1, **undoing(gone)), 303)


@pages.get("/corrections/earlier")
def earlier() -> str:
    require_private()  # what was withdrawn was not meant to be read
    shown, paging = paged(site().archive.history(request_params().scope), request_params())
    return render_template("earlier.html", notes=shown, paging=paging)


@pages.post("/corrections/earlier")
def restore() -> ResponseReturnValue:
    """The form of a prediction's own page names it as `prediction`, and goes back there."""
    params, name = request_params(), request.form.get("prediction")
    gone = site().archive.restore(request.form.get("codes", "").split(), params.scope)
    path = f"/prediction/{site().archive.prediction(name, params.scope).id}" if name else "/corrections"
    return redirect(params.url(path, restored=1, **undoing(gone)), 303)


@pages.get("/corrections.<any(csv, jsonl):form>")
def export(form: str) -> Response:
    def row(review: Reviewed) -> dict[str, object]:
        return {name: getattr(review, name) for name in COLUMNS} | {"verdict": review.verdict and review.verdict.value}

    return table_file(Download(COLUMNS, map(row, site().archive.reviews(request_params().scope))), "corrections", form)


def undoing(gone: Sequence[Note]) -> dict[str, str]:
    """The parameter with which the next page offers to bring these back."""
    return {"undo": " ".join(note.code for note in gone)} if gone else {}


def _typed(box: str) -> str:
    return request.form.get(box, "").strip().replace("\r\n", "\n")


def _changed() -> dict[str, str]:
    return {box: _typed(box) for box in BOXES if box in request.form and _typed(box) != _typed(f"shown_{box}")}


def _form(review: Reviewed | None, problem: Exception | None) -> Mapping[str, str]:
    """The fields of the form. After a conflict it has been seen what is stored, so saving again replaces that."""
    stored = dict.fromkeys(BOXES, "")
    if review:
        verdict = review.verdict.value if review.verdict else ""
        stored = {"verdict": verdict, "known_on": review.known_on or "", "note": review.note or ""}
    fields = (
        stored | {f"shown_{box}": stored[box] for box in BOXES} | {"seen": " ".join(review.codes if review else ())}
    )
    if isinstance(problem, ConflictError):
        changed = _changed()
        return fields | changed | ({"known_on": _typed("known_on")} if "verdict" in changed else {})
    return {name: _typed(name) for name in fields} if problem else fields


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
