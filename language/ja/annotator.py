"""Japanese sentences, dates and predictions, as ingest asks for them."""

from collections.abc import Sequence

from ...core.records import TimeExpression
from ..characteristic import TermWeight
from ..interface import Annotator, Judged, SplitText
from ..shipped import shipped_detector
from ..tokens import Terms
from .dates import find_times
from .detector.attribution import JaAttribution
from .detector.features import read
from .detector.targets import target
from .figures import forecast_figures
from .sentences import split_sentences
from .words import split_words, terms_of


def _find_all_times(texts: Sequence[SplitText]) -> list[list[TimeExpression]]:
    return [find_times(text, spans, published, headline=is_headline) for text, spans, published, is_headline in texts]


def _terms(sentences: Sequence[str]) -> Terms:
    return terms_of([split_words(sentence) for sentence in sentences])


def _judge(sentences: Sequence[str], headlines: Sequence[bool]) -> Judged:
    reading = read(sentences, headlines)
    return Judged(*shipped_detector("ja").judgments(reading.evidence), reading.terms)


def _explain(sentences: Sequence[str], headlines: Sequence[bool]) -> list[list[TermWeight]]:
    reading = read(sentences, headlines)
    return shipped_detector("ja").explain(reading.spellings, reading.evidence)


ANNOTATOR = Annotator(
    split_sentences, _find_all_times, _terms, _judge, _explain, target, JaAttribution, forecast_figures
)
