"""An article cut into sentences, each with its dates: everything that comes before scoring."""

from collections.abc import Iterator
from typing import NamedTuple

from ..records import Article, Field, TimeExpression
from .en.dates import find_times
from .en.sentences import split_sentences
from .tokens import mask_dates, without_marks


class Passage(NamedTuple):
    field: Field
    start: int
    end: int
    times: tuple[TimeExpression, ...]
    masked: str
    """Its text, with a mark in place of each date."""


def passages(article: Article) -> list[Passage]:
    """Those of the title, then those of the text. A title that the text opens with is taken once."""
    in_text = list(_passages(article, "text", article.text))
    title = article.title.split()
    if not title or (in_text and article.text[in_text[0].start : in_text[0].end].split() == title):
        return in_text
    return [*_passages(article, "title", article.title), *in_text]


def _passages(article: Article, field: Field, text: str) -> Iterator[Passage]:
    text = without_marks(text)
    # A headline is one line of type, however its file wrapped it.
    spans = split_sentences(text.replace("\n", " ").replace("\r", " ") if field == "title" else text)
    times = find_times(text, spans, article.published, headline=field == "title")
    taken = 0
    for start, end in spans:
        first = taken
        while taken < len(times) and times[taken].start < end:
            taken += 1
        own = tuple(times[first:taken])
        yield Passage(field, start, end, own, mask_dates(text, start, end, own))
