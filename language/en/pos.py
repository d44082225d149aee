"""Parts of speech by word list, one letter each, so that a sentence's shape is a string to match."""

from functools import lru_cache

from .detector.cues import word_class
from .shipped import shipped_verbs

PARTS = {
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
WORD_PARTS = {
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

CONTENT_PARTS = "nNbsDG"
"""n is any other word, and N a name."""

_PART_OF = {name: part for part, names in PARTS.items() for name in names.split()}


@lru_cache(maxsize=200_000)
def part_of(token: str) -> str:
    """A placeholder such as [QUERY] is its own part, by its first letter."""
    if token[0] == "[" and len(token) > 1:
        return token[1]
    word = token.lower().replace("’", "'")
    part = WORD_PARTS.get(word) or _PART_OF.get(word_class(word, shipped_verbs()), "n")
    return "N" if token[0].isupper() and part in "nbsDG" else part
