"""The people, bodies and places that a Japanese sentence names, by Sudachi's dictionary."""

from itertools import groupby

from .detector.names import is_body
from .words import split_words

_TYPES = {"人名": "person", "地名": "place"}


def names_in(sentence: str) -> list[tuple[str, str]]:
    """Each name without its title, and "person", "organization" or "place"."""
    found = {}
    for is_noun, run in groupby(
        split_words(sentence), lambda word: word.pos in ("名詞", "接尾辞") and word.tag[1] != "数詞"
    ):
        words = list(run)
        if is_noun and words[0].pos == "名詞" and is_body(whole := "".join(word.text for word in words)):
            found[whole] = "organization"
        elif is_noun:
            for tag, parts in groupby(words, lambda word: word.tag[1:3]):
                if tag[0] == "固有名詞" and len(name := "".join(word.text for word in parts)) > 1:
                    found[name] = _TYPES.get(tag[1], "organization")
    return list(found.items())
