"""English sentences, dates and predictions, as ingest asks for them."""

from collections.abc import Sequence

from ..characteristic import TermWeight
from ..interface import Annotator, Judged, Judgment
from ..tokens import Terms, Tokens
from .dates import find_times
from .detector.model import KINDS, Evidence, shipped_detector
from .detector.speakers import speaker
from .detector.targets import target
from .sentences import split_sentences


def _terms(sentences: Sequence[str]) -> Terms:
    return Tokens.of(sentences).terms


def _judge(sentences: Sequence[str], headlines: Sequence[bool]) -> Judged:
    tokens, detector = Tokens.of(sentences), shipped_detector()
    scores, kinds = detector.judge(Evidence.of(tokens, headlines, detector.verbs))
    judgments = [
        Judgment(score, KINDS[kind] if score >= detector.threshold else None)
        for score, kind in zip(scores.tolist(), kinds.tolist(), strict=True)
    ]
    return Judged(judgments, tokens.terms)


def _explain(sentences: Sequence[str], headlines: Sequence[bool]) -> list[list[TermWeight]]:
    tokens, detector = Tokens.of(sentences), shipped_detector()
    return detector.explain(tokens, Evidence.of(tokens, headlines, detector.verbs))


ANNOTATOR = Annotator(split_sentences, find_times, _terms, _judge, _explain, target, speaker)
