"""Telling a visitor what went wrong. A form that could not be saved is offered again, with what was typed."""

from flask import g, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from ..core.errors import ChronoseekError, ConflictError, NotFoundError, UsageError
from .context import site
from .reading import NOT_HELD

TITLES = {400: "That cannot be asked", 403: "Not allowed", 404: "Not found", 503: "The archive cannot be read"}


def expected_failure(error: ChronoseekError) -> ResponseReturnValue:
    if isinstance(error, UsageError | ConflictError):
        return explained(400 if isinstance(error, UsageError) else 409, str(error))
    if isinstance(error, NotFoundError):
        return explained(404, NOT_HELD)
    # These messages name files.
    return explained(503, "Please tell whoever runs this reading room." if site().public else str(error))


def explained(status: int, message: str, title: str = "") -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return jsonify(error=message), status
    if g.get("is_own_form"):
        return render_template("unsaved.html", message=message, may_work=status in (403, 500, 503)), status
    return render_template("error.html", title=TITLES.get(status, title), message=message), status
