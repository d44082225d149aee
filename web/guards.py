"""Checks that let other sites, and on a shared address every visitor, do no more than read."""

from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, abort, g, request
from werkzeug.exceptions import Forbidden

from .context import site

LARGEST_REQUEST = 256 * 1024
"""Bytes. The longest note, in any script, fits."""
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class StaleFormError(Forbidden):
    """One of the reading room's own pages sent a form without this server's token."""

    description: str = "The reading room has been restarted since this form was opened."

    def __str__(self) -> str:
        return self.description


def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def check_request() -> None:
    if not _is_own_host():
        abort(400, "The reading room does not answer to this name. Whoever runs it can add one with --allow-host.")
    if request.method == "POST":
        require_private()
        is_own_page = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin" and (
            request.origin in (None, f"{request.scheme}://{request.host}")
        )
        if not is_own_page:
            abort(403, "Nothing was saved: the form came from another site.")
        token = request.form.get("token", "")
        g.is_own_form = True
        if not compare_digest(token.encode(), site().token.encode()):
            raise StaleFormError


def require_private() -> None:
    if site().public:
        abort(403, "This reading room is read-only. Corrections and judging need one that only its own machine sees.")


def add_headers(response: Response) -> Response:
    response.headers.extend({name: value for name, value in HEADERS.items() if name not in response.headers})
    return response


def _is_own_host() -> bool:
    """Another site can point a name of its own at this machine, but it cannot pose as a number."""
    try:
        host = (urlsplit(f"//{request.headers.get('Host', '')}").hostname or "").removesuffix(".")
    except ValueError:
        return False
    return is_loopback(host) or host in site().hosts or (site().public and _is_address(host))


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
