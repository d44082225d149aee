"""How text becomes index terms: the same for articles, sentences and queries."""

import hashlib
from functools import cache

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Token, Tokenizer

from .cjk import RUN, folded, has_run, run_spans, run_terms

LONGEST_WORD = 64
"""The most bytes in an indexed word. Longer runs of letters are OCR noise or encoded data."""

_PROBE = (
    "Universities' organizations generously added Halley’s CAFÉ skies, 1,000.5 evenings; U.S. dying geologists "
    "ＮＡＳＡの「ﾛﾎﾞｯﾄ・アーム」は、２０３０年"
)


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
    """What to hand to Tantivy, whose own tokenizer would take a whole Japanese clause for one word."""
    return RUN.sub(lambda run: f" {' '.join(run_terms(folded(run[0])))} ", text) if has_run(text) else text


def index_terms(text: str) -> list[str]:
    return analyzer().analyze(indexable(text))


def index_tokens(text: str) -> list[Token]:
    """`index_terms`, each with its place in the text."""
    if not has_run(text):
        return analyzer().pre_tokenize(text).tokens
    spaced = analyzer().pre_tokenize(RUN.sub(lambda run: " " * len(run[0]), text)).tokens
    cjk = [
        Token(term, 0, *span)
        for run in RUN.finditer(text)
        for term, span in zip(run_terms(folded(run[0])), run_spans(run), strict=True)
    ]
    return sorted(spaced + cjk, key=lambda token: token.char_offset_from)


def unstemmed_words(text: str) -> list[str]:
    """A text's words, folded like index terms but not stemmed. A CJK run is one word, however long."""
    words, at = [], 0
    for run in RUN.finditer(text):
        words += [*_unstemmed().analyze(text[at : run.start()]), folded(run[0])]
        at = run.end()
    return words + _unstemmed().analyze(text[at:])


def fingerprint() -> str:
    """A hash that changes with the analyzer. An index made by another one opens, but may miss words."""
    return hashlib.sha256(" ".join(index_terms(_PROBE)).encode()).hexdigest()[:16]
