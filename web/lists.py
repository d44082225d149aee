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
    if params.view == "forecasters":
        del page["sort"]
        return archive.forecasters(params.q, scope, check=params.check, of_all_pages=True, **page, **conditions(params))
    if params.view == "figures":
        del page["sort"], page["first_rank"]  # a figure's place is known only once all are read
        return archive.figures(params.q, scope, check=params.check, **page, **conditions(params))
    if not params.q:
        raise UsageError("Give a query as q, such as ?q=bridge.")
    if params.view == "events":
        return archive.events(params.q, scope, due=params.due, **page)
    return archive.search(params.q, scope, **page)


def compared_sides(params: Params) -> Results[Any]:
    if params.topic and params.q:
        raise UsageError("Give either one topic for all sides, or topics to compare.")
    more: dict[str, Any] = {"related": params.related, "periods": params.period, "check": params.check}
    return site().archive.compare(params.topic or params.q or "", params.scope, **more, **conditions(params))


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
        about=params.about,
        id=params.id,
    )
