"""Plain copies of a text that keep its offsets."""

_STAND_INS = {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "‑": "-", "—": "~", "€": "$"}
_LOWER = bytes(32 if chr(code).isspace() else ord(chr(code).lower()) for code in range(256))
_BARE = bytes(code if chr(code).isalnum() else 32 for code in _LOWER)


def fold(text: str) -> tuple[str, str]:
    """The text in lower case with plain quotes, hyphens and spaces; and that with punctuation blanked
    and a space at its end.

    Both go through Latin-1, a byte for a code point, since `str.lower` can change a string's length.
    """
    if not text.isascii():
        for mark, plain in _STAND_INS.items():
            text = text.replace(mark, plain)
    narrow = text.encode("latin-1", "replace")
    return narrow.translate(_LOWER).decode("latin-1"), narrow.translate(_BARE).decode("latin-1") + " "
