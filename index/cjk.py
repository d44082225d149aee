"""Chinese, Japanese, Korean and other unspaced script as index terms: every character, and between them every pair.

太陽電池 is 太 太陽 陽 陽電 電 電池 池. The terms of any part of a run are a part of the run's terms, so a query
finds what holds its characters however a dictionary would cut either, and an index needs no dictionary.

A shipped table lists where a word stands only by chance, as 京都 does in 東京都. There its first pair is marked.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from operator import add

from ..core.records import Span
from ..language.registry import model_file

HIDDEN_WORDS = model_file("ja", "hidden-words.json")
HIDDEN = "0"
"""Ends the first pair of a word that stands only by chance."""

_SOUTHEAST_ASIAN = (
    "\u0e01-\u0e2e\u0e30-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece"  # Thai and Lao
    "\u1000-\u103f\u1780-\u17d3"  # Burmese and Khmer
)
_LETTERS = (
    f"{_SOUTHEAST_ASIAN}\u1100-\u1112"  # and the consonants that open a decomposed Korean syllable
    "\u2f00-\u2fd5"  # radicals, which PDF files put for the kanji that they look like
    "\u3005-\u3007\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe\uff66-\uff9d"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufa6d\U00020000-\U000323af\uac00-\ud7a3"
)
_MARKS = "\u1161-\u1175\u11a8-\u11c2\u3099-\u309c\uff9e\uff9f\ufe00-\ufe0f\U000e0100-\U000e01ef"
"""The rest of a decomposed syllable, voicing written apart from its kana, and selectors of a kanji's shape."""
_PASSED_OVER = r"\s\u200b・･=＝「」『』｢｣"
"""A wrapped line, or the dot in a foreign name, does not end a word."""

UNSPACED_LANGUAGES = ("ja", "zh")
LETTER = f"[{_LETTERS}]"
RUN = re.compile(f"{LETTER}(?:[{_LETTERS}{_MARKS}]++|[{_PASSED_OVER}]++(?={LETTER}))*+")
_CHARACTER = re.compile(f"{LETTER}[{_MARKS}]*")
_OTHER_BYTES = bytes([*range(0xE0), 0xE2])
# Tantivy cuts words at tone marks, but they tell ข้าว (rice) from ข่าว (news). Yi letters stand in for them.
_STAND_INS = {
    code: 0xA000 + code % 0x400
    for code in (*range(0xE00, 0xF00), *range(0x1000, 0x1040), *range(0x1780, 0x17D4))
    if unicodedata.category(chr(code)) in ("Mn", "Mc")
}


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
    terms, hosts = plain_terms(characters), hosts_by_pair()
    for at in [at for at, pair in enumerate(terms[1::2]) if pair in hosts]:
        if any(before <= at and characters.startswith(host, at - before) for before, host in hosts[terms[2 * at + 1]]):
            terms[2 * at + 1] += HIDDEN
    return terms


def plain_terms(characters: str) -> list[str]:
    """`run_terms` with no pair marked."""
    characters = characters.translate(_STAND_INS) if is_southeast_asian(min(characters)) else characters
    terms = [""] * (2 * len(characters) - 1)
    terms[::2], terms[1::2] = characters, map(add, characters, characters[1:])
    return terms


def is_southeast_asian(character: str) -> bool:
    """Of a letter of a run."""
    return character < "\u1800"


@cache
def hidden_words() -> dict[str, list[str]]:
    """Words, each with the longer texts in which it stands by chance."""
    table: dict[str, list[str]] = json.loads(HIDDEN_WORDS.read_bytes())
    return table


@cache
def hosts_by_pair() -> dict[str, list[tuple[int, str]]]:
    """By a hidden word's first pair: its place in each longer text, and that text."""
    hosts: dict[str, list[tuple[int, str]]] = {}
    for word, own in hidden_words().items():
        hosts.setdefault(word[:2], []).extend((host.index(word), host) for host in own)
    return hosts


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
    if character < "\u1100":  # NFKC would take Thai ำ apart
        return character[0]
    return unicodedata.normalize("NFKC", character[:3].replace("゛", "\u3099").replace("゜", "\u309a"))[0]
