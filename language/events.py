"""What timelines need to know of a language: `GRAMMAR` in `language/<code>/events/`.

Its `models/` also hold `event-filter.json` and `expansion.json`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from .marked import Details, Features, Flags, Mark, Marked
from .registry import submodule

LONGEST_TERM = 3
"""Words in a temporal modifier or context term (sections 3.1.2 and 3.1.3)."""


@dataclass(frozen=True)
class Expander:
    """How ChronoSeeker's expansion terms are spelt and found. A span is that of a year's four digits."""

    year_term: str
    """A year as a query writes it, with {} for the number."""
    repeats_next_year: bool
    """Whether the second call asks for the next year again, which the paper does not."""
    modifier_terms: Callable[[Sequence[str], Sequence[int]], list[str]]
    """Temporal modifiers as parts of a query, given the first two digits of the years sought."""
    modifiers: Callable[[str, int, int], Iterable[str]]
    """The word sequences that could be the temporal modifier of the year at that span."""
    context_terms: Callable[[str], Iterable[str]]
    """The word sequences of a sentence that could be context terms."""
    held: Callable[[str, int, Sequence[str], Sequence[str]], tuple[list[str], list[str]]]
    """Which of some modifiers and of some context terms a sentence has, for a given year."""


@dataclass(frozen=True)
class EventGrammar:
    read: Callable[[Sequence[str], Sequence[Sequence[Mark]]], Marked]
    """Cuts sentences into tokens, given the marks of each in order."""
    clause_features: Callable[[Marked, Flags, Flags], Iterable[Features]]
    """The features of marked sentences, given whether each year lay ahead and whether it is written out."""
    details: Callable[[Marked], Details]
    is_written: Callable[[str, int], bool]
    """Whether a date's own words name that year, with no need of a publication date."""
    chunks: Callable[[str], list[str]]
    """Text cut quickly into pieces about the size of an English word, to compare its wording."""
    expander: Expander
    half_weight_at: float
    """Tokens from the query or the date, at which a word counts half in clustering."""


@cache
def grammar(code: str) -> EventGrammar:
    """The event grammar of a language that `is_analysed`."""
    found: EventGrammar = submodule(code, "events").GRAMMAR
    return found
