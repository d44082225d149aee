"""English for timelines."""

from ...events import EventGrammar
from .clauses import clause_features
from .expansion import EXPANDER
from .words import details, read

GRAMMAR = EventGrammar(
    read, clause_features, details, lambda date, year: str(year) in date, str.split, EXPANDER, half_weight_at=2
)
