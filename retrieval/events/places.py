"""Where a query stands in many sentences, without analysing each of them whole."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...core.records import Span
from ...index.cjk import has_run
from ...language.marked import Flags
from ..query.matching import highlights
from ..query.syntax import Or, Query, QueryPhrase, phrases

FEWEST_SENTENCES = 200
"""Fewer share too few words to gain anything."""


def places(query: Query, sentences: Sequence[str]) -> list[list[Span]]:
    """The `highlights` of each. A match runs from one of the query's words to another, so the rest is cut away."""
    if len(sentences) < FEWEST_SENTENCES or has_run(str(query)):
        return [highlights(query, sentence) for sentence in sentences]
    chunked = pc.split_pattern(pa.array(sentences, pa.large_string()), " ")
    chunks, offsets = chunked.flatten().dictionary_encode(), chunked.offsets.to_numpy()
    ids = chunks.indices.to_numpy()
    starts = np.append(0, np.cumsum(pc.utf8_length(chunks.dictionary).to_numpy()[ids] + 1))
    holders = np.append(np.flatnonzero(_hold_a_word(query, chunks.dictionary)[ids]), len(ids))
    first, end = np.searchsorted(holders, offsets[:-1]), np.searchsorted(holders, offsets[1:])
    lows = np.where(end > first, starts[holders[first]] - starts[offsets[:-1]], 0)
    highs = np.where(end > first, starts[np.minimum(holders[end - 1] + 1, len(ids))] - starts[offsets[:-1]] - 1, 0)
    inside = cache(partial(highlights, query))
    return [
        [(low + start, low + stop) for start, stop in inside(sentence[low:high])]
        for sentence, low, high in zip(sentences, lows.tolist(), highs.tolist(), strict=True)
    ]


def _hold_a_word(query: Query, chunks: pa.Array) -> Flags:
    """Whether each has the first or last word of one of the query's phrases."""
    words = [QueryPhrase(phrase.words[-1:], phrase.prefix) for phrase, _ in phrases(query)]
    words += [QueryPhrase(phrase.words[:1]) for phrase, _ in phrases(query)]
    matches = highlights(Or(tuple(words)), " ".join(chunks.to_pylist()))
    limits = np.cumsum(pc.utf8_length(chunks).to_numpy() + 1)
    return np.bincount(np.searchsorted(limits, [start for start, _ in matches], "right"), minlength=len(chunks)) > 0
