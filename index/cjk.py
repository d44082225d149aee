"""Chinese, Japanese and Korean script as index terms: every character, and between them every pair.

太陽電池 is 太 太陽 陽 陽電 電 電池 池. The terms of any part of a run are a part of the run's terms, so a query
finds what holds its characters however a dictionary would cut either, and an index needs no dictionary.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from operator import add

from ..core.records import Span

_LETTERS = (
    "\u2f00-\u2fd5"  # radicals, which PDF files put for the kanji that they look like
    "\u3005-\u3007\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe\uff66-\uff9d"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufa6d\U00020000-\U000323af\uac00-\ud7a3"
)
_MARKS = "\u3099-\u309c\uff9e\uff9f\ufe00-\ufe0f\U000e0100-\U000e01ef"
"""Voicing written apart from its kana, and selectors of a kanji's shape."""
_PASSED_OVER = r"\s・･=＝「」『』｢｣"
"""A wrapped line, or the dot in a foreign name, does not end a word."""

UNSPACED_LANGUAGES = ("ja", "zh")
LETTER = f"[{_LETTERS}]"
RUN = re.compile(f"{LETTER}(?:[{_LETTERS}{_MARKS}]++|[{_PASSED_OVER}]++(?={LETTER}))*+")
_CHARACTER = re.compile(f"{LETTER}[{_MARKS}]*")
_OTHER_BYTES = bytes(range(0xE3))


def has_run(text: str) -> bool:
    if text.isascii():
        return False
    # All English with a curly quote comes here, and UTF-8's leading bytes clear it faster than a pattern does.
    return bool(text.encode(errors="ignore").translate(None, _OTHER_BYTES) and RUN.search(text))


def folded(run: str) -> str:
    """One character for each of the run's, in its usual width and form."""
    return "".join(map(_usual, _CHARACTER.findall(run)))


def run_terms(characters: str) -> list[str]:
    """The index terms of a `folded` run: each character, with each pair between them."""
    terms = [""] * (2 * len(characters) - 1)
    terms[::2], terms[1::2] = characters, map(add, characters, characters[1:])
    return terms


def run_spans(run: re.Match[str]) -> Iterator[Span]:
    """Where each of `run_terms` stands in the text."""
    previous = None
    for character in _CHARACTER.finditer(run.string, *run.span()):
        if previous is not None:
            yield previous, character.end()
        yield character.span()
        previous = character.start()


@cache
def _usual(character: str) -> str:
    return unicodedata.normalize("NFKC", character[:2].replace("゛", "\u3099").replace("゜", "\u309a"))[0]
