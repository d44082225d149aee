"""The short lines over the story in a text file, which may give its date, title and source."""

import re
from itertools import islice, takewhile
from pathlib import PurePath

from ...language.date_trimmings import ENGLISH_WEEKDAY
from ...language.written_dates import readings
from .bylines import (
    HEADER,
    STATED,
    FoundDate,
    PrintedDate,
    agreed,
    calendar_day,
    names_another_date,
    page_date,
    printed_dates,
)
from .datelines import date_of

HEADER_LINES = 10
EDGE_LINES = 4
JUDGED = 3000
"""How many characters at the start of a text are searched for a header."""
LONGEST_LINE = 100
"""A longer line without a label is a paragraph."""

_YEAR = re.compile(r"\d{4}|\d[-./]\d\d?[-./]\d")
_LABEL = re.compile(r"[\w -]{2,20}: ")
_ENDS_A_SENTENCE = re.compile(r"(?:\b[a-z]+ ){2}[a-z]+[.!?:][\"'”’]?(?: |$)|。")
_PUBLICATION_LABELS = (
    "(?:publication|published|publish|pub|issue)[ _-]?date|(?:date |first )?published(?: on)?"
    "|date of (?:publication|issue)"
)
_DATE_LABELS = "date|datum"
_OF_A_BOOK = re.compile(r"(?im)\bISBN\b|^(?:publisher|pages): |\b(?:hard|paper)back\b|\bhardcover\b")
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
    return has_words and bool(_stated(head[1:3]))


def text_date(place: PurePath, head: list[str], text: str) -> FoundDate:
    """The date of a text file, from its header and its path."""
    stated = _stated(head)
    if stated is None:
        stated = _stated_outside_the_header(text)
    elif _dates_other_stories(text, head, stated):
        stated = None
    return page_date(place, stated, HEADER)


def _stated(head: list[str]) -> PrintedDate | None:
    """The one date that the lines give as the article's."""
    if any(map(_OF_AN_EVENT.match, head)):
        return None
    for labels in (_PUBLICATION_LABELS, _DATE_LABELS):
        if value := header_field(head, labels).strip("\"'"):
            written, is_stated = date_of(value) or (value if readings(value) else ""), labels is _PUBLICATION_LABELS
            return PrintedDate(written, True, False, False, is_stated) if written else None
    if labelled := [found for found in printed_dates(head) if found.is_labelled]:
        return agreed(labelled)
    alone = {
        written: PrintedDate(written, False, bool(ENGLISH_WEEKDAY.search(line)), False)
        for above, line in zip(["", *head], head, strict=False)
        if calendar_day(written := date_of(line)) and not names_another_date(f"{above[-20:]} {line}")
        if not re.search(r"\b[a-z]{3,} [a-z]", line)
    }
    return next(iter(alone.values())) if len(alone) == 1 else None


def _stated_outside_the_header(text: str) -> PrintedDate | None:
    """A lone line such as `Published: 2 March 1987` under a standfirst or at the foot. A review's is the book's."""
    lines = (
        [line.strip() for line in text.split("\n") if line.strip()]
        if STATED.search(text[:JUDGED] + text[-JUDGED:])
        else []
    )
    labelled = [line for line in lines if len(line) <= LONGEST_LINE and STATED.match(line) and _YEAR.search(line)]
    if len(labelled) != 1 or labelled[0] not in (*lines[:EDGE_LINES], *lines[-EDGE_LINES:]) or _OF_A_BOOK.search(text):
        return None
    found = _stated(labelled)
    return found if found and calendar_day(found.date) else None


def _dates_other_stories(text: str, head: list[str], own: PrintedDate) -> bool:
    """Whether a later line would date a story otherwise, as in a file of clippings."""
    lines = (" ".join(line.split()) for line in text.split("\n") if len(line) < JUDGED and _YEAR.search(line))
    later = (_stated([line]) for line in lines if line not in head and _is_header(line))
    # A bare date in the story, as in a timetable, is nothing against one that is called the day of publication.
    rivals = (other for other in later if other and (other.is_stated or not own.is_stated))
    return any(readings(other.date) != readings(own.date) for other in rivals)
