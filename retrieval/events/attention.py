"""Which of an event's mentions are independent reports."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ...core.threads import in_background
from ...index.snapshot import Snapshot
from ...language.events import grammar
from ...language.marked import Flags
from ...language.tokens import Integers
from ..reprints.stories import is_copy, stories, words_in
from .mentions import CandidateMentions

COMPARED_WITH = 100
"""The latest mentions. Reprints follow within days."""
SHORT_HEADLINE = 3
"""Words. One such as "Harbour news" may head a regular column."""


def reprint_flags(snapshot: Snapshot, found: CandidateMentions, offsets: Integers) -> Flags:
    """Whether the article, the headline or the sentence repeats an earlier one of its event.

    The mentions of event i are at `offsets[i]:offsets[i + 1]`, oldest first.
    """
    events = [range(first, end) for first, end in pairwise(offsets.tolist()) if end - first > 1]
    compared, ids = [at for own in events for at in own], found.article_ids.tolist()
    flags = np.zeros(len(found), bool)
    with in_background(lambda: stories(snapshot, {ids[at] for at in compared} - {-1})) as first_printings:
        flags[compared] = [flag for own in events for flag in _repeated_wordings(found, own)]
        story = first_printings()
    for own in events:
        printings: dict[int, int] = {}
        for at in own:
            if ids[at] in story and printings.setdefault(story[ids[at]], ids[at]) != ids[at]:
                flags[at] = True
    return flags


def _repeated_wordings(found: CandidateMentions, event: Sequence[int]) -> Iterator[bool]:
    earlier: deque[tuple[str, str, set[str]]] = deque(maxlen=COMPARED_WITH)
    chunks = grammar(found.candidates.languages[event[0]]).chunks
    for at in event:
        key, title = found.articles[at]["key"], found.candidates.titles[at]
        words = words_in(" ".join(chunks(found.candidates.sentences[at])))
        headline = title if len(chunks(title)) > SHORT_HEADLINE else None
        yield any(
            other != key and (theirs == headline or is_copy(words, others))
            for other, theirs, others in reversed(earlier)
        )
        earlier.append((key, title, words))
