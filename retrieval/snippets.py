"""Snippets as a web search engine cuts them: a few windows around the query's terms."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from ..index.analyzer import analyzer
from ..records import Span
from .matching import Occurrence, occurrences
from .query import Phrase, Query

GAP = "…"
WINDOW = 12
"""Words on each side of a term."""
MOST_WINDOWS = 3

_ATTACHED = re.compile(r"\S{0,20}")


def snippet(query: Query, text: str, window: int = WINDOW) -> str:
    """The article's own words, white space folded, with GAP wherever some are left out."""
    spans = windows(query, text, window)
    pieces = [" ".join(text[start:end].split()) for start, end in spans]
    before = [""] if spans and text[: spans[0][0]].strip() else []
    after = [""] if spans and text[spans[-1][1] :].strip() else []
    return f" {GAP} ".join(before + pieces + after).strip()


def windows(query: Query, text: str, window: int = WINDOW) -> list[Span]:
    """In order and apart. A text without the terms (they were in its title) gives its opening."""
    tokens = analyzer().pre_tokenize(text).tokens
    if not tokens:
        return []
    chosen = _best(occurrences(query, [token.text for token in tokens]), window)
    spans: list[Span] = []
    for first, last in sorted(occurrence[:2] for occurrence in chosen) or [(window, window)]:
        start = tokens[max(first - window, 0)].char_offset_from
        end = tokens[min(last + window, len(tokens) - 1)].char_offset_to
        start -= _attached(text[max(start - 20, 0) : start][::-1])
        end += _attached(text[end : end + 20])
        if spans and not text[spans[-1][1] : start].strip():
            start, reached = spans.pop()
            end = max(end, reached)
        spans.append((start, end))
    return spans


def _attached(text: str) -> int:
    """How far the word goes on: a window takes "U.S." and "end." whole."""
    match = _ATTACHED.match(text)
    return match.end() if match else 0


def _best(found: Sequence[Occurrence], window: int) -> list[Occurrence]:
    """Greedily, the windows that show most phrases not yet shown, then most phrases, then the earliest."""
    starts = [occurrence.first for occurrence in found]
    near = {
        o: {
            other.phrase
            for other in found[bisect_left(starts, o.first - window) : bisect_right(starts, o.last + window)]
        }
        for o in found
    }
    chosen: list[Occurrence] = []
    shown: set[Phrase] = set()
    while near and len(chosen) < MOST_WINDOWS:
        best = max(near, key=lambda o: (len(near[o] - shown), len(near[o]), -o.first))
        chosen.append(best)
        shown |= near[best]
        near = {o: phrases for o, phrases in near.items() if abs(o.first - best.first) > window}
    return chosen
