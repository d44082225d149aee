"""English sentences, dates and predictions, as ingest asks for them."""

from collections.abc import Sequence

from ..characteristic import TermWeight
from ..interface import Annotator, Judged
from ..shipped import shipped_detector
from ..tokens import Terms, Tokens
from .dates import find_times
from .detector.features import evidence_of
from .detector.targets import target
from .sentences import split_sentences
from .shipped import shipped_verbs
from .speakers.attribution import Attribution


def _terms(sentences: Sequence[str]) -> Terms:
    return Tokens.of(sentences).terms


def _judge(sentences: Sequence[str], headlines: Sequence[bool]) -> Judged:
    tokens = Tokens.of(sentences)
    return Judged(shipped_detector("en").judgments(evidence_of(tokens, headlines, shipped_verbs())), tokens.terms)


def _explain(sentences: Sequence[str], headlines: Sequence[bool]) -> list[list[TermWeight]]:
    tokens = Tokens.of(sentences)
    return shipped_detector("en").explain(tokens.words, evidence_of(tokens, headlines, shipped_verbs()))


ANNOTATOR = Annotator(split_sentences, find_times, _terms, _judge, _explain, target, Attribution)
