"""Standing behind a reverse proxy, whose requests look local and may come for a path of another site."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import has_request_context, request

from ..core.errors import UsageError

_PREFIX = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_ADDED_BY_PROXIES = re.compile(r"HTTP_(FORWARDED|VIA|X_REAL_IP|X_FORWARDED_\w+)")


def is_proxied() -> bool:
    """Unless it is told otherwise nginx adds no header, but it speaks HTTP/1.0, as no browser does."""
    return request.environ["SERVER_PROTOCOL"] == "HTTP/1.0" or any(map(_ADDED_BY_PROXIES.fullmatch, request.environ))


def root() -> str:
    """What stands before the path of every address: empty, or such as `/news`."""
    return request.script_root if has_request_context() else ""


def read_prefix(typed: str) -> str:
    prefix = f"/{typed.strip('/')}".rstrip("/")
    if not _PREFIX.fullmatch(prefix):
        raise UsageError(
            f'"{typed}" cannot be a prefix. Give a path of ASCII letters, digits and hyphens, such as /news.'
        )
    return prefix


def under_prefix(app: WSGIApplication, prefix: str) -> WSGIApplication:
    """Serve at `prefix` or, without one, at `X-Forwarded-Prefix`, whether or not the proxy takes it off the path."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        own = prefix or environ.get("HTTP_X_FORWARDED_PREFIX", "").rstrip("/")
        if own and _PREFIX.fullmatch(own):
            environ["SCRIPT_NAME"], path = own, environ["PATH_INFO"]
            if f"{path}/".startswith(f"{own}/"):
                environ["PATH_INFO"] = path.removeprefix(own) or "/"
        return app(environ, start_response)

    return serve
