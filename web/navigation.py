"""Getting about: the form at the head of every page, and the way from a row of a list and back to it."""

import re
from dataclasses import replace
from urllib.parse import quote, urlencode

from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from .params import Params
from .picking import KINDS

PLACE = ("at", "topics", "draw", *KINDS)
"""Parameters that say where on a page the reader is, or what they have picked."""
_KEPT_BY_A_SEARCH = ("view", "method", "related")
_OWN_PATH = re.compile(r"/([a-z]+(/[\w:]+)?)?", re.ASCII)

pages = Blueprint("navigation", __name__)


@pages.get("/search")
def search() -> ResponseReturnValue:
    """The topic and the date always go together. They are passed on as typed, for the next page to judge.

    A topic other than that which `was` there starts a new list. Else the filters stay, and "Set" stays on its page.
    """
    given = request.args.copy()
    topic, was, as_of, path = (given.pop(name, "").strip() for name in ("q", "was", "as_of", "stay"))
    if topic != was:
        path, pairs = "/", [("q", topic), *((name, given[name]) for name in _KEPT_BY_A_SEARCH if name in given)]
    elif _OWN_PATH.fullmatch(path):
        is_list = bool(given.pop("listed", "") or topic)
        pairs = [*[("q", topic)] * is_list, *given.items(multi=True)]
    else:
        dropped = (*PLACE, "listed", "back", "topic", "period")
        path, pairs = "/", [("q", topic), *(pair for pair in given.items(multi=True) if pair[0] not in dropped)]
    query = urlencode(pairs + [("as_of", as_of)] * bool(as_of))
    return redirect(request.script_root + (f"{path}?{query}" if query else path), 303)


def place() -> list[tuple[str, str]]:
    return [pair for pair in request.args.items(multi=True) if pair[0] in PLACE]


def without_as_of(params: Params) -> str:
    """The address of this page with nothing hidden."""
    query = urlencode(params.without("as_of").but(back=params.back).pairs() + place())
    return request.script_root + quote(request.path) + f"?{query}" * bool(query)


def row_id(name: str | int) -> str:
    """The id of a row's element. The links that `onward` makes from here on lead back to that row."""
    g.back = f"{request.path}#r-{name}"
    return f"r-{name}"


def onward(path: str, **more: object) -> str:
    """The address of a page that opens from a list, which remembers the list and the row."""
    params: Params = g.get("params", Params())
    return replace(params, back=g.get("back", params.back)).url(path, **more)


def way_back(params: Params, row: str = "") -> tuple[str, str]:
    """The path of the page that this one was opened from, and its address. Failing that, the list at `row`."""
    path, _, fragment = (params.back or "/" + f"#r-{row}" * bool(row)).partition("#")
    return path, replace(params, back="").url(path) + f"#{fragment}" * bool(fragment)
