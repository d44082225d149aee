"""Dates that date no event, whatever the topic."""

import re

from .tense import is_told_as_past

_BASE = re.compile(r"(?i)\b(?:below|above|from|to|at|over|with|under|of|in)(?: the| their| its)? $")
_LEVEL = re.compile(r"\s(?:levels?|baseline|dollars)\b")
_AUTHOR = re.compile(r"\((?:see )?[A-Z][a-z]+(?: (?:and|&) [A-Z][a-z]+| et al\.)? ?, $|et al\. \($")
_CLOCK = re.compile(r"\d:\d\d")
_ZONE = re.compile(r" ?(?:GMT|UTC|BST|hrs|local time)\b")


def dates_no_event(sentence: str, start: int, end: int, is_ahead: bool) -> bool:
    """Whether the date at that span is a base year, part of a reference, an hour, or a page's time stamp.

    Or it lies ahead of publication though it is told as past, so that one of the two dates is wrong.
    """
    date, near = sentence[start:end], max(start - 40, 0)
    if date.isdigit():
        is_idle = (
            (_LEVEL.match(sentence, end) and _BASE.search(sentence, near, start))
            or (sentence.startswith(")", end) and _AUTHOR.search(sentence, near, start))
            or _ZONE.match(sentence, end)
        )
    else:
        is_idle = _CLOCK.search(date) if "|" in sentence[max(start - 3, 0) : end + 3] else None
    return bool(is_idle) or (is_ahead and is_told_as_past(sentence, start, end))
