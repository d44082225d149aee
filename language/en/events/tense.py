"""Whether a date tells when something was done, so that it cannot lie ahead."""

import re
from functools import lru_cache

from ...tokens import split_words
from ..dates.verbs import LOOKING_AHEAD
from ..detector.cues import CUES, word_class
from ..shipped import shipped_verbs

_PAST = frozenset(("past", "was", "did", "had", "said", "thought"))
_NOT_PAST = frozenset((*CUES, "is", "has", "be", "does", "says", "ing", "verbs")) - {"to"}
_OPENERS = frozenset(("that", "which", "when", "said", ":"))
_NOUNS = frozenset(("word", "verb", "verbs", "ing", "'s"))
_PREPOSITION = re.compile(r"(?i)\b(?:in|on|at|during)\s+$")
_ADVERB = re.compile(r"(?i)(?:this \w+|\w+day|tonight)\b")
"""Dates that need no preposition."""


def is_told_as_past(sentence: str, start: int, end: int) -> bool:
    """Whether the date at that span goes with a verb in the past tense, and nothing in their clause looks ahead.

    So in "She named him in May", but not in "She named him to run it in May" or "She lost the May vote".
    """
    if not _PREPOSITION.search(sentence, max(start - 8, 0), start) and not _ADVERB.match(sentence, start):
        return False
    before, after = (list(map(_class_of, split_words(text))) for text in (sentence[:start], sentence[end:]))
    if len(before) <= 1:
        clause = after[: next((at + 1 for at, own in enumerate(after) if own in _OPENERS), len(after))]
    elif after[:1] and after[0] in _NOUNS:
        return False
    else:
        # The verb of "She said in May" is the opener itself, where "She said the vote in May" has none yet.
        opener = max((at for at, own in enumerate(before[:-2]) if own in _OPENERS), default=-1)
        clause = before[opener + 1 :]
    has_infinitive = any(clause[at : at + 2] == ["to", "verb"] for at in range(len(clause)))
    return not _PAST.isdisjoint(clause) and _NOT_PAST.isdisjoint(clause) and not has_infinitive


@lru_cache(maxsize=50_000)
def _class_of(word: str) -> str:
    lower = word.lower().replace("’", "'")
    found = "due" if lower in LOOKING_AHEAD else word_class(lower, shipped_verbs())
    return "name" if word[0].isupper() and found in (*_NOUNS, "past", "could") else found
