"""Text that every encoding can store."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def without_surrogates(text: str) -> str:
    """The text with U+FFFD for each half of a surrogate pair, such as JSON can spell. Offsets are kept."""
    return _SURROGATE.sub("\ufffd", text)


def single_spaced(text: str) -> str:
    """The words with one space between each two. Ordinary text is not cut into words, which would be slower."""
    text = text.replace("\n", " ").replace("\xa0", " ")
    return " ".join(filter(None, map(str.strip, text.split("  "))) if text.isprintable() else text.split())
