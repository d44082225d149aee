"""Which of an event's mentions are independent reports."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from ...language.events import grammar
from ..reprints.stories import is_copy, words_in
from .mentions import CandidateMention

COMPARED_WITH = 100
"""The latest mentions. Reprints follow within days."""
SHORT_HEADLINE = 3
"""Words. One such as "Harbour news" may head a regular column."""


def reprint_flags(group: Sequence[CandidateMention], story: Mapping[int, int]) -> Iterator[bool]:
    """For mentions in order, oldest first: whether the article, the headline or the sentence repeats an earlier one.

    `story` gives the first printing of each article that has several.
    """
    printings: dict[int, int | None] = {}
    earlier: deque[tuple[str, str, set[str]]] = deque(maxlen=COMPARED_WITH)
    chunks = grammar(group[0].candidate.language).chunks
    for found in group:
        key, (sentence, title, *_) = found.article["key"], found.candidate
        words, first = words_in(" ".join(chunks(sentence))), story.get(found.article_id or -1)
        headline = title if len(chunks(title)) > SHORT_HEADLINE else None
        yield (first is not None and printings.setdefault(first, found.article_id) != found.article_id) or any(
            other != key and (theirs == headline or is_copy(words, others))
            for other, theirs, others in reversed(earlier)
        )
        earlier.append((key, title, words))
