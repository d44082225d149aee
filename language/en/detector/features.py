"""The detector's evidence: hashed n-grams of words and word classes, and each cue in its grammatical setting."""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from ...evidence import PADDING, Codes, Evidence, Feature, Stream, hashed, nearest, of_whole_sentences
from ...shipped import shipped_weights
from ...tokens import DATE_MARKS, MARKS, Tokens
from . import cues

CLASSES = (*cues.CUES, *cues.VERBS, *MARKS, *cues.OTHERS)
_CLASS = {name: i for i, name in enumerate(CLASSES)}
_LAST_CUE = len(cues.CUES) - 1
_LAST_VERB = _LAST_CUE + len(cues.VERBS)
_LONGEST_HEADLINE = 20

Flags = NDArray[np.bool_]

_DESCRIPTION = struct.Struct("=6I")


def _describe(verbs: frozenset[str], spelling: str) -> bytes:
    """A word's code and class, and whether it is capitalized, lower case, skipped, and a mark of nouns."""
    word = spelling.lower().replace("’", "'")
    tag = _CLASS[word if word in MARKS else cues.word_class(word, verbs)]
    code = zlib.crc32(("0" if word[0].isdigit() else word).encode())
    capital = spelling[0].isupper() and word != "i"
    small = spelling[0].islower() and word not in cues.SMALL_IN_TITLES
    return _DESCRIPTION.pack(code, tag, capital, small, word in cues.SKIPPED, word in cues.NOUN_MARKERS)


@lru_cache(maxsize=1)
def _describer(verbs: frozenset[str]) -> Callable[[str], bytes]:
    """`_describe` with a cache, which is quickest when its key is one string."""
    return lru_cache(maxsize=300_000)(partial(_describe, verbs))


def stream_of(tokens: Tokens, verbs: frozenset[str]) -> Stream:
    described = list(map(_describer(verbs), tokens.spellings))
    described.append(_DESCRIPTION.pack(0, _CLASS["edge"], 0, 0, 0, 0))
    columns = np.frombuffer(b"".join(described), np.uint32).reshape(-1, 6).T
    (codes, tags), (capital, small, skipped, noun_marker) = columns[:2].copy(), columns[2:].astype(bool, "C")
    kept = np.flatnonzero(~skipped[tokens.ids])
    sentence_of = tokens.sentence_of[kept]
    lengths = np.bincount(sentence_of, minlength=len(tokens)) + 2 * PADDING
    starts = np.cumsum(lengths) - lengths
    spelling = np.full(lengths.sum(), -1)
    spelling[np.arange(len(kept)) + (2 * sentence_of + 1) * PADDING] = tokens.ids[kept]
    stream = Stream(codes[spelling], tags[spelling], spelling, np.repeat(np.arange(len(tokens)), lengths), starts)
    _mark_names(stream, capital[spelling], small[spelling], noun_marker)
    return stream


def _mark_names(stream: Stream, capital: Flags, small: Flags, noun_marker: Flags) -> None:
    """Mark capitalized words as names, but not in a sentence written in capitals or title case.

    `capital` and `small` are by position, and `noun_marker` is by spelling.
    """
    tag = stream.tag
    at = np.flatnonzero(capital)
    in_sentence_case = np.logical_or.reduceat(small, stream.starts)[stream.sentence[at]]
    opens = np.isin(tag[at - 1], [_CLASS[name] for name in ("edge", '"', ":", "mark")])
    open_class = (tag[at] >= _CLASS["name"]) | (np.isin(tag[at], [_CLASS["will"], _CLASS["could"]]) & capital[at + 1])
    is_question = np.logical_or.reduceat(tag == _CLASS["?"], stream.starts)[stream.sentence[at]]
    names = at[in_sentence_case & (~opens | (open_class & capital[at + 1] & ~is_question))]
    modals = np.flatnonzero((tag == _CLASS["will"]) | (tag == _CLASS["could"]))
    before_verb = np.isin(tag[modals + 1], [_CLASS[name] for name in ("verb", "be", "not", "has")])
    nouns = modals[noun_marker[stream.spelling[modals - 1]] & ~before_verb]
    for positions, name in ((nouns, "word"), (names, "name")):
        tag[positions] = _CLASS[name]
        stream.word[positions] = _CLASS[name]


def evidence_of(tokens: Tokens, headlines: Sequence[bool], verbs: frozenset[str]) -> Evidence:
    stream = stream_of(tokens, verbs)
    form = _forms(stream, headlines)
    return Evidence(stream, list(_features(tokens, stream, form)), form)


def _features(tokens: Tokens, stream: Stream, form: Codes) -> Iterator[Feature]:
    yield from _ngrams(stream, form)
    yield from _cue_settings(stream, form)
    yield from of_whole_sentences(stream, tokens.terms.mean(shipped_weights("en")), form)


def _forms(stream: Stream, headlines: Sequence[bool]) -> Codes:
    """Per sentence: 0 a statement, 1 a headline or a line written like one, 2 a question, 3 about the page itself."""
    tag = stream.tag
    ends = np.append(stream.starts[1:], len(tag)) - PADDING - 1
    closing = np.stack([tag[ends], tag[ends - 1]])
    is_short = ends - stream.starts <= _LONGEST_HEADLINE + PADDING
    form: Codes = (np.array(headlines, bool) | (is_short & (closing != _CLASS["."]).all(0))).astype(np.uint32)
    form[(closing == _CLASS["?"]).any(0)] = 2
    pieces = np.flatnonzero(tag == _CLASS["piece"])
    form[stream.sentence[pieces[tag[pieces - 1] == _CLASS["this"]]]] = 3
    form[stream.sentence[tag == _CLASS["publisher"]]] = 3
    return form


def _ngrams(stream: Stream, form: Codes) -> Iterator[Feature]:
    is_token = stream.spelling >= 0
    at = np.flatnonzero(is_token[:-1] | is_token[1:])
    w0, w1 = (stream.word[step:].take(at) for step in range(2))
    t0, t1, t2 = (stream.tag[step:].take(at) for step in range(3))
    pair = t0 << 16 | t1 << 8
    for name, width, parts in (
        ("word", 1, (w0,)),
        ("words", 2, (w0, w1)),
        ("class and word", 2, (t0, w1)),
        ("word and class", 2, (w0, t1)),
        ("two classes", 2, (pair | form[stream.sentence[at]],)),
        ("three classes", 3, (pair | t2,)),
    ):
        yield Feature(name, at, hashed(name, *parts), width)


def _cue_settings(stream: Stream, form: Codes) -> Iterator[Feature]:
    """What stands around each cue, which verbs govern it, and which dates it has."""
    word, tag = stream.word, stream.tag
    at = np.flatnonzero((tag <= _LAST_CUE) | (tag == _CLASS[DATE_MARKS["future"]]))
    verbs = np.flatnonzero(tag <= _LAST_VERB)
    dates = np.flatnonzero((tag > _LAST_VERB) & (tag <= _LAST_VERB + len(DATE_MARKS)))
    cue, form = tag[at], form[stream.sentence[at]]
    before, after = tag[at - 1], tag[at + 1]
    governor = nearest(stream, verbs, at, -1)
    outer = nearest(stream, verbs, np.where(governor > 0, governor, at), -1)
    date_before, date_after = nearest(stream, dates, at, -1), nearest(stream, dates, at, 1)
    next_verb = nearest(stream, verbs, at, 1)
    own_date = np.where((next_verb == 0) | (date_after < next_verb) | (next_verb - at <= 3), date_after, 0)
    # The bare "to" says nothing: its cue is the class before it.
    sense = np.where(cue == _CLASS["to"], (before << 8 | after) + 256, cue)
    for name, back, width, parts in (
        ("cue and form", 0, 1, (word[at], form)),
        ("cue between words", 1, 3, (word[at - 1], word[at], word[at + 1])),
        ("cue before words", 0, 3, (word[at], word[at + 1], word[at + 2])),
        ("cue after words", 2, 3, (word[at - 2], word[at - 1], word[at])),
        ("cue before a phrase", 0, 3, (cue, after, word[at + 2])),
        ("word before cue", 1, 3, (word[at - 1], cue, after)),
        ("tense, word and cue", 2, 3, (tag[at - 2], word[at - 1], cue)),
        ("cue among classes", 1, 3, (tag[at - 2], before, cue, after)),
        ("cue under a word", 0, 1, (sense, word[governor])),
        ("cue under a verb", 0, 1, (sense, tag[governor], form)),
        ("cue under two verbs", 0, 1, (sense, tag[governor], tag[outer])),
        ("cue before a verb", 0, 1, (sense, tag[next_verb], form)),
        ("tense, cue and date", 0, 1, (sense, tag[np.where(cue == _CLASS["to"], outer, at)], tag[own_date])),
        ("cue and its date", 0, 1, (sense, tag[own_date], word[own_date - 1])),
        ("cue between dates", 0, 1, (sense, tag[date_before], tag[date_after])),
    ):
        yield Feature(name, at - back, hashed(name, *parts), width)
