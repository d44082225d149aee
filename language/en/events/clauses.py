"""Clause structure between a query and a year: what the paper's features cannot see.

All the sentences become one string with a letter for each token's part of speech, and each feature is read off it
for all of them at once.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...marked import Features, Flags, Marked, Token, among, runs
from ...tokens import Integers

Columns = tuple[pa.Array | str, ...]

_DISTANCES = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 9])
_NOUN_PHRASE = "dpnN0'-s"
_NOT_STRUCTURE = _NOUN_PHRASE + 'obit"PG'
_WITHIN_CLAUSE = _NOT_STRUCTURE + "VDQYO&C."
_VERBS = "VDS"
_LINKS = "WRSCio:&,"
_CLOSING = '."'
_LISTED = re.compile(r"(?:O[,&ti\-:]{1,2})*Y(?:[,&ti\-:]{1,2}O)*")
_SPEAKS = re.compile(r"Q[nNs']{0,4}(?:,[^,VQY]{1,10},)?[YO]?V?S|S[td]{0,2}[nN]{0,3}Q[nN]{0,3}[,.]")


def clause_features(marked: Marked, ahead: Flags, written: Flags) -> Iterator[Features]:
    rows = np.flatnonzero(marked.pairs[0] >= 0)
    if not len(rows):
        return
    line = _Line(marked.take(rows), *(places[rows] for places in marked.pairs))
    for columns in (*_between(line), *_around(line), ("date", _said(ahead[rows]), _said(written[rows]), line.reach)):
        yield Features.joined(rows, *columns)
    for owners, columns in _crossed(line):
        yield Features.distinct(*Features.joined(rows[owners], *columns))


class _Line:
    """The sentences end to end, each between ^ and $. `q` and `y` are the places of their queries and years."""

    def __init__(self, marked: Marked, q: Integers, y: Integers) -> None:
        # A range or list of years has one role in its sentence, so it counts as one year.
        first, extra = np.array(list(map(_list_at, marked.shapes, y.tolist()))).T
        starts, size = marked.offsets[:-1], len(marked.vocabulary)
        ids = marked.ids.copy()
        ids[starts + first] = ids[starts + y]
        ids = np.delete(ids, runs(starts + first + 1, extra)[1])
        offsets = marked.offsets - np.append(0, np.cumsum(extra))
        ids = np.insert(ids, np.repeat(offsets, 2)[1:-1], np.tile([size, size + 1], len(marked)))
        offsets += 2 * np.arange(len(offsets))
        self.marked = Marked([*marked.vocabulary, Token("^", "^"), Token("$", "$")], ids, offsets)
        self.pos_tags, self.starts, self.ends = self.marked.pos_tags, offsets[:-1], offsets[1:]
        self.q, self.y = self.starts + q + 1 - extra * (q > y), self.starts + first + 1
        self.is_listed, self.query_first = extra > 0, self.q < self.y
        self.low, self.high = np.minimum(self.q, self.y) + 1, np.maximum(self.q, self.y)
        self.distance = _DISTANCES[np.clip(self.high - self.low, 0, len(_DISTANCES) - 1)]
        self.order = _chosen(("yq", "qy"), self.query_first)
        self.reach = _spaced(self.order, _digits(np.minimum(self.distance // 2, 3)))
        self.verbs = np.flatnonzero(among(self.pos_tags, _VERBS) & ~self.marked.follows(_VERBS))
        """Where each run of verbs begins."""
        self.structure = np.flatnonzero(~among(self.pos_tags, _NOT_STRUCTURE))

    @cached_property
    def lower(self) -> pa.Array:
        return pa.array([word.text.lower() for word in self.marked.vocabulary], pa.string())

    def places(self, pos_tags: str) -> Integers:
        return np.flatnonzero(among(self.pos_tags, pos_tags))

    def last(self, flags: Flags, before: Integers) -> Integers:
        places = np.flatnonzero(flags)
        return places[np.searchsorted(places, before) - 1]

    def words(self, *places: Integers) -> list[pa.Array]:
        return [self.lower.take(self.marked.ids[at]) for at in places]


def _list_at(shape: str, y: int) -> tuple[int, int]:
    """Where the list of years starts, and how many more tokens it has."""
    if "O" not in shape:
        return y, 0
    listed = next(match for match in _LISTED.finditer(shape, max(y - 9, 0)) if match.end() > y)
    return listed.start(), len(listed[0]) - 1


def _between(line: _Line) -> Iterator[Columns]:
    order, reach, low, high = line.order, line.reach, line.low, line.high
    verbs, commas = (_digits(np.minimum(_count(at, low, high), 3)) for at in (line.verbs, line.places(",")))
    yield "distance", order, _digits(line.distance)
    yield "distance and verbs", reach, verbs
    yield "verbs and commas", order, verbs, commas

    letters = line.pos_tags[line.structure]
    is_new = letters != np.roll(letters, 1)
    first, end = np.searchsorted(line.structure, (low, high))
    run = np.cumsum(is_new) - 1
    letters, first, end = letters[is_new], run[first], np.where(end > first, run[end - 1] + 1, run[first])
    head, tail = _text(letters, first, end, 2), _text(letters, np.maximum(end - 2, first), end, 2)
    yield "structure", order, _text(letters, first, end, 5)
    yield "structure at query", order, pc.if_else(line.query_first, head, tail)
    yield "structure at year", order, pc.if_else(line.query_first, tail, head)

    is_noun = among(line.pos_tags, _NOUN_PHRASE)
    kept = np.flatnonzero(~(is_noun & np.roll(is_noun, 1)))
    letters = np.where(is_noun, np.uint8(ord("n")), line.pos_tags)[kept]
    yield "phrase", order, _text(letters, np.searchsorted(kept, low), np.searchsorted(kept, high), 6)

    query_role, year_role, rival = _role(line, line.q), _role(line, line.y), _rival(line)
    yield "roles", order, query_role, year_role
    yield "query's role", query_role, reach
    yield "year's role", year_role, reach
    yield "roles and verbs", query_role, order, verbs, _said(_count(line.places("pP"), low, high) > 0)
    yield "rival", order, rival
    yield "rival and role", rival, query_role
    yield "listed", _said(line.is_listed), reach


def _around(line: _Line) -> Iterator[Columns]:
    order, pos_tags, q, y, starts, ends = line.order, line.pos_tags, line.q, line.y, line.starts, line.ends
    before_year, after_year, before_query, after_query = line.words(y - 1, y + 1, q - 1, q + 1)
    yield "before year", order, before_year
    yield "after year", after_year
    yield "around year", _text(pos_tags, np.maximum(y - 2, starts), y + 2, 4)
    yield "before query", before_query
    yield "after query", after_query
    yield "around query", _text(pos_tags, q - 1, q + 2, 3), order

    letters = pos_tags[line.structure]
    at_start, at_q, at_y = np.searchsorted(line.structure, (starts, q, y))
    yield "query's clause", order, _text(letters, at_q - 1, at_q, 1), _text(letters, at_q + 1, at_q + 2, 1)
    yield "year's clause", order, _text(letters, np.maximum(at_y - 2, at_start), at_y, 2)

    speaks = np.array(["S" in shape and bool(_SPEAKS.search(shape)) for shape in line.marked.shapes])
    yield "speaker", order, _said(speaks), _said(_count(line.places("Q"), starts, ends) > 1)
    yield "brackets", *(_said(among(pos_tags[line.last(among(pos_tags, "^()"), at)], "(")) for at in (q, y))
    has_verb = _count(line.verbs, starts, ends) > 0
    yield "form", _said(has_verb), _said(among(pos_tags[ends - 2], _CLOSING)), _said(among(pos_tags[y + 1], ".$:)"))


def _crossed(line: _Line) -> Iterator[tuple[Integers, Columns]]:
    """The features of each token between the query and the year, and the sentence that each belongs to."""
    owners, at = runs(line.low, np.maximum(line.high - line.low, 0))
    seen, letters, _ = Features.distinct(owners, line.pos_tags[at].astype(np.int64), ())
    each = np.arange(len(seen))
    yield seen, ("between", line.order.take(seen), _text(letters.astype(np.uint8), each, each + 1, 1))
    is_link = among(line.pos_tags[at], _LINKS)
    owners, at = owners[is_link], at[is_link]
    yield owners, ("link", *line.words(at))
    yield owners, ("link", line.order.take(owners), _text(line.pos_tags, at, at + 2, 2))


def _role(line: _Line, at: Integers) -> pa.Array:
    """Where a word stands: in which kind of clause, before or after its verb, and heading its phrase or not."""
    pos_tags, verbs = line.pos_tags, line.places(_VERBS)
    opener = line.last(~among(pos_tags, _WITHIN_CLAUSE), at)
    governor = pos_tags[line.last(~among(pos_tags, _NOUN_PHRASE), at)]
    return pc.binary_join_element_wise(
        pc.if_else(_count(verbs, line.starts, at) > 0, _text(pos_tags, opener, opener + 1, 1), "main"),
        _chosen(("", "+"), _count(verbs, opener + 1, at) > 0),
        _chosen(("", "/"), among(governor, "iot")),
        _chosen(("", "*"), among(pos_tags[at + 1], "nNs-")),
        "",
    )


def _rival(line: _Line) -> pa.Array:
    """How another year competes for the query."""
    far = len(line.pos_tags)
    others = np.concatenate([[-far], line.places("O"), [2 * far]])
    following = np.searchsorted(others, line.q)
    before, after = others[following - 1], others[following]
    nearest = np.minimum(
        np.where(before >= line.starts, line.q - before, far), np.where(after < line.ends, after - line.q, far)
    )
    cases = [nearest == far, _count(others, line.low, line.high) > 0, nearest < abs(line.y - line.q)]
    names = ("none", "between False", "between True", "nearer False", "nearer True", "farther")
    return _chosen(names, np.select(cases, [0, 1 + (nearest <= 2), 3 + (nearest <= 2)], 5))


def _count(places: Integers, starts: Integers, ends: Integers) -> Integers:
    counts: Integers = np.searchsorted(places, ends) - np.searchsorted(places, starts)
    return counts.clip(0)


def _text(letters: NDArray[np.uint8], starts: Integers, ends: Integers, most: int) -> pa.Array:
    """The first letters of each range."""
    lengths = np.clip(ends - starts, 0, most)
    offsets = np.append(0, np.cumsum(lengths)).astype(np.int32)
    return pa.StringArray.from_buffers(
        len(starts), pa.py_buffer(offsets), pa.py_buffer(letters[runs(starts, lengths)[1]])
    )


def _chosen(names: Sequence[str], choices: Integers | Flags) -> pa.Array:
    return pa.array(names).take(choices.astype(np.int64))


def _said(flags: Flags) -> pa.Array:
    return _chosen(("False", "True"), flags)


def _digits(numbers: Integers) -> pa.Array:
    return _chosen(list("0123456789"), numbers)


def _spaced(*columns: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*columns, " ")
