"""Temporal modifiers and context terms in Japanese, as the paper defines them."""

from collections.abc import Iterator, Sequence

from ...events import LONGEST_TERM, Expander
from ..dates.numerals import fold
from ..words import JaWord, split_words

YEAR_SIGN = "年"


def _modifiers(text: str, start: int, end: int) -> Iterator[str]:
    """Section 3.1.2: particles and nouns after the year, from 年 on."""
    words = [word for word in split_words(text[start : end + 20]) if word.start >= end - start][:LONGEST_TERM]
    if not words or words[0].text != YEAR_SIGN:
        return
    for size, word in enumerate(words[1:], 2):
        if not (word.pos == "助詞" or word.tag[2] == "副詞可能" or word.tag[1:3] == ("名詞的", "副詞可能")):
            return
        yield "".join(word.text for word in words[:size])


def _is_common_noun(word: JaWord) -> bool:
    return word.tag[1] == "普通名詞" and not word.tag[2].startswith("助数詞") and not word.lemma.isascii()


def _context_terms(text: str) -> Iterator[str]:
    """Section 3.1.3. Like the paper's they are common nouns and compounds of them. Names tell of a topic."""
    words = split_words(text)
    for first in range(len(words)):
        for last in range(first, min(first + LONGEST_TERM, len(words))):
            if not _is_common_noun(words[last]):
                break
            if len(term := "".join(word.text for word in words[first : last + 1])) > 1:
                yield term


def _held(text: str, year: int, modifiers: Sequence[str], contexts: Sequence[str]) -> tuple[list[str], list[str]]:
    text = fold(text)
    return [term for term in modifiers if f"{year}{term}" in text], [term for term in contexts if term in text]


EXPANDER = Expander(
    '"{}年"', False, lambda modifiers, _: [f'"{term}"' for term in modifiers], _modifiers, _context_terms, _held
)
