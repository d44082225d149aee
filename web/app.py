"""The reading room as a WSGI application."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from flask import Flask, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from ..archive import Archive
from ..core.errors import ChronoseekError, NotFoundError, UsageError
from ..views.markup import language_of, marked
from . import corrections, downloads, guards, judging, labels, reading, results
from .cache import Desk
from .context import Room, room
from .filters import filter_label
from .params import SORTS, VIEWS, Ask
from .periods import typed_ends

TITLES = {400: "That cannot be asked", 403: "Not allowed", 404: "Not found", 503: "The archive cannot be read"}


def create_app(
    archive: Archive, *, public: bool = False, hosts: Iterable[str] = (), sheet: Path | None = None
) -> Flask:
    """A `public` one is read-only. Besides loopback's, it answers to the names in `hosts`."""
    app = Flask(__name__)
    app.extensions["room"] = own = Room(Desk(archive), public, frozenset(map(str.lower, hosts)), sheet)
    app.config["MAX_CONTENT_LENGTH"] = guards.LARGEST_REQUEST
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True, "autoescape": True}
    app.jinja_env.globals |= {"room": own, "words": labels, "VIEWS": VIEWS, "SORTS": SORTS}
    app.jinja_env.globals |= {"typed_ends": typed_ends, "filter_label": filter_label}
    app.jinja_env.filters |= {
        "marked": marked,
        "lang": language_of,
        "number": "{:,}".format,
        "day": labels.day,
        "counted": labels.counted,
        "target": labels.target,
        "gap": labels.gap,
        "shell": shlex.quote,
    }
    app.context_processor(lambda: {"ask": g.get("ask", Ask())})
    app.before_request(guards.check_request)
    app.after_request(guards.add_headers)
    for module in (results, reading, corrections, downloads, judging):
        app.register_blueprint(module.pages)
    app.register_error_handler(ChronoseekError, _expected_failure)
    app.register_error_handler(HTTPException, lambda error: _explained(error.code, error.description, error.name))
    # One odd headline can need the model of languages, which is slow to load.
    language_of("Le pont de la ville sera fini pour les fêtes")
    return app


def warm_up(app: Flask) -> None:
    """Load the libraries, models and templates, and work out the front page, so that no visitor waits for them."""
    client, own = app.test_client(), app.extensions["room"]
    client.get("/")
    for topic in own.desk.examples(Ask().scope)[:1]:
        client.get(Ask(topic).url())
        for row in client.get(Ask(topic).url("/api/predictions", limit=1)).get_json().get("rows", ()):
            client.get(f"/prediction/{row['id']}")


def _expected_failure(error: ChronoseekError) -> ResponseReturnValue:
    if isinstance(error, UsageError):
        return _explained(400, str(error))
    if isinstance(error, NotFoundError):
        return _explained(404, reading.NOT_HELD)
    # These messages name files.
    return _explained(503, "Please tell whoever runs this reading room." if room().public else str(error))


def _explained(status: int, message: str, title: str = "") -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return jsonify(error=message), status
    return render_template("error.html", title=TITLES.get(status, title), message=message), status
