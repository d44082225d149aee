"""A prediction's substance: the log-odds that a reader would call it a real forecast, whatever the topic.

It is a logistic regression on the sentence's traits and, in English, its words. The grades that it learnt from are
English, so other languages have weights for the traits alone.
"""

import json
import re
import zlib
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.records import Sentence
from .registry import DEFAULT, model_file
from .tokens import Integers, Tokens, mask_stored

WEIGHTS, WORD_WEIGHTS = model_file(DEFAULT, "ranking.json"), model_file(DEFAULT, "substance.npy")
WORD_SLOTS = 2**17
"""Words are hashed to this many weights, and pairs of words to as many more."""
WORDS_EXPLAINED = 3

_HORIZONS = "due within a fortnight", "due within 3 months", "due within 2 years", "far ahead"
_HORIZON_DAYS = 14, 90, 730
"""From publication to the deadline."""
_LENGTHS = "very short", "short", "medium length", "long", "very long"
_LENGTH_BYTES = 50, 100, 180, 280
"""Bytes of UTF-8, which say about as much in Japanese as in English."""
_FIGURE = re.compile(r"\d")
_QUESTION = re.compile(r"[?？]\W*$")


class Printed(NamedTuple):
    """A prediction as it is stored."""

    sentence: Sentence
    text: str
    published: date
    language: str


class WordFeatures(NamedTuple):
    """For each token of some sentences, the places of two weights: its own, and that of its pair with the last."""

    tokens: Tokens
    slots: Integers
    scale: NDArray[np.float64]
    """A word counts for less in a longer sentence."""


@cache
def shipped_ranking() -> dict[str, dict[str, float]]:
    """The named weights of each part of the default ranking. `training/ranking/weights.py` fits them."""
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_bytes())
    return weights


@cache
def _word_weights() -> NDArray[np.float64]:
    weights: NDArray[np.float64] = np.load(WORD_WEIGHTS).astype(np.float64)
    return weights


def traits(printed: Printed, masked: str) -> dict[str, float]:
    """By name. `masked` is the sentence without its dates."""
    sentence, horizon = printed.sentence, "undated"
    if sentence.refers_to:
        horizon = _HORIZONS[bisect(_HORIZON_DAYS, (sentence.refers_to.period.last_day - printed.published).days)]
    length = _LENGTHS[bisect(_LENGTH_BYTES, len(printed.text.encode(errors="replace")))]
    found = {"base": 1.0, str(sentence.kind): 1.0, horizon: 1.0, length: 1.0}
    for name, is_held in (
        ("attributed", sentence.speaker),
        ("headline", sentence.field == "title"),
        ("figure", _FIGURE.search(masked)),
        ("question", _QUESTION.search(masked[-5:])),
    ):
        if is_held:
            found[name] = 1.0
    found["probability"] = sentence.score
    return found


def word_features(masked: Sequence[str]) -> WordFeatures:
    """All numbers are one word, and in a pair so are all capitalized words but the first of a sentence."""
    tokens = Tokens.of(masked)
    words = np.array([word_slot(word) for word in tokens.words], np.int64)[tokens.ids]
    is_capitalized = np.array([spelling[0].isupper() for spelling in tokens.spellings], bool)[tokens.ids]
    opens = np.diff(tokens.sentence_of, prepend=-1) != 0
    shapes = np.where(is_capitalized & ~opens, 1, words)
    previous = np.where(opens, 0, np.roll(shapes, 1))
    pairs = WORD_SLOTS + ((previous * WORD_SLOTS + shapes) * 0x5BD1E99 >> 20) % WORD_SLOTS
    return WordFeatures(tokens, np.stack([words, pairs]), np.diff(tokens.offsets)[tokens.sentence_of] ** -0.5)


def word_slot(word: str) -> int:
    return zlib.crc32(b"0" if word[0].isdigit() else word.encode(errors="replace")) % WORD_SLOTS


def substance(predictions: Sequence[Printed]) -> list[float]:
    by_trait, tokens, by_token = _weighed(predictions)
    by_words = np.bincount(tokens.sentence_of, by_token, len(tokens)).tolist()
    return [round(sum(own.values()) + words, 4) for own, words in zip(by_trait, by_words, strict=True)]


def explain_substance(predictions: Sequence[Printed]) -> list[dict[str, float]]:
    """For each, what adds up to its substance: traits in brackets, the words that tell most, and the rest."""
    by_trait, tokens, by_token = _weighed(predictions)
    by_word = [defaultdict[str, float](float) for _ in predictions]
    for at, word, weight in zip(tokens.sentence_of.tolist(), tokens.ids.tolist(), by_token.tolist(), strict=True):
        by_word[at][tokens.words[word]] += weight
    explained = []
    for own, words in zip(by_trait, by_word, strict=True):
        telling = sorted(filter(str.isalpha, words), key=lambda word: -abs(words[word]))[:WORDS_EXPLAINED]
        parts = {f"[{name}]": weight for name, weight in own.items()} | {word: words.pop(word) for word in telling}
        explained.append(parts | {"[other words]": sum(words.values())})
    return explained


def _weighed(predictions: Sequence[Printed]) -> tuple[list[dict[str, float]], Tokens, NDArray[np.float64]]:
    """What each prediction's traits add, then the tokens of those in English, and what each token adds."""
    by_trait, english, ranking = [], [], shipped_ranking()
    for printed in predictions:
        masked, is_english = mask_stored(printed.sentence, printed.text), printed.language == DEFAULT
        weights = ranking["traits" if is_english else "traits alone"]
        by_trait.append({name: weights.get(name, 0) * value for name, value in traits(printed, masked).items()})
        english.append(masked * is_english)
    tokens, slots, scale = word_features(english)
    return by_trait, tokens, _word_weights()[slots].sum(0) * scale
