"""The detector's evidence: hashed n-grams of lemmas and word classes, and each predicate in its setting."""

import zlib
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ...evidence import PADDING, Codes, Evidence, Feature, Stream, hashed, nearest, of_whole_sentences
from ...shipped import shipped_weights
from ...tokens import DATE_MARKS, VAGUE_MARKS, Integers, Terms
from ..words import JaWord, split_words, terms_of
from . import cues
from .constructions import constructions
from .predicates import PredicateSpan, predicates

LONGEST_ASIDE = 20
"""In words."""


class DetectorInput(NamedTuple):
    evidence: Evidence
    spellings: list[str]
    """The lemmas that the evidence's stream counts."""
    terms: Terms


@lru_cache(maxsize=1000)
def _code(name: str) -> int:
    return zlib.crc32(name.encode())


def _codes(*names: str) -> Codes:
    return np.array([_code(name) for name in names], np.uint32)


_DATES = _codes(*DATE_MARKS.values())
_CUES = _codes(*cues.CUES, DATE_MARKS["future"], VAGUE_MARKS["future"], "へ")
_REPORTING = _codes("says", "seems")


@lru_cache(maxsize=200_000)
def _describe(text: str, lemma: str, tag: tuple[str, ...]) -> tuple[int, int, str]:
    """A word's code, its class's code and its letter. Names and numbers count only as such."""
    word = JaWord(0, 0, text, lemma, tag)
    name = cues.word_class(word)
    shown = name if name in ("固有名詞", "数詞") else lemma
    return zlib.crc32(shown.encode()), _code(name), cues.letter(word)


def read(masked: Sequence[str], headlines: Sequence[bool]) -> DetectorInput:
    sentences = [split_words(sentence) for sentence in masked]
    terms = terms_of(sentences)
    kept = [_without_asides(words) for words in sentences]
    lengths = np.array([len(words) + 2 * PADDING for words in kept])
    starts = np.cumsum(lengths) - lengths
    described = [[_describe(word.text, word.lemma, word.tag) for word in words] for words in kept]
    found = [predicates(words, _letters(words, own)) for words, own in zip(kept, described, strict=True)]
    stream = _stream(described, starts, lengths)
    # A line of the text that stops at へ is a headline too, as in a digest or under a heading.
    headlines = [is_title or text.rstrip().endswith("へ") for text, is_title in zip(masked, headlines, strict=True)]
    form = np.array([_form(*each) for each in zip(found, headlines, strict=True)], np.uint32)
    features = [
        *_ngrams(stream, form),
        *_endings(stream, form),
        *_predicate_settings(stream, form, found),
        *_constructions(stream, form, kept),
        *of_whole_sentences(stream, terms.mean(shipped_weights("ja")), form),
    ]
    return DetectorInput(Evidence(stream, features, form), [word.lemma for words in kept for word in words], terms)


def _without_asides(words: Sequence[JaWord]) -> list[JaWord]:
    """(UTC+9) or (66歳) would part a date from its particle. (5月19日公開) stays, as it looks ahead."""
    kept: list[JaWord] = []
    opened = None
    for word in words:
        if word.text in "(（":
            opened = len(kept)
        elif word.text == DATE_MARKS["future"]:
            opened = None
        elif word.text in ")）" and opened and len(kept) - opened <= LONGEST_ASIDE:
            del kept[opened:]
            opened = None
            continue
        kept.append(word)
    return kept


def _letters(words: Sequence[JaWord], described: Sequence[tuple[int, int, str]]) -> str:
    letters = [letter for _, _, letter in described]
    for at in range(1, len(words)):
        if words[at].lemma in cues.PARTICLE_VERBS and words[at - 1].text == "に":
            letters[at] = "p"
    return "".join(letters)


def _stream(described: Sequence[Sequence[tuple[int, int, str]]], starts: Integers, lengths: Integers) -> Stream:
    sentence = np.repeat(np.arange(len(starts)), lengths)
    place = np.arange(len(sentence)) - starts[sentence]
    is_word = (place >= PADDING) & (place < lengths[sentence] - PADDING)
    word, tag = np.zeros((2, len(sentence)), np.uint32)
    word[is_word] = [code for words in described for code, _, _ in words]
    tag[is_word] = [code for words in described for _, code, _ in words]
    return Stream(word, tag, np.where(is_word, np.cumsum(is_word) - 1, -1), sentence, starts)


def _form(found: Sequence[PredicateSpan], is_headline: bool) -> int:
    """0 plain news style, 1 a headline, 2 the polite style of columns and advertisements."""
    return 1 if is_headline else 2 if found and "polite" in found[-1].manner and not found[-1].is_quoted else 0


def _ngrams(stream: Stream, form: Codes) -> Iterator[Feature]:
    word, tag = stream.word, stream.tag
    at = np.flatnonzero(stream.spelling >= 0)
    for name, width, parts in (
        ("word", 1, (word[at],)),
        ("words", 2, (word[at], word[at + 1])),
        ("two classes", 2, (tag[at], tag[at + 1])),
        ("three classes", 3, (tag[at], tag[at + 1], tag[at + 2])),
    ):
        yield Feature(name, at, hashed(name, *parts), width)
    at = np.flatnonzero(np.isin(tag, _CUES))
    for name, back, width, parts in (
        ("cue and form", 0, 1, (tag[at], form[stream.sentence[at]])),
        ("cue", 0, 1, (tag[at],)),
        ("cue before a word", 0, 2, (tag[at], word[at + 1])),
        ("cue before words", 0, 3, (tag[at], word[at + 1], word[at + 2])),
        ("cue between classes", 1, 3, (tag[at - 1], tag[at], tag[at + 1])),
    ):
        yield Feature(name, at - back, hashed(name, *parts), width)


def _endings(stream: Stream, form: Codes) -> Iterator[Feature]:
    last = np.append(stream.starts[1:], len(stream.tag)) - PADDING - 1
    last -= stream.tag[last] == _code("句点")
    for width in (1, 2, 3):
        at = np.maximum(last - width + 1, stream.starts)
        for name, codes in (("last words", stream.word), ("last classes", stream.tag)):
            yield Feature(name, at, hashed(f"{name} {width}", form, *(codes[at + i] for i in range(width))), width)


def _constructions(stream: Stream, form: Codes, sentences: Sequence[Sequence[JaWord]]) -> Iterator[Feature]:
    rows: dict[int, tuple[int, int, bool, bool]] = {}
    for first, words in zip((stream.starts + PADDING).tolist(), sentences, strict=True):
        texts = [word.text for word in words]
        text = "".join(texts)
        forces: set[str] = set()
        for start, force, name in constructions(text):
            is_quoted = text.count("「", 0, start) > text.count("」", 0, start)
            place = first + bisect(list(accumulate(map(len, texts))), start)
            rows.setdefault(place, (_code(force), _code(name), force in forces, is_quoted))
            forces.add(force)
    at = np.array(list(rows), np.int64)
    forceful, named, repeats, quoted = np.array(list(rows.values()), np.uint32).reshape(-1, 4).T
    for name, parts in (
        ("construction", (named,)),
        ("construction and form", (named, form[stream.sentence[at]], quoted)),
        ("construction's force", (forceful, repeats)),
    ):
        yield Feature(name, at, hashed(name, *parts), 2)


def _predicate_settings(stream: Stream, form: Codes, found: Sequence[Sequence[PredicateSpan]]) -> Iterator[Feature]:
    """What each predicate is, what closes its clause, and which dates and cues come before it."""
    word, tag = stream.word, stream.tag
    rows = [
        (first + p.start, first + p.end, _code(p.tense), _code(p.manner), p.is_quoted)
        for first, own in zip((stream.starts + PADDING).tolist(), found, strict=True)
        for p in own
    ]
    at, end, *columns = np.array(rows, np.int64).reshape(-1, 5).T
    tense, manner, quoted = (column.astype(np.uint32) for column in columns)
    head, sort, form = word[at], tag[at], form[stream.sentence[at]]
    tense_at = np.zeros_like(tag)
    tense_at[at] = tense
    after = end + (tag[end] == _code("括弧閉"))
    link, link2 = tag[after], tag[after + 1]
    outer = nearest(stream, at, at, 1)
    last = at[np.searchsorted(stream.sentence[at], stream.sentence[at], "right") - 1]
    # The main predicate is the last that does not merely report another.
    is_reporting = np.isin(sort, _REPORTING) | ((sort == _code("する")) & (tag[at - 1] == _code("と")))
    main = (nearest(stream, at[~is_reporting], at, 1) == 0).astype(np.uint32) + is_reporting * np.uint32(2)
    date = nearest(stream, np.flatnonzero(np.isin(tag, _DATES)), at, -1)
    own_date = np.where(date > nearest(stream, at, at, -1), date, 0)
    cue = nearest(stream, np.flatnonzero(np.isin(tag, _CUES)), at, -1)
    for name, back, width, parts in (
        ("tense", 0, 2, (tense, main, form)),
        ("tense in quotes", 0, 2, (tense, main, quoted, manner)),
        ("verb and tense", 0, 2, (head, tense)),
        ("main verb", 0, 2, (head, tense, main)),
        ("sort and tense", 0, 2, (sort, tense, main, form)),
        ("sort and manner", 0, 2, (sort, tense, manner)),
        ("particle and verb", 1, 3, (word[at - 1], head, tense)),
        ("phrase and sort", 2, 3, (tag[at - 2], tag[at - 1], sort, tense)),
        ("tense and link", 0, 3, (tense, link, quoted)),
        ("tense and links", 0, 3, (tense, link, link2)),
        ("sort and link", 0, 3, (sort, tense, link)),
        ("tense under a verb", 0, 2, (tense, link, word[outer])),
        ("tense under a tense", 0, 2, (tense, link, tag[outer], tense_at[outer])),
        ("sort under a sort", 0, 2, (sort, tense, link, tag[outer])),
        ("tense and ending", 0, 2, (tense, link, tense_at[last])),
        ("sort and ending", 0, 2, (sort, tense, tag[last], tense_at[last])),
        ("tense and date", 0, 2, (tense, main, tag[date])),
        ("tense and its date", 0, 2, (tense, tag[own_date], tag[own_date + 1])),
        ("sort and its date", 0, 2, (sort, tense, tag[own_date])),
        ("date, tense and link", 0, 2, (tense, tag[own_date], link)),
        ("tense after a cue", 0, 2, (tense, main, tag[cue])),
    ):
        yield Feature(name, at - back, hashed(name, *parts), width)
