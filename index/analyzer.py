"""How text becomes index terms: the same for articles, sentences and queries."""

import hashlib
import re
from functools import cache

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Token, Tokenizer

from .cjk import HIDDEN_WORDS, RUN, folded, has_run, is_southeast_asian, run_spans, run_terms
from .respelling import PAD, respelt

LONGEST_WORD = 64
"""The most bytes in an indexed word. Longer runs of letters are OCR noise or encoded data."""

_PROBE = (
    "Universities' organizations generously added Halley’s CAFÉ skies, 1,000.5 evenings; U.S. dying geologists "
    "ＮＡＳＡの「ﾛﾎﾞｯﾄ・アーム」は、２０３０年"
)
_PADDING = re.compile(f"{PAD}+")


def _folding() -> TextAnalyzerBuilder:
    builder = TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(LONGEST_WORD))
    return builder.filter(Filter.lowercase()).filter(Filter.ascii_fold())


@cache
def analyzer() -> TextAnalyzer:
    return _folding().filter(Filter.stemmer("english")).build()


@cache
def _unstemmed() -> TextAnalyzer:
    return _folding().build()


def indexable(text: str) -> str:
    """With its runs cut into terms, as Tantivy's own tokenizer would take a whole Japanese clause for one word."""
    return RUN.sub(lambda run: f" {' '.join(run_terms(folded(run[0])))} ", text) if has_run(text) else text


def index_terms(text: str) -> list[str]:
    return analyzer().analyze(respelt(indexable(text)))


def index_tokens(text: str) -> list[Token]:
    """`index_terms`, each with its place in the text."""
    if not has_run(text):
        return _spaced_tokens(text)
    spaced = _spaced_tokens(RUN.sub(lambda run: " " * len(run[0]), text))
    cjk = [
        Token(term, 0, *span)
        for run in RUN.finditer(text)
        for term, span in zip(run_terms(folded(run[0])), run_spans(run), strict=True)
    ]
    return sorted(spaced + cjk, key=lambda token: token.char_offset_from)


def _spaced_tokens(text: str) -> list[Token]:
    tokens = analyzer().pre_tokenize(plain := respelt(text)).tokens
    if not (ends := dict(padding.span() for padding in _PADDING.finditer(plain))):
        return tokens
    return [
        Token(t.text, 0, t.char_offset_from, ends[t.char_offset_to]) if t.char_offset_to in ends else t for t in tokens
    ]


def unstemmed_words(text: str, *, respell: bool = True) -> list[str]:
    """A text's words, folded like index terms but not stemmed. A run is one word, however long.

    Without `respell` they are the words of an index of version 1, in which Thai and its neighbours have no runs.
    """
    words, at, spelt = [], 0, respelt if respell else str
    for run in RUN.finditer(text):
        if respell or not is_southeast_asian(run[0][0]):
            words += [*_unstemmed().analyze(spelt(text[at : run.start()])), folded(run[0])]
            at = run.end()
    return words + _unstemmed().analyze(spelt(text[at:]))


@cache
def fingerprint() -> str:
    """A hash that changes with the analyzer. An index made by another one opens, but may miss words."""
    return hashlib.sha256(" ".join(index_terms(_PROBE)).encode() + HIDDEN_WORDS.read_bytes()).hexdigest()[:16]
