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
TIMES_LONGER = 2
"""How many times longer a column of sentences must be to displace one that is named as the text."""

_DATE_SHAPE = re.compile(r"\d{4}|\d\d?[-./ ]\w+\.?[-./ ]\d\d|\w \d\d?, \d\d")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_COMPACT_DAY = re.compile(r"(?:1[6-9]|20)\d{6}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_CODE = re.compile(r"(?ai)\s*(?:[\w./#:-]*\d[\w./#:-]*|https?://\S+|[\w/\\-]+\.[a-z]{3,4}|true|false|#\S+)")
_ENDS_A_SENTENCE = re.compile(r"[.!?。…>][\"'”’」)]*$")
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
    text = next((i for i in wordy if holds_prose(free[i])), None)
    if text is not None and _outweighs_named_text(header, named, sample, text):
        found["text"] = text
        # What was named as the text, and is not, may be the headline.
        if has_full_text(header, named) and any(sample[named["text"][0]]):
            wordy.insert(0, named["text"][0])
    # Beside a date and a text of known names, a column of phrases is more likely a note than the headline.
    if found and "title" not in named:
        titles = (i for i in wordy if i != found.get("text") and i not in dates and _holds_titles(sample[i]))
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
        own = sample[named["text"][0]]
        return (
            (not any(own) or _mostly(_is_label, own))
            and not _mostly(_is_label, sample[column])
            and _is_dwarfed(own, sample[column])
        )
    return all(sum(map(len, sample[column])) > sum(map(len, sample[i])) for i in named.get("text", ()))


def _is_dwarfed(values: Sequence[str], other: Sequence[str]) -> bool:
    return sum(map(len, other)) > TIMES_LONGER * sum(map(len, values))


def _is_label(value: str) -> bool:
    """Whether a value may be a headline or a category, and is no story."""
    return len(value) <= LONGEST_TITLE and not _ENDS_A_SENTENCE.search(value)


def as_values_allow(header: Sequence[str], named: Columns, sample: Sample) -> Columns:
    """The named columns, less those whose values belie their names: an `Article` of numbers, a `Page` of prose."""
    kept = dict(named)
    texts = [i for i in named.get("text", ()) if not _mostly(_CODE.fullmatch, sample[i])]
    full = [i for i in texts if any(sample[i]) and known_name(header[i]) not in SUMMARIES]
    stories = [i for i in full if not _mostly(_is_label, sample[i])]
    if stories and stories[0] != full[0] and _is_dwarfed(sample[full[0]], sample[stories[0]]):
        texts = [i for i in texts if i in stories or i not in full]
    kept["text"] = tuple(texts)
    for field in ("id", "source", "page") if not full else ():
        kept[field] = tuple(i for i in named.get(field, ()) if not _mostly(is_story, sample[i]))
    return {field: positions for field, positions in kept.items() if positions}


def is_story(value: str) -> bool:
    return len(value) > LONGEST_TITLE and has_words(value)


def holds_prose(values: Sequence[str]) -> bool:
    return _mostly(has_words, values)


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
