"""Sentences in which a query and years are marked, as arrays, and the features read off them."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from .tokens import Integers

Flags = NDArray[np.bool_]
Name = TypeVar("Name", bound=Hashable)

QUERY, YEAR, NUMBER = "[QUERY]", "[YEAR]", "[NUM]"
OTHER_YEAR = "[OTHER]"
"""A date in another year. The paper's patterns call it a number."""
STRAY = "[X]"
"""Letters of the query that only happen to stand inside another word."""

Mark = tuple[int, int, str]
"""A span of a sentence, and which of QUERY, YEAR and OTHER_YEAR stands for it."""
MARKS = (OTHER_YEAR, QUERY, YEAR)
"""In alphabetical order, so that their numbers sort as they do."""

NEARBY = 6
"""Tokens from the query or the date, within which a word is part of the event."""


class Token(NamedTuple):
    text: str
    pos: str
    """One ASCII letter or sign. Q, Y, O and X are the marks; each language chooses the rest."""
    unigram: str = ""
    """What the filter knows a noun or verb by, where the tokenizer tells them."""
    stem: str = ""
    """What clustering knows it by. Empty for words that say nothing of an event."""
    covers: str = ""
    """The words that a mark stands for."""


MARK_WORDS = {mark: Token(mark, mark[1]) for mark in (QUERY, YEAR, OTHER_YEAR, STRAY)}


def runs(starts: Integers, lengths: Integers) -> tuple[Integers, Integers]:
    """For all the ranges laid end to end: which range each position belongs to, and the positions."""
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - (np.cumsum(lengths) - lengths))[owners]


def rows_of(offsets: Integers, rows: Integers) -> tuple[Integers, Integers]:
    """Of a ragged array whose row i runs from `offsets[i]`: the positions of some rows, and their own offsets."""
    lengths = np.diff(offsets)[rows]
    return runs(offsets[rows], lengths)[1], np.append(0, np.cumsum(lengths))


def firsts_of(groups: Integers) -> Integers:
    """Where each run of equal numbers starts. None is negative."""
    return np.flatnonzero(np.diff(groups, prepend=-1))


def numbered(names: Iterable[Name]) -> tuple[Integers, list[Name]]:
    """Each name's position among the distinct names, or -1 if it is an empty string; and those names."""
    numbers: dict[Any, int] = {"": -1}
    codes = [numbers.setdefault(name, len(numbers) - 1) for name in names]
    return np.array(codes, np.int64), list(numbers)[1:]


def among(letters: NDArray[np.uint8], wanted: str) -> Flags:
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    return table[letters]


@dataclass(frozen=True)
class Marks:
    """The marks of many sentences. Those of sentence i are at `offsets[i]:offsets[i + 1]`, in order."""

    starts: Integers
    ends: Integers
    kinds: Integers
    """Positions in `MARKS`."""
    offsets: Integers

    @classmethod
    def of(cls, sentences: Sequence[Sequence[Mark]]) -> Self:
        rows = [(start, end, MARKS.index(mark)) for own in sentences for start, end, mark in own]
        starts, ends, kinds = np.array(rows, np.int64).reshape(-1, 3).T
        return cls(starts, ends, kinds, np.cumsum([0, *map(len, sentences)]))

    def lists(self) -> list[list[Mark]]:
        every = list(zip(self.starts.tolist(), self.ends.tolist(), [MARKS[kind] for kind in self.kinds], strict=True))
        return [every[first:end] for first, end in pairwise(self.offsets.tolist())]

    def take(self, sentences: Integers) -> "Marks":
        at, offsets = rows_of(self.offsets, sentences)
        return Marks(self.starts[at], self.ends[at], self.kinds[at], offsets)

    @cached_property
    def sentence_of(self) -> Integers:
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


@dataclass(frozen=True)
class Marked:
    """Sentence i is the words `ids[offsets[i]:offsets[i + 1]]`. A position counts through all the sentences."""

    vocabulary: Sequence[Token]
    ids: Integers
    offsets: Integers

    @classmethod
    def of(cls, sentences: Sequence[Sequence[Token]]) -> Self:
        numbers: dict[Token, int] = {}
        ids = [numbers.setdefault(word, len(numbers)) for words in sentences for word in words]
        return cls(list(numbers), np.array(ids, np.int64), np.cumsum([0, *map(len, sentences)]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def words(self, sentence: int) -> list[Token]:
        return [self.vocabulary[i] for i in self.ids[self.offsets[sentence] : self.offsets[sentence + 1]].tolist()]

    def take(self, sentences: Integers) -> "Marked":
        at, offsets = rows_of(self.offsets, sentences)
        return Marked(self.vocabulary, self.ids[at], offsets)

    @cached_property
    def sentence_of(self) -> Integers:
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    @cached_property
    def pos_tags(self) -> NDArray[np.uint8]:
        return np.frombuffer("".join([word.pos for word in self.vocabulary]).encode(), np.uint8)[self.ids]

    @cached_property
    def shapes(self) -> list[str]:
        """Each sentence as the string of its words' parts of speech."""
        letters = self.pos_tags.tobytes().decode()
        return [letters[start:end] for start, end in pairwise(self.offsets.tolist())]

    @cached_property
    def stems(self) -> Integers:
        """A number for each position's stem, or -1."""
        return numbered(word.stem for word in self.vocabulary)[0][self.ids]

    @cached_property
    def pairs(self) -> tuple[Integers, Integers]:
        """Where in each sentence the query and the year stand closest; -1 for a query that is absent."""
        years, queries = (np.flatnonzero(self.pos_tags == ord(mark)) for mark in "YQ")
        # Each year is paired with the query before it and with that after it.
        following = np.searchsorted(queries, years)
        q, y = np.append(queries, -1)[np.column_stack([following - 1, following]).ravel()], years.repeat(2)
        rows = np.searchsorted(self.offsets, y, "right") - 1
        starts = self.offsets[rows]
        is_own = (q >= starts) & (q < self.offsets[rows + 1])
        best = np.lexsort((np.where(is_own, abs(q - y), len(self.ids)), rows))[firsts_of(rows)]
        pairs = np.full((2, len(self)), -1)
        pairs[:, rows[best]] = np.where(is_own, q - starts, -1)[best], (y - starts)[best]
        return pairs[0], pairs[1]

    def within(self, flags: Flags, before: int, after: int) -> Flags:
        """Whether each position has a flag at most that far before or after it, in its own sentence."""
        at = np.flatnonzero(flags)
        first = np.maximum(at - after, self.offsets[self.sentence_of[at]])
        end = np.minimum(at + before + 1, self.offsets[self.sentence_of[at] + 1])
        reached = np.zeros(len(flags), bool)
        reached[runs(first, end - first)[1]] = True
        return reached

    @cached_property
    def near(self) -> Flags:
        return self.within(among(self.pos_tags, "QY"), NEARBY, NEARBY)

    def follows(self, pos_tags: str) -> Flags:
        """Whether the word before each position, in its sentence, has one of those parts of speech."""
        flags = np.roll(among(self.pos_tags, pos_tags), 1)
        flags[self.offsets[:-1]] = False
        return flags

    def spelt(self, texts: Iterable[str]) -> Flags:
        wanted = set(texts)
        return np.array([word.text in wanted for word in self.vocabulary], bool)[self.ids]

    def any(self, flags: Flags) -> Flags:
        """For each sentence, whether it has a flag."""
        return np.bincount(self.sentence_of[flags], minlength=len(self)) > 0


class Features(NamedTuple):
    """Sentence `rows[i]` has the binary feature `names[codes[i]]`. No such pair occurs twice."""

    rows: Integers
    codes: Integers
    names: Sequence[str]

    @classmethod
    def distinct(cls, rows: Integers, codes: Integers, names: Sequence[str]) -> Self:
        """The features with each pair of row and code once. A negative code is no feature."""
        pairs = np.sort((rows << 32 | codes)[codes >= 0])
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        return cls(pairs >> 32, pairs & 0xFFFFFFFF, names)

    @classmethod
    def listed(cls, each: Iterable[Iterable[str]]) -> Self:
        """Features from the names of each sentence's features."""
        lists = [list(names) for names in each]
        rows = np.repeat(np.arange(len(lists)), [len(names) for names in lists])
        return cls.distinct(rows, *numbered(name for names in lists for name in names))


class Details(NamedTuple):
    """What tells two events apart, however alike their sentences."""

    kinds: Sequence[Flags]
    """For each kind of detail, such as names or the thing meant, the positions that give one."""
    acts: Integers
    """A number for each position's act. Opposite acts have opposite numbers, and other words 0."""
    denied: Flags
    """For each sentence, whether its event is denied."""


def opposed(pairs: Sequence[tuple[str, str]]) -> dict[str, int]:
    """`Details.acts` for each word, from pairs of lists of words with spaces between."""
    sides = ((sign * n, words) for n, pair in enumerate(pairs, 1) for sign, words in zip((1, -1), pair, strict=True))
    return {word: act for act, words in sides for word in words.split()}
