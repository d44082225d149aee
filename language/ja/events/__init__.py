"""Japanese for timelines."""

from ...events import EventGrammar
from .clauses import clause_features
from .expansion import EXPANDER
from .words import chunks, details, is_written, read, unigrams

# Particles are tokens too, and the predicate comes last, so an event is told farther off than in English.
GRAMMAR = EventGrammar(
    read, unigrams, clause_features, details, is_written, chunks, EXPANDER, half_weight_at=8, omits_topics=True
)
