"""Snippets as a web search engine cuts them: a few windows around the query's terms."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

from ..core.records import Span
from ..index.analyzer import index_tokens
from ..index.cjk import RUN, has_run
from .query.matching import Occurrence, occurrences
from .query.syntax import And, Query, QueryPhrase, phrases

GAP = "…"
WINDOW = 12
"""Words on each side of a term."""
MOST_WINDOWS = 3
TERMS_PER_UNSPACED_WORD = 5
"""Two and a half characters, which say about as much as an English word."""

# Without spaces, a word ends at hiragana or a stop. A cut anywhere else could make 来年 of 再来年.
_BEFORE = re.compile(r"[^\sぁ-ゖ、。」』]{0,20}")
_AFTER = re.compile(r"[^\sぁ-ゖ、。「『]{0,20}。?")


class Snippets:
    """Cuts snippets for one query. `rarity` weighs a phrase, as BM25 does."""

    def __init__(
        self, query: Query, window: int = WINDOW, rarity: Callable[[QueryPhrase], float] = lambda _: 1
    ) -> None:
        self._query = query
        self._window = window
        required = query.parts if isinstance(query, And) else (query,)
        self._part = {phrase: i for i, part in enumerate(required) for phrase, _ in phrases(part)}
        self._rarity = {phrase: rarity(phrase) for phrase in self._part}

    def of(self, text: str) -> str:
        """The article's own words, white space folded, with GAP wherever some are left out."""
        spans = self._spans(text)
        pieces = [" ".join(text[start:end].split()) for start, end in spans]
        before = [""] if spans and text[: spans[0][0]].strip() else []
        after = [""] if spans and text[spans[-1][1] :].strip() else []
        return f" {GAP} ".join(before + pieces + after).strip()

    def _spans(self, text: str) -> list[Span]:
        """In order and apart. A text without the terms (they were in its title) gives its opening."""
        tokens = index_tokens(text)
        if not tokens:
            return []
        terms = [token.text for token in tokens]
        unspaced = sum(map(bool, map(RUN.match, terms))) / len(terms) if has_run(text) else 0
        window = round(self._window / (1 - unspaced + unspaced / TERMS_PER_UNSPACED_WORD))
        chosen = self._best(occurrences(self._query, terms), window)
        spans: list[Span] = []
        for first, last in sorted(occurrence[:2] for occurrence in chosen) or [(window, window)]:
            start = tokens[max(first - window, 0)].char_offset_from
            end = tokens[min(last + window, len(tokens) - 1)].char_offset_to
            start -= _attached(_BEFORE, text[max(start - 20, 0) : start][::-1])
            end += _attached(_AFTER, text[end : end + 20])
            if spans and not text[spans[-1][1] : start].strip():
                start, reached = spans.pop()
                end = max(end, reached)
            spans.append((start, end))
        return spans

    def _best(self, found: Sequence[Occurrence], window: int) -> list[Occurrence]:
        """Greedily, the places where the query's required parts meet, with its rarest phrases.

        Terms that are one window apart meet too: their two windows join into one stretch.
        """
        starts = [occurrence.first for occurrence in found]
        meetings = []
        for i, first in enumerate(found):
            meeting = {self._part[first.phrase]: first}
            for other in found[i + 1 : bisect_right(starts, first.last + 2 * window)]:
                meeting.setdefault(self._part[other.phrase], other)
            meetings.append(list(meeting.values()))
        chosen: list[Occurrence] = []
        while meetings and len(chosen) < MOST_WINDOWS:
            shown = {occurrence.phrase for occurrence in chosen}
            best = max(meetings, key=lambda meeting: self._worth(meeting, shown))
            for occurrence in sorted(best, key=lambda o: -self._rarity[o.phrase]):
                if len(chosen) < MOST_WINDOWS and not _is_covered(occurrence, chosen, window):
                    chosen.append(occurrence)
            meetings = [m for m in meetings if not all(_is_covered(o, chosen, window) for o in m)]
        return chosen

    def _worth(self, meeting: Sequence[Occurrence], shown: set[QueryPhrase]) -> float:
        """Rarer and closer is better; a phrase that is already shown counts half."""
        rarity = sum(self._rarity[o.phrase] / (2 if o.phrase in shown else 1) for o in meeting)
        return rarity - (meeting[-1].first - meeting[0].first) / 1000


def _is_covered(occurrence: Occurrence, chosen: Sequence[Occurrence], window: int) -> bool:
    return any(o.first - window <= occurrence.first and occurrence.last <= o.last + window for o in chosen)


def _attached(pattern: re.Pattern[str], text: str) -> int:
    """How far the word goes on: a window takes "U.S." and "end." whole."""
    match = pattern.match(text)
    return match.end() if match else 0
