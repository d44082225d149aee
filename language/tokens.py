"""The tokens of many sentences at once, as arrays, so that no Python runs per word."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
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


def _split_chunk(chunk: str) -> list[str]:
    """`split_words`, without a search for the usual word and its comma or stop."""
    word, mark = chunk[:-1], chunk[-1:]
    return [word, mark] if mark in ",." and word.isalpha() else _TOKEN.findall(chunk)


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
        # Arrow splits on white space; Python then looks only at each distinct chunk.
        chunked = pc.ascii_split_whitespace(pa.array(sentences, pa.large_string()))
        chunks = chunked.flatten().dictionary_encode()
        split = [[c] if c.isalpha() else _split_chunk(c) for c in chunks.dictionary.to_pylist()]
        parts = pa.array(split, pa.list_(pa.string()))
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
        return [spelling.lower().replace("’", "'") for spelling in self.spellings]

    @cached_property
    def terms(self) -> "Terms":
        """Each sentence's distinct words, without numbers, punctuation or dates."""
        vocabulary = sorted({word for word in self.words if word[0].isalpha() or word == "'ll"})
        position = {word: i for i, word in enumerate(vocabulary)}
        term = np.array([position.get(word, -1) for word in self.words], dtype=np.int64)[self.ids]
        pairs = np.sort((self.sentence_of << 32 | term)[term >= 0])
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        return Terms(vocabulary, pairs & 0xFFFFFFFF, np.searchsorted(pairs >> 32, np.arange(len(self) + 1)))


class Terms(NamedTuple):
    """Sentence i has the terms `ids[offsets[i]:offsets[i + 1]]`, in alphabetical order."""

    vocabulary: list[str]
    ids: Integers
    offsets: Integers

    @classmethod
    def of(cls, sentences: Sequence[Set[str]]) -> "Terms":
        vocabulary = sorted(set[str]().union(*sentences))
        position = {term: i for i, term in enumerate(vocabulary)}
        ids = np.array([position[term] for terms in sentences for term in sorted(terms)], dtype=np.int64)
        return cls(vocabulary, ids, np.cumsum([0, *map(len, sentences)], dtype=np.int64))

    def as_lists(self) -> pa.ListArray:
        values = pa.array(self.vocabulary, pa.string()).take(self.ids)
        return pa.ListArray.from_arrays(pa.array(self.offsets, pa.int32()), values)

    def mean(self, weight: Mapping[str, float]) -> NDArray[np.float64]:
        """Per sentence, the mean weight of its terms that have one; 0 if none has."""
        weights = np.array([weight.get(term, 0) for term in self.vocabulary], dtype=np.float64)[self.ids]
        sentences = len(self.offsets) - 1
        sentence_of = np.repeat(np.arange(sentences), np.diff(self.offsets))
        counted = np.bincount(sentence_of, weights != 0, sentences)
        means: NDArray[np.float64] = np.bincount(sentence_of, weights, sentences) / np.maximum(counted, 1)
        return means
