"""The reading room as a WSGI application."""

import mimetypes
import shlex
from collections.abc import Iterable
from pathlib import Path

from flask import Flask, g
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException
from werkzeug.local import LocalProxy

from ..archive import Archive
from ..core.errors import ChronoseekError
from ..retrieval.query.periods import typed_ends
from ..views import figures
from ..views.citations import citation
from ..views.markup import language_of, marked
from ..views.terminal import day_label
from . import (
    checking,
    corrections,
    downloads,
    forecasters,
    guards,
    judging,
    labels,
    navigation,
    picking,
    reading,
    results,
)
from .context import Site, site
from .failures import expected_failure, explained
from .lists import searched
from .params import Params
from .proxies import read_prefix, under_prefix
from .sidebar import facet_link

STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
"""Python would take these from Windows' registry, where a wrong one makes browsers refuse the file."""


def create_app(
    archive: Archive, *, public: bool = False, hosts: Iterable[str] = (), sheet: Path | None = None, prefix: str = ""
) -> Flask:
    """A `public` one is read-only. Besides loopback's, it answers to the names in `hosts`.

    Whatever comes through a proxy is answered as by a public one.

    Give it an `Archive(folder, cache=True)`, or every page works out its whole list again.
    """
    for suffix, media_type in STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__)
    own = Site(archive, False, frozenset(map(str.lower, hosts)), sheet)
    app.extensions["site"] = own.for_visitors if public else own
    app.wsgi_app = under_prefix(app.wsgi_app, read_prefix(prefix))  # type: ignore[method-assign, assignment]
    app.config["MAX_CONTENT_LENGTH"] = guards.LARGEST_REQUEST
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True, "autoescape": True}
    app.jinja_env.globals |= {"site": LocalProxy(site), "words": labels, "citation": citation}
    app.jinja_env.globals |= {"typed_ends": typed_ends, "facet_link": facet_link, "searched": searched}
    app.jinja_env.globals |= {"amounts": figures, "navigation": navigation, "checking": checking}
    app.jinja_env.filters |= {
        "marked": marked,
        "lang": language_of,
        "number": "{:,}".format,
        "day": day_label,
        "counted": labels.counted,
        "target": labels.target,
        "gap": labels.gap,
        "shell": shlex.quote,
    }
    app.context_processor(lambda: {"params": g.get("params", Params())})
    app.before_request(guards.check_request)
    app.after_request(guards.add_headers)
    for module in (results, checking, navigation, reading, corrections, downloads, forecasters, judging, picking):
        app.register_blueprint(module.pages)
    app.register_error_handler(ChronoseekError, expected_failure)
    app.register_error_handler(HTTPException, lambda error: explained(error.code, error.description, error.name))
    # One odd headline can need the model of languages, which is slow to load.
    language_of("Le pont de la ville sera fini pour les fêtes")
    return app


def warm_up(app: Flask) -> None:
    """Load the libraries, models and templates, and work out the front page, so that no visitor waits for them."""
    client, own = app.test_client(), app.extensions["site"]
    client.get("/")
    for topic in own.archive.examples(Params().scope)[:1]:
        client.get(Params(topic).url())
        for row in client.get(Params(topic).url("/api/predictions", limit=1)).get_json().get("rows", ()):
            client.get(f"/prediction/{row['id']}")
