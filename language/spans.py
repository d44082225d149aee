"""What a sentence's span is like in any language."""

import re

from ..core.records import Span

LONGEST_SENTENCE = 1500
"""The most characters in a sentence. Tables and OCR are cut here, so that a quote stays readable."""

_CUTS = ("\n", "。", ";", "、", " ")
_ALPHANUMERIC = re.compile(r"[^\W_]")


def add_sentence(spans: list[Span], text: str, start: int, end: int) -> None:
    """Append this stretch, trimmed: in pieces if it is too long, and not at all if it has no letter or digit."""
    while end - start > LONGEST_SENTENCE:
        window = (start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE)
        cuts = (text.rfind(mark, *window) for mark in _CUTS)
        cut = next((at + 1 for at in cuts if at > 0), window[1])
        add_sentence(spans, text, start, cut)
        start = cut
    piece = text[start:end].rstrip()
    end = start + len(piece)
    if piece[:1].isalnum():  # the usual case, which needs no search
        spans.append((start, end))
    elif _ALPHANUMERIC.search(piece):
        spans.append((end - len(piece.lstrip()), end))
