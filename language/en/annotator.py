"""English sentences, dates and predictions, as ingest asks for them."""

from collections.abc import Sequence
from itertools import compress

from ..characteristic import TermWeight
from ..interface import Annotator, Judged
from ..shipped import shipped_detector
from ..tokens import Terms, Tokens
from .dates.tagger import find_all_times
from .detector.clutter import is_clutter
from .detector.features import evidence_of
from .detector.targets import target
from .figures.reading import forecast_figures
from .sentences import split_sentences
from .shipped import shipped_verbs
from .speakers.attribution import Attribution


def _terms(sentences: Sequence[str]) -> Terms:
    return Tokens.of(sentences).terms


def _judge(sentences: Sequence[str], headlines: Sequence[bool]) -> Judged:
    tokens = Tokens.of(sentences)
    scores, kinds = shipped_detector("en").judgments(evidence_of(tokens, headlines, shipped_verbs()))
    for at in compress(range(len(sentences)), is_clutter(sentences)):
        scores[at], kinds[at] = 0.0, None
    return Judged(scores, kinds, tokens.terms)


def _explain(sentences: Sequence[str], headlines: Sequence[bool]) -> list[list[TermWeight]]:
    tokens = Tokens.of(sentences)
    explained = shipped_detector("en").explain(tokens.words, evidence_of(tokens, headlines, shipped_verbs()))
    pairs = zip(explained, is_clutter(sentences), strict=True)
    return [[TermWeight("[page clutter]", 0.0)] if clutter else terms for terms, clutter in pairs]


ANNOTATOR = Annotator(split_sentences, find_all_times, _terms, _judge, _explain, target, Attribution, forecast_figures)
