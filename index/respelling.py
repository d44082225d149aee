"""One spelling for what can be written in several ways: U.S. and US, 1,000 and 1000, an accent joined or apart.

A text keeps its length, so that a term's place in it holds. What a word loses is made up with `PAD` at its end.
"""

import re
import unicodedata

PAD = "\x1a"
ORDINARY = {"us": "u0", "who": "wh0", "am": "a0"}
"""Words that mean something else in capitals, and the terms that keep them apart from US, WHO and A.M."""

_LETTERS = [chr(code) for first, last in ((0xAD, 0x6FF), (0x1E00, 0x1FFF)) for code in range(first, last + 1)]
"""Latin, Greek, Cyrillic, Hebrew and Arabic, whose marks do not make another word to someone who searches."""
_MARKS = "\xad" + "".join(letter for letter in _LETTERS if unicodedata.category(letter) == "Mn")
_PLAIN = {letter: parts[0] for letter in _LETTERS if len(parts := unicodedata.normalize("NFD", letter)) > 1}
_PLAIN = {letter: plain for letter, plain in _PLAIN.items() if letter.isalpha()} | {"ς": "σ"}
_TABLE = str.maketrans(_PLAIN | dict.fromkeys(_MARKS))

_ACCENTED = re.compile(f"[{''.join(_PLAIN)}{_MARKS}](?:[^\\W_]|[{_MARKS}])*")
# Each of these looks behind only after its first character, to which the engine can then skip.
_INITIALS = re.compile(r"\.(?<=[A-Za-z]\.)(?<![^\W_]..)(?<![^\W_]\...)(?:[A-Za-z]\.)*[A-Za-z](?![^\W_])")
"""From the first stop on."""
_GROUPED = re.compile(r"\d(?<!\d.)(?<!\d[.,].)\d{0,2}(?:[,，]\d{3})+(?!\d)[^\W_]*")
_ORDINARY = re.compile(r"[UuWwAa](?<![^\W_].)(?:(?<=[Uu])s|(?<=[Ww])ho|(?<=[Aa])m)(?![^\W_])")
MAY_CHANGE = r"(?i)[^\x00-\x7f\p{P}]|[a-z]\.[a-z]|\d[,，]\d|(^|[^a-z])(us|who|am)($|[^a-z])"
"""For Arrow: a text without this is left as it is."""


def respelt(text: str) -> str:
    if not text.isascii():
        text = _ACCENTED.sub(lambda word: word[0].translate(_TABLE).ljust(len(word[0]), PAD), text)
    text = _INITIALS.sub(lambda word: word[0].replace(".", "").upper().ljust(len(word[0]), PAD), text)
    text = _GROUPED.sub(lambda word: re.sub("[,，]", "", word[0]).ljust(len(word[0]), PAD), text)
    return _ORDINARY.sub(lambda word: ORDINARY[word[0].lower()], text)
