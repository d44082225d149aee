"""One prediction, found by its id."""

from ...core.errors import NotFoundError
from ...index.snapshot import Snapshot
from ..inspection import prediction_id, sentence_named
from ..query.scope import Scope
from ..reprints.printings import folded_with_reprints
from .listing import Prediction, Selection, listed
from .topic import Ranking


def prediction(snapshot: Snapshot, name: str, scope: Scope) -> Prediction:
    """Its first printing in scope stands for it, as in a list. It has no topic."""
    if sentence := sentence_named(snapshot, name):
        own = int(sentence["id"])
        group = next(iter(folded_with_reprints(snapshot, [own])), [own])
        sql = f"SELECT id, score, false AS in_context FROM sentences WHERE id IN ({', '.join(map(str, group))})"
        snapshot.rejected = ()
        wanted = prediction_id(sentence["key"], sentence["field"], sentence["start"])
        for row in listed(snapshot, "", Ranking(sql, lambda _: {}), Selection(), scope, 0):
            if any(printing.id == wanted for printing in row.printings):
                return row
    raise NotFoundError(f'No prediction has the id "{name}". `predictions` lists them.')
