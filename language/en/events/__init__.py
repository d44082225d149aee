"""English for timelines."""

from pathlib import Path

from ...events import EventGrammar
from ..reading import parsing
from .expansion import EXPANDER
from .idle_dates import dates_no_event
from .network import shipped_network
from .syntax import clause_features, unigrams
from .words import details, read

GRAMMAR = EventGrammar(
    read,
    unigrams,
    clause_features,
    details,
    lambda date, year: str(year) in date,
    str.split,
    EXPANDER,
    half_weight_at=2,
    parser=(Path(parsing.__file__), parsing.PIPELINE),
    network=lambda marked, ahead: shipped_network().margins(marked, ahead),
    dates_no_event=dates_no_event,
)
