"""Everything that ingest learns from an article's words. It depends on that article alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..core.records import Article, Kind, Sentence, builder
from .characteristic import TermWeight
from .identification import identify, supported_language
from .interface import Annotator
from .passages import Passage, passages
from .registry import annotator, is_analysed
from .tokens import mask_stored

_sentence = builder(Sentence)


class Annotations(NamedTuple):
    sentences: list[tuple[Sentence, ...]]
    """Each article's sentences; none if it is not analysed."""
    terms: pa.ListArray
    """For each sentence of every article, its distinct words without its dates."""
    languages: list[str]
    """For each article, an ISO 639-1 code."""
    analysed: list[bool]
    """For each article, whether its language is supported and installed."""


def annotate(articles: Sequence[Article], languages: Sequence[str] | None = None) -> Annotations:
    """Find the language, sentences, dates and predictions of articles. It is fastest on a few hundred at once.

    Give `languages` where they are known, as for pieces of stored articles.
    """
    codes = list(map(identify, articles) if languages is None else languages)
    sentences: list[tuple[Sentence, ...]] = [()] * len(articles)
    terms: list[pa.ListArray] = []
    owners: list[int] = []
    for code, positions in _positions(codes).items():
        by_article = [passages(articles[at], code) for at in positions] if is_analysed(code) else []
        if every := [passage for found in by_article for passage in found]:
            language = annotator(code)
            judged = language.judge([p.masked for p in every], [p.field == "title" for p in every])
            terms.append(judged.terms.as_lists())
            judgments = zip(judged.scores, judged.kinds, strict=True)
            for at, found in zip(positions, by_article, strict=True):
                sentences[at] = tuple(_sentences(language, articles[at], found, islice(judgments, len(found))))
                owners += [at] * len(found)
    return Annotations(sentences, _in_article_order(terms, owners), codes, list(map(is_analysed, codes)))


def _positions(codes: Sequence[str]) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for at, code in enumerate(codes):
        positions.setdefault(code, []).append(at)
    return positions


def _in_article_order(terms: Sequence[pa.ListArray], owners: Sequence[int]) -> pa.ListArray:
    if len(terms) < 2:
        return terms[0] if terms else pa.array([], pa.list_(pa.string()))
    return pa.concat_arrays(terms).take(np.argsort(owners, kind="stable"))


def _sentences(
    language: Annotator, article: Article, found: Sequence[Passage], judgments: Iterable[tuple[float, Kind | None]]
) -> Iterator[Sentence]:
    speaker_at = language.speakers(article, found)
    for at, ((field, start, end, times, _), (score, kind)) in enumerate(zip(found, judgments, strict=True)):
        text = article.text if field == "text" else article.title
        refers_to = language.target(text, times) if times else None
        if kind:
            name, who, short, body = speaker_at(at) or (None, None, None, None)
            figures = language.figures(text[start:end], start, times)
            yield _sentence((field, start, end, times, score, True, kind, refers_to, name, who, short, body, figures))
        else:
            yield _sentence((field, start, end, times, score, False, None, refers_to, None, None, None, None, ()))


def explain(sentences: Sequence[tuple[Sentence, str]]) -> list[list[TermWeight]]:
    """The words behind the score of each stored sentence, given with its text; none if an extra is missing."""
    found: dict[int, list[TermWeight]] = {}
    for code, positions in _positions([supported_language(text) for _, text in sentences]).items():
        if is_analysed(code):
            masked = [mask_stored(*sentences[at]) for at in positions]
            headlines = [sentences[at][0].field == "title" for at in positions]
            found.update(zip(positions, annotator(code).explain(masked, headlines), strict=True))
    return [found.get(at, []) for at in range(len(sentences))]
