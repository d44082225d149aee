"""What every page of one server shares, and the parameters of the request in hand."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from flask import current_app, g, request

from ..archive import Archive
from ..core.errors import UsageError
from .params import Params
from .proxies import is_proxied


@dataclass(frozen=True)
class Site:
    archive: Archive
    public: bool
    """Whether visitors may come from other machines. They can change nothing, and are shown no path."""
    hosts: frozenset[str]
    """The host names by which it may be reached."""
    sheet: Path | None
    """The sheet of a pool to judge."""
    token: str = field(default_factory=secrets.token_urlsafe)
    """A secret in every form that writes. Another site cannot read it."""

    @cached_property
    def for_visitors(self) -> "Site":
        return self if self.public else replace(self, archive=self.archive.without_paths(), public=True, sheet=None)


def site() -> Site:
    own: Site = current_app.extensions["site"]
    return own.for_visitors if is_proxied() else own


def request_params() -> Params:
    if "params" not in g:
        try:
            g.params = Params.read(request.args)
        except UsageError:
            g.params = Params.salvaged(request.args)  # the page that says what is wrong keeps all the rest
            raise
    params: Params = g.params
    return params
