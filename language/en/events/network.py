"""The default filter: a small recurrent network, taught by labels and by the parser, that needs no parse itself.

One GRU reads towards the query and the year from the left, and another from the right. A hidden layer weighs what
each had gathered on reaching the query and on passing the year. `training/event_network.py` has the same in torch.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ....core.threads import map_in_threads
from ...marked import Flags, Marked, Token
from ...tokens import Integers, split_words
from ..pos import pos_of
from ..shipped import MODELS

NETWORK = MODELS / "event-network.npz"
CLASSES = "nNVDSbsGtdPRW&io',.:\"0()-pCO" + "1234567"
"""The letters of `pos_of`, another year, and the kinds of date in `_DATES`."""
DISTANCES = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 9])
SITUATIONS = 4 * (DISTANCES[-1] + 1)
MARGIN = 12
"""Tokens that are read before the first of query and year, and after the last."""
UNIT = 2.0**-7
"""Weights and states are whole numbers of this. Their products then add up exactly in any order, so that a candidate
scores the same in any batch."""
AT_ONCE = 512

_DATES = [
    re.compile(pattern)
    for pattern in (
        r"^\d{4}$",
        r"\b\d\d?\b.*\d{4}",
        r"\d{4}",
        r"(?i)day\b|tomorrow|night",
        r"(?i)year",
        r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
        "",
    )
]

Singles = NDArray[np.float32]


def spelling_and_class(token: Token) -> tuple[str, int]:
    """What the network knows a token by. A date has only its kind, and a query is read as its last word."""
    if token.pos == "Y":
        return "", CLASSES.index("1") + next(n for n, kind in enumerate(_DATES) if kind.search(token.covers))
    if token.pos == "Q":
        word = split_words(token.covers)[-1]
        token = Token(word, pos_of(word))
    return "" if token.pos == "O" else token.text.lower(), max(CLASSES.find(token.pos), 0)


def situations(q: Integers, y: Integers, ahead: Flags) -> Integers:
    """A number for how far the query stands from the year, on which side, and whether the year lay ahead."""
    found: Integers = 4 * DISTANCES[np.minimum(abs(q - y), len(DISTANCES) - 1)] + 2 * (q < y) + ahead
    return found


class EventNetwork(NamedTuple):
    """Arrays with a first axis of two are for reading forwards and backwards."""

    words: Sequence[str]
    word_vectors: Singles
    """Row 0 is for unknown words."""
    class_vectors: Singles
    inputs: Singles
    input_bias: Singles
    recurrent: Singles
    recurrent_bias: Singles
    hidden: Singles
    """Over the forward and backward states at the query, those at the year, and the query's own vector."""
    situation_bias: Singles
    output: Singles
    """Its last entry is the bias, which holds the threshold."""

    def margins(self, marked: Marked, ahead: Flags) -> NDArray[np.float64]:
        """Above 0 for an event. Of a query or a year that stands in several places, the nearest pair is judged."""
        # Threads gain nothing on products this small, and on a busy machine they wait for each other at each one.
        with threadpool_limits(1, "blas"):
            return self._margins(marked, ahead)

    def _margins(self, marked: Marked, ahead: Flags) -> NDArray[np.float64]:
        vectors, ids = self._vectors(marked)
        starts, ends, (q, y) = marked.offsets[:-1], marked.offsets[1:], marked.pairs
        # A sentence may match by what it lacks, and is then judged by its date alone.
        q = np.where(q < 0, y, q)
        low, high = starts + np.minimum(q, y), starts + np.maximum(q, y)
        first, last = np.maximum(low - MARGIN, starts), np.minimum(high + MARGIN, ends - 1)
        ways = (first, starts + q - first, starts + y - first + 1), (last, last - starts - q, last - starts - y + 1)
        forward, backward = map_in_threads(lambda way: self._read(way, vectors, ids, *ways[way]), (0, 1))
        seen = (forward[0], backward[0], forward[1], backward[1], vectors[ids[starts + q]])
        hidden = (np.hstack(seen) @ self.hidden + self.situation_bias[situations(q, y, ahead)]).clip(0)
        margins: NDArray[np.float64] = hidden.astype(float) @ self.output[:-1] + self.output[-1]
        return margins

    def _vectors(self, marked: Marked) -> tuple[Singles, Integers]:
        """The distinct vectors of the tokens, and which of them each position has."""
        rows = {word: row for row, word in enumerate(self.words, 1)}
        codes = [rows.get(word, 0) * len(CLASSES) + kind for word, kind in map(spelling_and_class, marked.vocabulary)]
        distinct, places = np.unique(codes, return_inverse=True)
        words, classes = np.divmod(distinct, len(CLASSES))
        return self.word_vectors[words] + self.class_vectors[classes], places[marked.ids]

    def _read(self, way: int, vectors: Singles, ids: Integers, origins: Integers, *wanted: Integers) -> Singles:
        """For each of `wanted`, each sentence's state after that many tokens from its origin."""
        size, steps, stride = self.recurrent.shape[1], np.max(wanted, 0), 1 - 2 * way

        def by_part(matrix: Singles) -> Singles:
            """The reset gate's columns, the update gate's and the proposal's, each in one piece of memory."""
            return np.stack(np.hsplit(matrix, 3))

        # With halved sums, a gate's sigmoid is (1 + tanh) / 2.
        given, biases = (
            by_part(vectors @ self.inputs[way] + self.input_bias[way]),
            self.recurrent_bias[way].reshape(3, -1),
        )
        given[:2] = (given[:2] + biases[:2, None]) / 2
        weights, bias = by_part(self.recurrent[way] / 2), np.tile(biases[2] / 2, (AT_ONCE, 1))
        result = np.zeros((len(wanted), len(steps), size), np.float32)
        order = np.argsort(-steps, kind="stable")
        for some in np.split(order, range(AT_ONCE, len(order), AT_ONCE)):
            states = np.zeros((steps[some[0]] + 1, len(some), size), np.float32)
            for step, going in enumerate(np.searchsorted(-steps[some], -np.arange(steps[some[0]])).tolist()):
                tokens, state = ids[origins[some[:going]] + stride * step], states[step, :going]
                sums, own = state @ weights, given.take(tokens, 1)
                gate, new = sums[:2], sums[2]
                gate += own[:2]
                np.tanh(gate, out=gate)
                gate += 1
                new += bias[:going]
                new *= gate[0]
                new += own[2]
                np.tanh(new, out=new)
                kept = state - new
                kept *= gate[1]
                kept *= 0.5
                kept += new
                # Adding and taking away a large number rounds to the UNIT.
                kept += 1.5 * 2**23 * UNIT
                np.subtract(kept, 1.5 * 2**23 * UNIT, out=states[step + 1, :going])
            for reached, counts in zip(result, wanted, strict=True):
                reached[some] = states[counts[some], np.arange(len(some))]
        return result

    def save(self) -> None:
        arrays = {name: np.rint(array / UNIT).astype(np.int16) for name, array in zip(self._fields[1:], self[1:])}  # noqa: B905
        np.savez_compressed(NETWORK, words=np.frombuffer(" ".join(self.words).encode(), np.uint8), **arrays)


@cache
def shipped_network() -> EventNetwork:
    with np.load(NETWORK) as saved:
        arrays = (saved[name].astype(np.float32) * np.float32(UNIT) for name in EventNetwork._fields[1:])
        return EventNetwork(saved["words"].tobytes().decode().split(), *arrays)
