"""Which of an event's mentions are independent reports."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..reprints import is_copy, words_in
from .mentions import Found, Mention

COMPARED_WITH = 100
"""The latest mentions. Reprints follow within days."""


def oldest_first(mention: Mention) -> tuple[object, ...]:
    return mention.published, mention.key, mention.field != "title", mention.start or 0, mention.sentence


def with_reprints_marked(group: Sequence[Found], printings: Mapping[int, set[int]]) -> tuple[Mention, ...]:
    """Oldest first. A later mention is a reprint if its article, its headline or the sentence itself is."""
    earlier_articles: set[int | None] = set()
    earlier: deque[tuple[Mention, set[str]]] = deque(maxlen=COMPARED_WITH)
    mentions = []
    for _, mention, _, article_id in sorted(group, key=lambda found: oldest_first(found.mention)):
        words = words_in(mention.sentence)
        is_reprint = not earlier_articles.isdisjoint(printings.get(article_id or 0, ())) or any(
            other.key != mention.key and (_same_headline(mention, other) or is_copy(words, others))
            for other, others in earlier
        )
        mentions.append(replace(mention, reprint=True) if is_reprint else mention)
        earlier_articles.add(article_id)
        earlier.append((mention, words))
    return tuple(mentions)


def _same_headline(one: Mention, other: Mention) -> bool:
    """A short one, such as "Harbour news", may head a regular column."""
    return one.title == other.title and len(one.title.split()) > 3
