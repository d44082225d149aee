"""An article cut into sentences, each with its dates: everything that comes before scoring."""

from bisect import bisect_left
from typing import NamedTuple

from ..core.records import Article, Field, TimeExpression, builder
from .identification import identify
from .interface import Annotator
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
    code = code or identify(article)
    if not is_analysed(code):
        return []
    language = annotator(code)
    in_text = _passages(language, article, "text", article.text)
    title = article.title.split()
    if not title or (in_text and article.text[in_text[0].start : in_text[0].end].split() == title):
        return in_text
    return [*_passages(language, article, "title", article.title), *in_text]


def _passages(language: Annotator, article: Article, field: Field, text: str) -> list[Passage]:
    text = without_marks(text)
    # A headline is one line of type, however its file wrapped it.
    spans = language.split_sentences(text.replace("\n", " ").replace("\r", " ") if field == "title" else text)
    times = language.find_times(text, spans, article.published, headline=field == "title")
    starts, taken, found = [*(time.start for time in times), len(text)], 0, []
    for start, end in spans:
        if starts[taken] < end:
            own = tuple(times[taken : (taken := bisect_left(starts, end))])
            found.append(_passage((field, start, end, own, mask_dates(text, start, end, own))))
        else:
            found.append(_passage((field, start, end, (), text[start:end])))
    return found
