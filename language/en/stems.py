"""Stems of single words, as the index makes them."""

from functools import cache, lru_cache

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer


@cache
def _stemmer() -> TextAnalyzer:
    folding = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.lowercase()).filter(Filter.ascii_fold())
    return folding.filter(Filter.stemmer("english")).build()


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """A word's stem; empty for punctuation. The pieces of "U.S." or "1,000" are run together."""
    return "".join(_stemmer().analyze(word))
