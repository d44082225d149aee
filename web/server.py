"""Listening for browsers."""

import errno
import logging
import socket
from collections.abc import Callable, Sequence
from pathlib import Path

from waitress.server import create_server

from ..archive import Archive
from ..core.errors import ChronoseekError, UsageError
from .app import create_app, warm_up
from .guards import LARGEST_REQUEST, is_loopback
from .proxies import read_prefix

THREADS = 8
LARGEST_HEADER = 64 * 1024


def serve(
    folders: Sequence[Path],
    host: str,
    port: int,
    *,
    names: Sequence[str],
    prefix: str,
    read_only: bool,
    sheet: Path | None,
    ready: Callable[[str, bool], None],
) -> None:
    """Serve an archive until interrupted. `ready` is told the address, and whether it is read-only."""
    archive, host = Archive(folders, cache=True), host.strip("[]")
    # Whoever comes by another name or path comes through a proxy, and so from anywhere.
    public = read_only or bool(names or prefix) or not is_loopback(host)
    if sheet and public:
        raise UsageError("A read-only reading room cannot judge. Leave out --pool, or --host and the like.")
    archive.search("")  # a missing archive, an unusable index or a bad sheet is told now, and not on the first page
    if sheet:
        archive.judged(sheet)
    own_names = [host, *names, *([socket.gethostname()] if public else [])]
    app = create_app(archive, public=public, hosts=own_names, sheet=sheet, prefix=prefix)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    with _listening(host, port) as listener:
        server = create_server(
            app,
            sockets=[listener],
            threads=THREADS,
            ident="Chronoseek",
            clear_untrusted_proxy_headers=False,  # they show that a request is not from this machine
            # Waitress refuses in bare text, so a little more gets through to be refused with a page.
            max_request_body_size=4 * LARGEST_REQUEST,
            max_request_header_size=LARGEST_HEADER,
        )
        shown = socket.gethostname() if host in ("0.0.0.0", "::", "") else f"[{host}]" if ":" in host else host
        warm_up(app)
        ready(f"http://{shown}:{listener.getsockname()[1]}{read_prefix(prefix)}/", public)
        server.run()


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Choose another with --port, or give --port 0 for any free one."
            raise ChronoseekError(message) from None
        raise ChronoseekError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
