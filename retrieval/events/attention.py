"""Which of an event's mentions are independent reports."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...language.events import grammar
from ..reprints.stories import is_copy, words_in
from .mentions import CandidateMention, Mention

COMPARED_WITH = 100
"""The latest mentions. Reprints follow within days."""
SHORT_HEADLINE = 3
"""Words. One such as "Harbour news" may head a regular column."""


def oldest_first(mention: Mention) -> tuple[object, ...]:
    return mention.published, mention.key, mention.field != "title", mention.start or 0, mention.sentence


def with_reprints_marked(group: Sequence[CandidateMention], printings: Mapping[int, set[int]]) -> tuple[Mention, ...]:
    """Oldest first. A later mention is a reprint if its article, its headline or the sentence itself is."""
    earlier_articles: set[int | None] = set()
    earlier: deque[tuple[str, str, set[str]]] = deque(maxlen=COMPARED_WITH)
    mentions, chunks = [], grammar(group[0].candidate.language).chunks
    for _, mention, _, article_id in sorted(group, key=lambda found: oldest_first(found.mention)):
        key, words = mention.key, words_in(" ".join(chunks(mention.sentence)))
        headline = mention.title if len(chunks(mention.title)) > SHORT_HEADLINE else None
        is_reprint = not earlier_articles.isdisjoint(printings.get(article_id or 0, ())) or any(
            other != key and (title == headline or is_copy(words, others)) for other, title, others in earlier
        )
        mentions.append(replace(mention, reprint=True) if is_reprint else mention)
        earlier_articles.add(article_id)
        earlier.append((key, mention.title, words))
    return tuple(mentions)
