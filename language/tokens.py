"""The tokens of many sentences at once, as arrays, so that no Python runs per word."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..core.records import Direction, Sentence, TimeExpression

Integers = NDArray[np.int64]

# A date is replaced by one private-use character, so its own words never count as evidence.
DATE_MARKS: dict[Direction, str] = {"past": "\ue000", "present": "\ue001", "future": "\ue002"}
VAGUE_MARKS: dict[Direction, str] = {"past": "\ue003", "present": "\ue004", "future": "\ue005"}
LENGTH_MARK = "\ue006"
MARKS = (*DATE_MARKS.values(), *VAGUE_MARKS.values(), LENGTH_MARK)

_TOKEN = re.compile(r"(?:[^\W\d_]\.){2,6}|\d[\d,.]*\d|[^\W_]+(?:['’](?:t|T)\b)?|['’](?:s|ll|d|re|ve|m)\b|\S")


def split_words(text: str) -> list[str]:
    """Words, numbers and punctuation. "U.S.", "1,000" and "won't" stay whole."""
    return _TOKEN.findall(text)


def _split_chunks(chunks: pa.Array) -> pa.ListArray:
    """`split_words` of each, or null for no words. The usual word and its comma or stop do not pass through Python."""
    is_unusual = pc.invert(pc.match_substring_regex(chunks, "^[A-Za-z]+[,.]?$"))
    unusual = [" ".join(words) or None for words in map(_TOKEN.findall, chunks.filter(is_unusual).to_pylist())]
    spaced = pc.replace_substring(pc.replace_substring(chunks, ",", " ,"), ".", " .")
    return pc.split_pattern(pc.replace_with_mask(spaced, is_unusual, pa.array(unusual, chunks.type)), " ")


def mask_dates(text: str, start: int, end: int, times: Sequence[TimeExpression]) -> str:
    """`text[start:end]` with a mark for each of `times`."""
    if not times:
        return text[start:end]
    pieces: list[str] = []
    for time in times:
        if time.role != "content":
            mark = DATE_MARKS["present"]
        elif time.period:
            mark = DATE_MARKS[time.direction]
        else:
            mark = LENGTH_MARK if time.type in ("DURATION", "SET") else VAGUE_MARKS[time.direction]
        pieces += (text[start : time.start], mark)
        start = time.end
    return " ".join([*pieces, text[start:end]])


def mask_stored(sentence: Sentence, text: str) -> str:
    """`mask_dates` for a stored sentence, given with its own text alone."""
    times = [TimeExpression(t.start - sentence.start, t.end - sentence.start, *t[2:]) for t in sentence.times]
    return mask_dates(without_marks(text), 0, len(text), times)


def without_marks(text: str) -> str:
    """Text in which a private-use character, such as an icon, cannot pass for a date. Offsets hold."""
    for mark in MARKS:
        text = text.replace(mark, "\ufffd")
    return text


@dataclass(frozen=True)
class Tokens:
    """Sentence i is the tokens `ids[offsets[i]:offsets[i + 1]]`, each a position in `spellings`."""

    spellings: list[str]
    ids: Integers
    offsets: Integers

    @classmethod
    def of(cls, sentences: Sequence[str]) -> "Tokens":
        # Arrow splits on white space; then each distinct chunk is cut once.
        chunked = pc.ascii_split_whitespace(pa.array(sentences, pa.large_string()))
        chunks = chunked.flatten().dictionary_encode()
        parts = _split_chunks(chunks.dictionary)
        coded = parts.flatten().dictionary_encode()
        tokens = pa.ListArray.from_arrays(parts.offsets, coded.indices).take(chunks.indices)
        return cls(
            coded.dictionary.to_pylist(),
            tokens.flatten().to_numpy().astype(np.int64),
            tokens.offsets.to_numpy()[chunked.offsets.to_numpy()].astype(np.int64),
        )

    def __len__(self) -> int:
        """The number of sentences."""
        return len(self.offsets) - 1

    @cached_property
    def sentence_of(self) -> Integers:
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    @cached_property
    def words(self) -> list[str]:
        """`spellings` in lower case, with straight apostrophes."""
        return " ".join(self.spellings).lower().replace("’", "'").split()

    @cached_property
    def terms(self) -> "Terms":
        """Each sentence's distinct words, without numbers, punctuation or dates."""
        words = [word if word[0].isalpha() or word == "'ll" else None for word in self.words]
        coded = pa.array(words, pa.string()).dictionary_encode()
        order = pc.sort_indices(coded.dictionary)
        term = pc.sort_indices(order).take(coded.indices).cast(pa.int64()).fill_null(-1).to_numpy()[self.ids]
        pairs = self.sentence_of << 32 | term  # -1 for what is no term
        pairs.sort()
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        offsets = np.searchsorted(pairs, np.arange(len(self) + 1) << 32)
        return Terms(coded.dictionary.take(order), pairs & 0xFFFFFFFF, offsets)


class Terms(NamedTuple):
    """Sentence i has the terms `ids[offsets[i]:offsets[i + 1]]`, in alphabetical order."""

    vocabulary: pa.Array
    ids: Integers
    offsets: Integers

    @classmethod
    def of(cls, sentences: Sequence[Set[str]]) -> "Terms":
        vocabulary = sorted(set[str]().union(*sentences))
        position = {term: i for i, term in enumerate(vocabulary)}
        ids = np.array([position[term] for terms in sentences for term in sorted(terms)], dtype=np.int64)
        return cls(pa.array(vocabulary, pa.string()), ids, np.cumsum([0, *map(len, sentences)], dtype=np.int64))

    def as_lists(self) -> pa.ListArray:
        return pa.ListArray.from_arrays(pa.array(self.offsets, pa.int32()), self.vocabulary.take(self.ids))

    def mean(self, weight: Mapping[str, float]) -> NDArray[np.float64]:
        """Per sentence, the mean weight of its terms that have one; 0 if none has."""
        weights = np.fromiter(map(weight.get, self.vocabulary.to_pylist(), repeat(0.0)), np.float64)[self.ids]
        sentences = len(self.offsets) - 1
        sentence_of = np.repeat(np.arange(sentences), np.diff(self.offsets))
        counted = np.bincount(sentence_of, weights != 0, sentences)
        means: NDArray[np.float64] = np.bincount(sentence_of, weights, sentences) / np.maximum(counted, 1)
        return means
