"""The short lines over the story in a text file, which may give its date, title and source."""

import re
from itertools import islice, takewhile
from pathlib import PurePath

from ...language.written_dates import readings
from .bylines import UNDATED, FoundDate, calendar_day, names_another_date, printed_dates
from .datelines import date_of
from .path_dates import FIRST_EXPORT_YEAR, FOLDER_NAME, date_in_path

HEADER_LINES = 10
JUDGED = 3000
"""How many characters at the start of a text are searched for a header."""
LONGEST_LINE = 100
"""A longer line without a label is a paragraph."""

_YEAR = re.compile(r"\d{4}|\d[-./]\d\d?[-./]\d")
_LABEL = re.compile(r"[\w -]{2,20}: ")
_ENDS_A_SENTENCE = re.compile(r"(?:\b[a-z]+ ){2}[a-z]+[.!?:][\"'”’]?(?: |$)|。")
_DATE_LABELS = "(?:publication|published|publish|pub|issue)[ _-]?date|date|datum|published"
_OF_AN_EVENT = re.compile(r"(?i)(?:venue|where|when|tickets|admission): ")


def header_lines(text: str) -> list[str]:
    """A text's lines that are not empty, down to its first sentence."""
    lines = filter(None, (" ".join(line.split()) for line in text[:JUDGED].split("\n")))
    return list(takewhile(_is_header, islice(lines, HEADER_LINES)))


def _is_header(line: str) -> bool:
    return bool(_LABEL.match(line)) or (len(line) <= LONGEST_LINE and not _ENDS_A_SENTENCE.search(line))


def header_field(head: list[str], labels: str) -> str:
    values = (re.match(rf"(?i)(?:{labels}) ?: (.+)", line) for line in head)
    return next((value[1] for value in values if value), "")


def opens_with_headline(head: list[str]) -> bool:
    """Whether the first line is plain words over a header that gives a date."""
    has_words = bool(head) and any(map(str.isalpha, head[0])) and not (_LABEL.match(head[0]) or _YEAR.search(head[0]))
    return has_words and bool(_stated(head[1:3])[0])


def text_date(place: PurePath, head: list[str], text: str) -> FoundDate:
    """The path's date, unless the header narrows it or shows that the folder is named for a later download."""
    in_path, (stated, is_labelled) = date_in_path(place), _stated(head)
    stated = "" if stated and _dates_other_stories(text, head) else stated
    if not in_path or not (day := calendar_day(stated)):
        return FoundDate(*in_path) if in_path else FoundDate(stated, "header") if stated else UNDATED
    named = readings(in_path.date)[0]
    narrows = not named.day and named.year == day.year and named.month in (None, day.month)
    is_later_folder = in_path.field == FOLDER_NAME and named.year >= FIRST_EXPORT_YEAR and named.year > day.year
    return FoundDate(stated, "header") if narrows or (is_later_folder and is_labelled) else FoundDate(*in_path)


def _stated(head: list[str]) -> tuple[str, bool]:
    """The one date that the lines give as the article's, and whether they call it so."""
    if any(map(_OF_AN_EVENT.match, head)):
        return "", False
    if value := header_field(head, _DATE_LABELS).strip("\"'"):
        return date_of(value) or (value if readings(value) else ""), True
    labelled = {found.date for found in printed_dates(head) if found.is_labelled}
    alone = {
        written
        for above, line in zip(["", *head], head, strict=False)
        if calendar_day(written := date_of(line)) and not names_another_date(f"{above[-20:]} {line}")
        if not re.search(r"\b[a-z]{3,} [a-z]", line)
    }
    found = labelled or alone
    return found.pop() if len(found) == 1 else "", found is labelled


def _dates_other_stories(text: str, head: list[str]) -> bool:
    """Whether a later line would date a story otherwise, as in a file of clippings."""
    lines = (" ".join(line.split()) for line in text.split("\n") if len(line) < JUDGED and _YEAR.search(line))
    later = (_stated([line])[0] for line in lines if line not in head and _is_header(line))
    own = readings(_stated(head)[0])
    return any(other and readings(other) != own for other in later)
