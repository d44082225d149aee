"""The library's facets as links, and the filters in force as chips."""

from typing import NamedTuple

from ..core.records import Period
from ..retrieval.asking.related import quoted
from ..retrieval.query.facets import FacetValue
from ..retrieval.query.periods import common
from ..retrieval.query.syntax import parse
from ..retrieval.results import Interpretation
from . import labels
from .params import Params


class FacetLink(NamedTuple):
    label: str
    url: str
    """The address that chooses the value or, if it is chosen, takes it back."""
    chosen: bool


def facet_link(params: Params, name: str, option: FacetValue) -> FacetLink:
    value, _, chosen_as = option
    if value is None:
        chosen = params.dated is False
        return FacetLink("No date given", params.but(dated=None if chosen else False, deadline=None).url(), chosen)
    if isinstance(value, Period):
        chosen = getattr(params, name) == value
        changes = {name: None if chosen else common(value, getattr(params, name))} | (
            {"dated": None} if name == "deadline" else {}
        )
        return FacetLink(labels.period(value), params.but(**changes).url(), chosen)
    others = tuple(other for other in getattr(params, name) if other not in chosen_as)
    label = labels.VERDICTS[value] if name == "verdict" else value.capitalize() if name == "kind" else value
    return FacetLink(label, params.but(**{name: others if chosen_as else (*others, value)}).url(), bool(chosen_as))


def suggestion_links(params: Params, meant: Interpretation | None) -> list[tuple[list[str], str, str]]:
    """Each suggestion's sentence in the two parts around its query, that query, and its address.

    A question's periods become filters, unless the suggestion is to do without the one for when it is due.
    """
    links = []
    for own in meant.suggestions if meant else ():
        due = params.due or (meant.due if meant and own.query != meant.query else None)
        url = params.but(q=own.query, published=params.published or (meant and meant.published), due=due).url()
        before, query, after = own.text.rpartition(quoted(parse(own.query)))
        links.append(([before, after], query, url))
    return links


def chips(params: Params) -> list[tuple[str, str]]:
    """Each filter in force in words, with the address that drops it."""
    found = []
    for name in labels.FILTERS:
        value, label = getattr(params, name), labels.filter_label(name, params.view)
        if isinstance(value, Period):
            found.append((f"{label}: {labels.period(value)}", params.without(name).url()))
            continue
        for each in value or ():
            words = labels.VERDICTS[each] if name == "verdict" else each
            found.append((f"{label}: {words}", params.but(**{name: tuple(v for v in value if v != each)}).url()))
    if params.method != Params.method:
        found.append((f"Ranked by: {labels.METHODS[params.method][0]}", params.without("method").url()))
    if params.dated is not None:
        found.append(("With a date" if params.dated else "No date given", params.without("dated").url()))
    return found + [(labels.counted(len(params.id), "chosen prediction"), params.without("id").url())] * bool(params.id)
