"""The one library call behind a view, which its page, its downloads and its JSON all make."""

from typing import Any

from flask import g

from ..core.errors import UsageError
from ..retrieval.asking.counting import Counted
from ..retrieval.query.filters import Conditions
from ..retrieval.results import Results
from .context import site
from .params import Params

_COUNTED: dict[str, Counted] = {"articles": "articles", "events": "events"}


def list_rows(params: Params, *, limit: int = 0, first_rank: int = 1, facets: bool = False) -> Results[Any]:
    archive, scope = site().archive, params.scope
    page: dict[str, Any] = {"sort": params.sort, "limit": limit, "first_rank": first_rank, "facets": facets}
    page["related"] = params.related
    if params.view in ("predictions", "outcomes"):
        checking: dict[str, Any] = {"check": params.check, "only_checked": params.view == "outcomes"}
        return archive.findings(
            params.q, scope, method=params.method, verdict=params.verdict, **checking, **page, **conditions(params)
        )
    if not params.q:
        raise UsageError("Give a query as q, such as ?q=bridge.")
    if params.view == "events":
        return archive.events(params.q, scope, due=params.due, **page)
    return archive.search(params.q, scope, **page)


def searched() -> str:
    """The query that the request's `q` stands for, whose words a page marks."""
    if "searched" not in g:
        params = g.get("params", Params())
        counted = _COUNTED.get(params.view, "predictions")
        meant = site().archive.interpret(params.q or "", params.scope, counted=counted, related=params.related)
        g.searched = meant.query
    return str(g.searched)


def conditions(params: Params) -> Conditions:
    return Conditions(
        due=params.due,
        deadline=params.deadline,
        dated=params.dated,
        kind=params.kind,
        speaker=params.speaker,
        id=params.id,
    )
