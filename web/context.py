"""What every page of one server shares, and what the request in hand asks for."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from flask import current_app, g, request
from werkzeug.datastructures import MultiDict

from .cache import Desk
from .params import Ask


@dataclass(frozen=True)
class Room:
    desk: Desk
    public: bool
    """Whether visitors may come from other machines. They can change nothing, and are shown no path."""
    hosts: frozenset[str]
    """The names by which it may be reached."""
    sheet: Path | None
    """Of a pool to judge."""
    token: str = field(default_factory=secrets.token_urlsafe)
    """In every form that writes. Another site cannot read it."""


def room() -> Room:
    own: Room = current_app.extensions["room"]
    return own


def asked() -> Ask:
    if "ask" not in g:
        # The page that says what is wrong with a filter still has the query, and stands at the same day.
        g.ask = Ask.read(MultiDict({name: request.args.get(name, "") for name in ("q", "as_of")}))
        g.ask = Ask.read(request.args)
    ask: Ask = g.ask
    return ask
