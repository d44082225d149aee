"""The one library call behind a view, which its page, its downloads and its JSON all make."""

from dataclasses import replace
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
    if params.view in ("figures", "deadlines", "claims"):
        return _drawn_from_predictions(params, facets, slice(first_rank - 1, first_rank - 1 + limit if limit else None))
    if not params.q:
        raise UsageError("Give a query as q, such as ?q=bridge.")
    if params.view == "events":
        return archive.events(params.q, scope, due=params.due, **page)
    return archive.search(params.q, scope, **page)


def _drawn_from_predictions(params: Params, facets: bool, page: slice) -> Results[Any]:
    """The same predictions are read for any page, since a row's place is known only once they all are."""
    from ..analysis.outcomes.repetitions import GROUPED

    archive, asked = site().archive, (params.q, params.scope)
    more: dict[str, Any] = {"related": params.related, **conditions(params)}
    found: Results[Any]
    if params.view == "figures":
        found = archive.figures(*asked, check=params.check, **more)
    elif params.view == "deadlines":
        found = archive.threads(*asked, moved=True, **more)
    else:
        found = archive.predictions(*asked, grouped=True, sort=params.sort, limit=GROUPED, **more)
    counted = archive.findings(*asked, limit=1, facets=True, **more).facets if facets else {}
    offered = {name: facet._replace(is_exact=False) for name, facet in counted.items()}
    changes: dict[str, Any] = {"rows": found.rows[page], "facets": offered}
    return replace(found, **changes)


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
