"""What timelines need to know of a language: `GRAMMAR` in `language/<code>/events/`.

Its `models/` also hold `expansion.json`, and `event-filter.json` unless it has a `network`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .marked import Details, Features, Flags, Mark, Marked, Marks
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


class FilterInput(NamedTuple):
    """Candidates, as the filter's features are read off them."""

    sentences: Sequence[str]
    titles: Sequence[str]
    marks: Sequence[Sequence[Mark]]
    marked: Marked
    ahead: Flags
    written: Flags
    """Whether each year lay ahead, and whether it is written out."""
    kept: Callable[[Sequence[str], Callable[[list[str]], Iterable[Any]]], list[Any]]
    """Gives what a slow reader makes of each text, and keeps it for the next time."""


@dataclass(frozen=True)
class EventGrammar:
    read: Callable[[Sequence[str], Marks], Marked]
    """Cuts sentences into tokens."""
    unigrams: Callable[[FilterInput], Features]
    """The nouns and verbs of sentence and title."""
    clause_features: Callable[[FilterInput], Features]
    details: Callable[[Marked], Details]
    is_written: Callable[[str, int], bool]
    """Whether a date's own words name that year, with no need of a publication date."""
    chunks: Callable[[str], list[str]]
    """Text cut quickly into pieces about the size of an English word, to compare its wording."""
    expander: Expander
    half_weight_at: float
    """Tokens from the query or the date, at which a word counts half in clustering."""
    parser: tuple[Path, ...] = ()
    """The code and models behind what is `kept`."""
    network: Callable[[Marked, Flags], NDArray[np.float64]] | None = None
    """The default filter's margins, given whether each year lay ahead. Without one, the default is the shipped SVM."""
    dates_no_event: Callable[[str, int, int, bool], bool] = lambda *_: False
    """Whether the date at a span of a sentence is no event's, whatever the topic, given whether it lay ahead."""
    omits_topics: bool = False
    """Whether an article's lead tends to leave unsaid a topic that it has just named."""


@cache
def grammar(code: str) -> EventGrammar:
    """The event grammar of a language that `is_analysed`."""
    found: EventGrammar = submodule(code, "events").GRAMMAR
    return found
