"""Where a query stands in many sentences, without analysing each of them whole."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...index.cjk import has_run
from ...index.respelling import MAY_CHANGE
from ...language.marked import QUERY, Flags, Marks, firsts_of, numbered
from ..query.matching import highlights, words_of
from ..query.syntax import Or, Query, QueryPhrase, phrases

FEWEST_SENTENCES = 200
"""Fewer share too few words to gain anything."""


def places(query: Query, sentences: Sequence[str]) -> Marks:
    """The `highlights` of each. A match runs from one of the query's words to another, so the rest is cut away."""
    if len(sentences) < FEWEST_SENTENCES or has_run(str(query)):
        return _highlighted(query, sentences)
    chunked = pc.split_pattern(pa.array(sentences, pa.large_string()), " ")
    chunks, offsets = chunked.flatten().dictionary_encode(), chunked.offsets.to_numpy()
    ids = chunks.indices.to_numpy()
    starts = np.append(0, np.cumsum(pc.utf8_length(chunks.dictionary).to_numpy()[ids] + 1))
    holders = np.flatnonzero(_hold_a_word(query, chunks.dictionary)[ids])
    owners = np.searchsorted(offsets, holders, "right") - 1
    first = last = np.arange(len(holders))
    if any(len(words_of(phrase)) > 1 for phrase, _ in phrases(query)):
        first, last = firsts_of(owners), np.flatnonzero(np.diff(owners, append=-1))
    owners = owners[first]
    lows, highs = (starts[at] - starts[offsets[owners]] for at in (holders[first], holders[last] + 1))
    cuts = zip(owners.tolist(), lows.tolist(), highs.tolist(), strict=True)
    codes, pieces = numbered(sentences[owner][low : high - 1] for owner, low, high in cuts)
    inside = _highlighted(query, pieces).take(codes)
    shift, offsets = lows[inside.sentence_of], inside.offsets[np.searchsorted(owners, np.arange(len(sentences) + 1))]
    return Marks(inside.starts + shift, inside.ends + shift, inside.kinds, offsets)


def _highlighted(query: Query, texts: Sequence[str]) -> Marks:
    return Marks.of([[(start, end, QUERY) for start, end in highlights(query, text)] for text in texts])


def _hold_a_word(query: Query, chunks: pa.Array) -> Flags:
    """Whether each has the first or last word of one of the query's phrases."""
    words = [QueryPhrase(phrase.words[-1:], phrase.prefix) for phrase, _ in phrases(query)]
    words += [QueryPhrase(phrase.words[:1]) for phrase, _ in phrases(query)]
    # Stemming leaves a word's opening as it is, so most chunks need not be analysed.
    spellings = [(*word.stems, word.beginning) for phrase in words for word in words_of(phrase)]
    openings = "|".join(re.escape(term[: 2 if len(term) > 3 else 1]) for own in spellings for term in own if term)
    possible = np.flatnonzero(pc.match_substring_regex(chunks, f"(?i){openings}|{MAY_CHANGE}").to_numpy(False))
    chunks, holds = chunks.take(possible), np.zeros(len(chunks), bool)
    matches = highlights(Or(tuple(words)), " ".join(chunks.to_pylist()))
    limits = np.cumsum(pc.utf8_length(chunks).to_numpy() + 1)
    holds[possible[np.searchsorted(limits, [start for start, _ in matches], "right")]] = True
    return holds
