"""Parts of speech by word list, one letter each, so that a sentence's shape is a string to match."""

from functools import lru_cache

from .detector.cues import word_class
from .shipped import shipped_verbs

POS_CLASSES = {
    "V": "will would could can should is was has had does did intends expects thought",  # a finite verb
    "D": "past intended expected",  # a past tense or participle
    "S": "says said",
    "b": "verb be been",
    "s": "verbs",  # a verb or a plural noun
    "G": "ing intending",
    "t": "to",
    "d": "the a",
    "P": "i you he it",
    "R": "that which",
    "W": "when if",
    "&": "and",
    "i": "in by for",
    "o": "of",
    "'": "'s",
    ",": ",",
    ".": ". ?",
    ":": ":",
    '"': '"',
    "0": "number",
}
WORD_POS = {
    "(": "(",
    ")": ")",
    "-": "-",
    "but": "W",
    "|": ":",
    **dict.fromkeys(("his", "her", "its", "their"), "p"),
    "according": "S",
    **dict.fromkeys(("since", "until", "from", "between", "through"), "i"),
    **dict.fromkeys(("compared", "versus", "vs", "than", "against"), "C"),
}

CONTENT_POS = "nNbsDG"
"""The letters of content words. n is any word that no list holds, and N a name."""

_POS_OF = {name: pos for pos, names in POS_CLASSES.items() for name in names.split()}


@lru_cache(maxsize=200_000)
def pos_of(token: str) -> str:
    """A token's part of speech as one letter. A placeholder such as [QUERY] gives its own first letter."""
    if token[0] == "[" and len(token) > 1:
        return token[1]
    word = token.lower().replace("’", "'")
    pos = WORD_POS.get(word) or _POS_OF.get(word_class(word, shipped_verbs()), "n")
    return "N" if token[0].isupper() and pos in "nbsDG" else pos
