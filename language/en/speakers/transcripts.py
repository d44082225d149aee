"""The turns of a transcript, each of which opens with a label such as "MR. PENROSE:"."""

import re
from collections import Counter
from typing import NamedTuple

from ....core.records import Speaker
from .article_names import ArticleNames
from .phrases import mention_in

_LABEL_END = re.compile(r":(?<=[A-Z]{3}:)\s")
_LABEL = re.compile(r"(?:^|\n|(?<=[.?!)] ))\s*([A-Z][A-Z.' -]{2,40})\Z")
_QUESTION = re.compile(r"Q(?<!\SQ)[:.]?\s")


class Turn(NamedTuple):
    start: int
    speaker: Speaker | None


def turns(text: str, names: ArticleNames) -> list[Turn]:
    """In order. Empty unless some label is a person's, as "WATCH:" is not."""
    found = (_LABEL.search(text, max(colon.start() - 50, 0), colon.start()) for colon in _LABEL_END.finditer(text))
    labels = [(label.start(1), label[1]) for label in found if label]
    if not labels:
        return []
    uses = Counter(label for _, label in labels)
    speakers = {label: None if f"{label}, BYLINE" in text else _speaker(label, uses[label], names) for label in uses}
    if not any(speaker and (speaker.type == "person" or "PRESIDENT" in label) for label, speaker in speakers.items()):
        return []
    questions = [Turn(match.start(), None) for match in _QUESTION.finditer(text)]
    return sorted([Turn(start, speakers[label]) for start, label in labels] + questions, key=lambda turn: turn.start)


def _speaker(label: str, uses: int, names: ArticleNames) -> Speaker | None:
    mention = mention_in(label.title())
    if mention is None or mention.form != "name":
        return mention and Speaker(label.lower(), "unnamed")
    return names.speaker(mention) if mention.noun or uses > 2 else None
