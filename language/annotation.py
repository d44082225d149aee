"""Everything that ingest learns from an article's words. It depends on that article alone."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import pyarrow as pa

from ..records import Article, Kind, Sentence
from .characteristic import TermWeight
from .en.detector.model import KINDS, Evidence, shipped_detector
from .en.detector.speakers import speaker
from .en.detector.targets import target
from .passages import Passage, passages
from .tokens import Tokens, mask_stored


class Annotations(NamedTuple):
    sentences: list[tuple[Sentence, ...]]
    """For each article."""
    terms: pa.ListArray
    """For each sentence of every article, its distinct words without its dates."""


def annotate(articles: Sequence[Article]) -> Annotations:
    """Sentences are scored as arrays, so this is fastest on a few hundred articles at once."""
    by_article = [passages(article) for article in articles]
    every = [passage for found in by_article for passage in found]
    tokens = Tokens.of([passage.masked for passage in every])
    judged = iter(_judge(tokens, [passage.field == "title" for passage in every]) if every else ())
    sentences = [
        tuple(
            _sentence(article, passage, *judgment)
            for passage, judgment in zip(found, islice(judged, len(found)), strict=True)
        )
        for article, found in zip(articles, by_article, strict=True)
    ]
    return Annotations(sentences, tokens.terms.as_lists())


def _judge(tokens: Tokens, headlines: Sequence[bool]) -> list[tuple[float, Kind | None]]:
    """Each sentence's probability and, if that makes it a prediction, its kind."""
    detector = shipped_detector()
    scores, kinds = detector.judge(Evidence.of(tokens, headlines, detector.verbs))
    return [
        (score, KINDS[kind] if score >= detector.threshold else None)
        for score, kind in zip(scores.tolist(), kinds.tolist(), strict=True)
    ]


def _sentence(article: Article, passage: Passage, score: float, kind: Kind | None) -> Sentence:
    field, start, end, times, _ = passage
    text = article.text if field == "text" else article.title
    refers_to = target(text, times) if times else None
    return Sentence(field, start, end, times, score, bool(kind), kind, refers_to, kind and speaker(text[start:end]))


def explain(sentences: Sequence[tuple[Sentence, str]]) -> list[list[TermWeight]]:
    """The words behind the score of each stored sentence, given with its own text."""
    tokens, detector = Tokens.of([mask_stored(*stored) for stored in sentences]), shipped_detector()
    headlines = [sentence.field == "title" for sentence, _ in sentences]
    return detector.explain(tokens, Evidence.of(tokens, headlines, detector.verbs))
