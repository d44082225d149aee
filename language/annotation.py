"""Everything that ingest learns from an article's words. It depends on that article alone."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, count, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..core.records import Article, Figure, Sentence, Speaker, builder
from .characteristic import TermWeight
from .identification import identify, supported_language
from .interface import Annotator, Judged
from .passages import Passage, all_passages
from .registry import annotator, is_analysed
from .tokens import mask_stored

_sentence = builder(Sentence)
_NOBODY = (None,) * len(Speaker._fields)
_NO_DETAILS = (*_NOBODY, ())
"""The speaker and figures of a sentence that is no prediction."""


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
        own = [articles[at] for at in positions]
        by_article = all_passages(own, code)
        if every := [passage for found in by_article for passage in found]:
            language = annotator(code)
            judged = language.judge([p.masked for p in every], [p.field == "title" for p in every])
            terms.append(judged.terms.as_lists())
            for at, found in zip(positions, _sentences(language, own, by_article, judged), strict=True):
                sentences[at] = found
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
    language: Annotator, articles: Sequence[Article], by_article: Sequence[Sequence[Passage]], judged: Judged
) -> Iterator[tuple[Sentence, ...]]:
    """Each article's. As in `all_passages`, each step is taken for the whole batch before the next."""
    ends = accumulate(map(len, by_article), initial=0)
    predicting = [list(compress(count(), judged.kinds[start:end])) for start, end in pairwise(ends)]
    each = list(zip(articles, by_article, predicting, strict=True))
    speakers = iter([who for article, found, own in each for who in map(language.speakers(article, found), own)])
    figures = iter([_figures(language, article, found[at]) for article, found, own in each for at in own])
    judgments = zip(judged.scores, judged.kinds, strict=True)
    for article, found, _ in each:
        sentences = []
        for (field, start, end, times, _), (score, kind) in zip(found, judgments, strict=False):
            refers_to = language.target(getattr(article, field), times) if times else None
            details = (*(next(speakers) or _NOBODY), next(figures)) if kind else _NO_DETAILS
            sentences.append(_sentence((field, start, end, times, score, bool(kind), kind, refers_to, *details)))
        yield tuple(sentences)


def _figures(language: Annotator, article: Article, passage: Passage) -> tuple[Figure, ...]:
    field, start, end, times, _ = passage
    return language.figures(getattr(article, field)[start:end], start, times)


def explain(sentences: Sequence[tuple[Sentence, str]]) -> list[list[TermWeight]]:
    """The words behind the score of each stored sentence, given with its text; none if an extra is missing."""
    found: dict[int, list[TermWeight]] = {}
    for code, positions in _positions([supported_language(text) for _, text in sentences]).items():
        if is_analysed(code):
            masked = [mask_stored(*sentences[at]) for at in positions]
            headlines = [sentences[at][0].field == "title" for at in positions]
            found.update(zip(positions, annotator(code).explain(masked, headlines), strict=True))
    return [found.get(at, []) for at in range(len(sentences))]
