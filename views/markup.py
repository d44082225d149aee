"""Other people's text in HTML, where it must stay text."""

import re
from collections.abc import Iterable
from itertools import pairwise

from markupsafe import Markup, escape

from ..core.records import Span
from ..language.identification import identify_text
from ..language.registry import DEFAULT
from ..retrieval.query.matching import highlights
from ..retrieval.query.syntax import parse
from .terminal import harmless


def marked(words: str, topic: str, date_text: str | None = None) -> Markup:
    """With white space folded, the topic's words in `mark`, and the words of its date in `b`."""
    text = _folded(words)
    day = re.search(rf"(?<![A-Za-z0-9]){re.escape(_folded(date_text))}", text) if date_text else None
    dated = [day.span()] if day else []
    found = highlights(parse(topic), text) if topic else []
    in_topic, in_date = _places(found), _places(dated)
    pieces = []
    for start, end in pairwise(sorted({0, len(text)}.union(*found, *dated))):
        piece = escape(text[start:end])
        piece = Markup("<mark>{}</mark>").format(piece) if start in in_topic else piece
        pieces.append(Markup("<b>{}</b>").format(piece) if start in in_date else piece)
    return Markup("").join(pieces)


def language_of(text: str) -> str:
    """For a `lang` attribute, which chooses a browser's fonts and line breaks and a screen reader's voice."""
    return DEFAULT if text.isascii() else identify_text(text)


def _folded(text: str) -> str:
    return harmless(" ".join(text.split()))


def _places(spans: Iterable[Span]) -> set[int]:
    return {at for span in spans for at in range(*span)}
