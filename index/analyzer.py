"""How text becomes index terms: the same for articles, sentences and queries."""

import hashlib
from functools import cache

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

ANALYZER_NAME = "chronoseek"
LONGEST_WORD = 64
"""Bytes. Longer runs of letters are OCR noise or encoded data."""

_PROBE = "Universities' organizations generously added Halley’s CAFÉ skies, 1,000.5 evenings; U.S. dying geologists"


def _folding() -> TextAnalyzerBuilder:
    builder = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(LONGEST_WORD))
    return builder.filter(Filter.lowercase()).filter(Filter.ascii_fold())


@cache
def analyzer() -> TextAnalyzer:
    return _folding().filter(Filter.stemmer("english")).build()


@cache
def unstemmed() -> TextAnalyzer:
    return _folding().build()


def fingerprint() -> str:
    """Changes with the stemmer. An index made by another would open, and silently miss words."""
    return hashlib.sha256(" ".join(analyzer().analyze(_PROBE)).encode()).hexdigest()[:16]
