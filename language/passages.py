"""An article cut into sentences, each with its dates: everything that comes before scoring."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from ..core.records import Article, Field, Span, TimeExpression, builder
from .identification import identify
from .interface import Annotator, SplitText
from .registry import annotator, is_analysed
from .tokens import mask_dates, without_marks


class Passage(NamedTuple):
    field: Field
    start: int
    end: int
    times: tuple[TimeExpression, ...]
    masked: str
    """Its text, with a mark in place of each date."""


_passage = builder(Passage)


def passages(article: Article, code: str | None = None) -> list[Passage]:
    """An article's sentences: the title's, then the text's. A title that the text opens with is taken once.

    The language is identified unless its `code` is given. One that is not analysed has no passages.
    """
    return all_passages([article], code or identify(article))[0]


def all_passages(articles: Sequence[Article], code: str) -> list[list[Passage]]:
    """`passages` of each article of one language.

    Each step is taken for all of them before the next, so that its code and tables stay in the processor's cache.
    """
    if not is_analysed(code):
        return [[] for _ in articles]
    language = annotator(code)
    texts = [_split(language, article, is_headline=False) for article in articles]
    titled = [at for at, article in enumerate(articles) if _has_own_title(article, texts[at].sentences)]
    texts += [_split(language, articles[at], is_headline=True) for at in titled]
    found = list(map(_passages, texts, language.find_all_times(texts)))
    for at, in_title in zip(titled, found[len(articles) :], strict=True):
        found[at][:0] = in_title
    return found[: len(articles)]


def _has_own_title(article: Article, sentences: Sequence[Span]) -> bool:
    title = article.title.split()
    return bool(title) and not (sentences and article.text[slice(*sentences[0])].split() == title)


def _split(language: Annotator, article: Article, *, is_headline: bool) -> SplitText:
    text = without_marks(article.title if is_headline else article.text)
    # A headline is one line of type, however its file wrapped it.
    spans = language.split_sentences(text.replace("\n", " ").replace("\r", " ") if is_headline else text)
    return SplitText(text, spans, article.published, is_headline)


def _passages(split: SplitText, times: list[TimeExpression]) -> list[Passage]:
    text, spans, field = split.text, split.sentences, "title" if split.is_headline else "text"
    starts, taken, found = [*(time.start for time in times), len(text)], 0, []
    for start, end in spans:
        if starts[taken] < end:
            own = tuple(times[taken : (taken := bisect_left(starts, end))])
            found.append(_passage((field, start, end, own, mask_dates(text, start, end, own))))
        else:
            found.append(_passage((field, start, end, (), text[start:end])))
    return found
