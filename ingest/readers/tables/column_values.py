"""What a column's values say about it, where its name says nothing."""

import re
from collections.abc import Callable, Mapping, Sequence
from statistics import mean
from typing import NamedTuple

from ....language.written_dates import readings
from ..prose import has_words
from .column_names import SUMMARIES, Columns, known_name, names_another_date

MOST = 0.7
"""The share of a column's filled cells that must be of a kind."""
FIRST_TRIED = 5
"""If none of this many values is of a kind, the rest are not asked: a failed reading of a date is slow."""
LONGEST_DATE = 45
LONGEST_TITLE = 200

_DATE_SHAPE = re.compile(r"\d{4}|\d\d?[-./ ]\w+\.?[-./ ]\d\d|\w \d\d?, \d\d")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_COMPACT_DAY = re.compile(r"(?:1[6-9]|20)\d{6}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_URL = re.compile(r"https?://\S+")
_NOT_THE_STORY = re.compile(
    r"(?i)keyword|subject|tags|topics|categor|section|caption|graphic|copyright|rights|licen[cs]e|citation|comment|bio"
)

Sample = Mapping[int, Sequence[str]]
"""By position, a column's values in some rows. An empty cell is an empty string."""


class Guess(NamedTuple):
    columns: dict[str, int]
    rival_dates: tuple[int, ...]
    """Columns of dates that disagree, so that none was taken."""


def is_date(value: str) -> bool:
    """Whether a value is surely a date. A year alone, or a count of days or seconds, may be any number."""
    if len(value) > LONGEST_DATE or not _DATE_SHAPE.search(value) or len(_WORD.findall(value)) > 3:
        return False
    if "://" in value or (_NUMBER.fullmatch(value) and not _COMPACT_DAY.fullmatch(value)):
        return False
    return any(reading.month for reading in readings(value))


def holds_dates(values: Sequence[str]) -> bool:
    return _mostly(is_date, values)


def disagree(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether any row has dates in both columns that cannot be the same day."""
    days = ([{(r.year % 100, r.month, r.day) for r in readings(value)} for value in column] for column in (one, other))
    return any(a and b and not a & b for a, b in zip(*days, strict=True))


def guess(header: Sequence[str], named: Columns, sample: Sample, *, wants_date: bool) -> Guess:
    """The columns, among those that no name claims, for the fields that have none."""
    claimed = {i for positions in named.values() for i in positions}
    free = {i: values for i, values in sample.items() if i not in claimed and any(values)}
    dates = [i for i in free if wants_date and _may_date(header[i]) and holds_dates(free[i])]
    rivals = tuple(dates) if any(disagree(free[dates[0]], free[i]) for i in dates[1:]) else ()
    found = {"published": max(dates, key=lambda i: sum(map(bool, free[i])))} if dates and not rivals else {}

    wordy = [i for i in free if i not in dates and not _NOT_THE_STORY.search(header[i])]
    wordy.sort(key=lambda i: -sum(map(len, free[i])))
    text = next((i for i in wordy if _mostly(has_words, free[i])), None)
    if text is not None and _outweighs_named_text(header, named, sample, text):
        found["text"] = text
    # Beside a date and a text of known names, a column of phrases is more likely a note than the headline.
    if found and "title" not in named:
        titles = (i for i in wordy if i != found.get("text") and i not in dates and _holds_titles(free[i]))
        found |= {"title": title} if (title := next(titles, None)) is not None else {}
    if found and "url" not in named:
        links = (i for i in free if not names_another_date(header[i]) and _mostly(_URL.fullmatch, free[i]))
        found |= {"url": link} if (link := next(links, None)) is not None else {}
    return Guess(found, rivals)


def has_full_text(header: Sequence[str], named: Columns) -> bool:
    return "text" in named and known_name(header[named["text"][0]]) not in SUMMARIES


def _may_date(name: str) -> bool:
    return not names_another_date(name) and not re.search(r"(?i)(?<![a-z])(?:id|no|nr|number|version)$", name)


def _outweighs_named_text(header: Sequence[str], named: Columns, sample: Sample, column: int) -> bool:
    if has_full_text(header, named):
        return False
    return all(sum(map(len, sample[column])) > sum(map(len, sample[i])) for i in named.get("text", ()))


def _holds_titles(values: Sequence[str]) -> bool:
    """Whether values are short and differ from row to row, as sources and sections do not."""
    filled = [value for value in values if value]
    is_short = mean(map(len, filled)) <= LONGEST_TITLE and len(set(filled)) >= MOST * len(filled)
    return is_short and len(filled) >= MOST * len(values) and _mostly(_is_phrase, filled)


def _is_phrase(value: str) -> bool:
    return bool(_WORD.search(value)) and (len(value.split()) > 1 or value.isalpha()) and not _URL.match(value)


def _mostly(is_of_kind: Callable[[str], object], values: Sequence[str]) -> bool:
    filled = [value for value in values if value]
    if not any(map(is_of_kind, filled[:FIRST_TRIED])):
        return False
    return sum(bool(is_of_kind(value)) for value in filled) >= MOST * len(filled)
