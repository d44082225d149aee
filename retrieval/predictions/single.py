"""One prediction, found by its id."""

from ...core.errors import NotFoundError
from ...index.members import as_ids
from ...index.snapshot import Snapshot
from ..inspection import sentence_named
from ..query.filters import Filter
from ..query.paging import Paging, select_page
from ..query.scope import Scope
from ..reprints.printings import folded_with_reprints
from .candidates import define_candidates, find_matches
from .listing import Prediction, PredictionList


def prediction(snapshot: Snapshot, name: str, scope: Scope) -> Prediction:
    """Look up one prediction, even a rejected one. A reprint resolves to its first printing in scope.

    Only `as_of` hides it: if no printing is in the rest of the scope, the first of all is shown.
    """
    if sentence := sentence_named(snapshot, name):
        own = int(sentence["id"])
        group = next(iter(folded_with_reprints(snapshot, [own])), [own])
        sql = f"SELECT id, score, false AS in_context FROM {snapshot.only('sentences', 'id', group)}"
        snapshot.rejected = ()
        matches = find_matches(snapshot, sql, scope.as_of, detailed=False, ids=as_ids(group))
        define_candidates(snapshot, matches, Filter(scope), [group])
        for where in (Filter(scope), Filter(Scope(scope.as_of))) if own in matches["id"].to_pylist() else ():
            if items := select_page(snapshot, where, Paging()):
                return PredictionList(snapshot, "", where, []).rows(items)[0]
    raise NotFoundError(f'No prediction has the id "{name}". `predictions` lists them.')
