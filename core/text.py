"""Text that every encoding can store."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def without_surrogates(text: str) -> str:
    """The text with U+FFFD for each half of a surrogate pair, such as JSON can spell. Offsets are kept."""
    return _SURROGATE.sub("\ufffd", text)
