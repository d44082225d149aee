"""The date in a masthead, byline or dateline, as opposed to one that a headline or a story mentions."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import PurePath
from typing import NamedTuple

from ...language.date_trimmings import WEEKDAYS
from ...language.written_dates import WrittenDate, readings
from .path_dates import FIRST_EXPORT_YEAR, FOLDER_NAME, date_in_path

LONGEST_LINE = 300
"""Characters at the start of a line in which a date is looked for."""
MOST_SMALL_WORDS = 3
"""The most lower-case words that may stand before a date. More make a sentence."""
DATELINE_LAG = timedelta(days=31)
"""How long before its publication a story may have been filed."""
MASTHEAD, HEADER = "masthead", "header"
DISPUTED = "disputed"
"""The field of a date on which path and text disagree. Its value says how."""

_YEAR = r"(?:1[6-9]|20)\d\d"
_DAY = r"[0-3]?\d(?:st|nd|rd|th|er|º|\.)?"
_MONTH = r"(?!(?:page|vol|issue|no|nr|number|copyright)\b)[^\W\d_]{3,12}\.?"
_DATE = re.compile(
    rf"""(?ix)(?<![\w/.])
    (?:(?P<weekday>(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)
        (?:\ morning|\ evening)?[.,]*\ (?:the\ )?)?
    (?P<date>{_DAY}\ (?:of\ |de\ )?{_MONTH},?\ (?:de\ )?{_YEAR}|{_MONTH}\ {_DAY}(?:,\ ?|\ ){_YEAR}
        |{_YEAR}\ ?年\ ?\d\d?\ ?月\ ?\d\d?\ ?日
        |(?P<digits>{_YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]{_YEAR}))(?!\d)"""
)
STATED = re.compile(
    r"(?i)\b(?:published|posted|(?:publication|publish|pub|issue)[ _-]?date|date of (?:publication|issue)"
    r"|veröffentlicht|erschienen|publié|publicado|pubblicato|gepubliceerd)\b|公開|配信|掲載"
)
_PUBLISHED = re.compile(rf"{STATED.pattern}|\bsubmitted\b|^date[d:]")
_BYLINE = re.compile(r"(?i)\b(?:post|written|story) by\b|^\W*(?:by|von|par|por|door)\b")
_OTHER_DATE = re.compile(
    r"(?i)\b(?:updat|modifi|revis|edited|correct|review|print|download|access|retriev|generat|export|archived|saved"
    r"|captur|clipped|crawl|today|establish|founded|entered|copyright|expir|embargo|deadline|photo|born|died"
    r"|aktualisiert|geändert|mis à jour|actualiza|aggiorna|bijgewerkt|republish)|更新"
)
_MASTHEAD = re.compile(r"(?i)\b(?:vol(?:ume)?|no|nr|number|page|price)\b\.? ?[\dIVXLC]")
_PREPOSITION = re.compile(r"(?i)\b(?:on|of|by|to|for|from|since|until|till|before|after|and|ending|ended|act)\W*$")
_SET_OFF_BEFORE = re.compile(r"(?i)(?:^|[|·•—–/,;(\[]|\s-|\d\.?|\b[ap]\.?m\.?|\b(?-i:[A-Z]{1,3}T))\s*$")
_SET_OFF_AFTER = re.compile(
    r"(?i)[.,;]?\s*(?:$|(?:pg|pp?)\. |[|·•—–/()\[\]（]|--?\s|(?:at |um |à |@ )?\d\d?[:.h時]\d\d|by\b)"
)
_VERB = re.compile(r"\b(?:was|were|is|are|be|been|had|has|have|will)\b")
_OF_ITSELF = re.compile(r"(?i)\bthis (?:entry|article|story|post|page)\b")
_GOES_ON = re.compile(r",? (?!(?:at|by|in|am|pm|um|von|par|por|updated|last|pg|and is filed|under)\b)[a-z]+ [a-z]")
_UPDATED_AFTER = re.compile(r"(?i)[\W\d]*(?:[ap]m\W*)?(?:(?:last )?(?:updated?|modified)|更新)\W*")
_RUNS_ON = re.compile(r"\b(?:on|of|by|to|for|from|since|until|till|before|after|the|dated|and)$")


class PrintedDate(NamedTuple):
    date: str
    is_labelled: bool
    """Whether it is called the day of publication, or stands in a byline."""
    has_weekday: bool
    is_digits: bool
    is_stated: bool = False
    """Whether it is called the day of publication in so many words."""


class FoundDate(NamedTuple):
    date: str
    field: str


UNDATED = FoundDate("", "")
UNSET = date(1970, 1, 1)
"""What a web site shows for a story that it has no date for."""


def calendar_day(written: str) -> date | None:
    """The first reading of a written date, if it is a whole day with its century."""
    possible = readings(written)
    return possible[0].published().first_day if possible and possible[0].day and possible[0].year > 99 else None


def names_another_date(words: str) -> bool:
    """Whether words before a date make it that of an update, a printout or the like."""
    other = max((match.start() for match in _OTHER_DATE.finditer(words)), default=-1)
    label = max((match.start() for match in _PUBLISHED.finditer(words)), default=-1)
    return other > label


def printed_dates(lines: Iterable[str]) -> Iterator[PrintedDate]:
    """The dates that stand apart from any sentence. One whose weekday is wrong was misread, and is left out."""
    previous = ""
    for whole in lines:
        line, end = " ".join(whole[:LONGEST_LINE].split()), 0
        for match in _DATE.finditer(line):
            before, after = line[end : match.start()], line[match.end() :]
            if not match.start() and (_RUNS_ON.search(previous) or _is_a_label(previous)):
                before = previous
            end = match.end()
            if found := _printed(match, before.strip(), after):
                yield found
        previous = line or previous


def _is_a_label(line: str) -> bool:
    return (
        len(line.split()) <= 3
        and not re.search(r"\d", line)
        and bool(_PUBLISHED.search(line) or _OTHER_DATE.search(line))
    )


def _printed(match: re.Match[str], before: str, after: str) -> PrintedDate | None:
    is_prose = len(re.findall(r"\b[a-z]{3,}", before.rpartition("|")[2] or before)) > MOST_SMALL_WORDS
    if is_prose or names_another_date(before[-40:]) or _UPDATED_AFTER.fullmatch(after):
        return None
    is_labelled = bool(_PUBLISHED.search(before) or _BYLINE.search(before))
    if not (_fits_a_label(before, after) if is_labelled else _stands_apart(before, after, bool(match["weekday"]))):
        return None
    day = calendar_day(match["date"])
    if not day or (
        match["weekday"] and not match["digits"] and WEEKDAYS[day.weekday()] != match["weekday"][:3].lower()
    ):
        return None
    return PrintedDate(
        match["date"], is_labelled, bool(match["weekday"]), bool(match["digits"]), bool(STATED.search(before))
    )


def _fits_a_label(before: str, after: str) -> bool:
    """Whether a date stands as a label would, unlike in `By 2 March 1990, the bridge will be open`."""
    is_sentence = _VERB.search(before) and not _OF_ITSELF.search(before)
    is_governed = _PREPOSITION.search(before) and not re.search(r"(?i)\bon\W*$", before)
    return not (is_sentence or is_governed or _GOES_ON.match(after))


def _stands_apart(before: str, after: str, has_weekday: bool) -> bool:
    in_masthead = (has_weekday and _is_in_capitals(before + after)) or _MASTHEAD.search(before + after)
    is_set_off = _SET_OFF_BEFORE.search(before) and _SET_OFF_AFTER.match(after)
    return bool(in_masthead or is_set_off) and not _PREPOSITION.search(before) and not _GOES_ON.match(after)


def _is_in_capitals(words: str) -> bool:
    return not re.search(r"\b[a-z]{3}", words)


def agreed(dates: Iterable[PrintedDate]) -> PrintedDate | None:
    """The one day that some printed dates name. Labelled dates outweigh the others."""
    found = list(dates)
    best = [printed for printed in found if printed.is_labelled] or found
    return (
        max(best, key=lambda printed: printed.is_stated)
        if len({calendar_day(printed.date) for printed in best}) == 1
        else None
    )


def masthead_date(lines: Iterable[str], printed_on: date | None = None) -> PrintedDate | None:
    """The date at the top of a printed page. Bare digits there are a browser's stamp, and do not count."""
    return agreed(
        found
        for found in printed_dates(lines)
        if found.is_labelled or not (found.is_digits or calendar_day(found.date) == printed_on)
    )


def page_date(place: PurePath, printed: PrintedDate | None, field: str = MASTHEAD) -> FoundDate:
    """The date of a page or text whose path and top lines may each give one. Where they agree, the finer is taken."""
    in_path = date_in_path(place)
    if not printed or not (possible := readings(printed.date)):
        return FoundDate(*in_path) if in_path else UNDATED
    own = FoundDate(printed.date, field)
    if not in_path:
        return own
    pairs = [(one, named) for one in possible for named in readings(in_path.date)]
    if any(_is_within(named, one) for one, named in pairs):
        return FoundDate(*in_path)
    if any(_is_within(one, named) for one, named in pairs):
        return own
    one, named = pairs[0]
    may_be_fetched = named.year >= FIRST_EXPORT_YEAR
    if field == MASTHEAD:
        # A volume runs past the year that it is named for. An old issue's day is a cataloguer's, and surer than OCR.
        is_surer = not named.day and (printed.has_weekday or printed.is_stated)
        if is_surer or (may_be_fetched and (printed.is_labelled or in_path.field == FOLDER_NAME)):
            return own
    elif printed.is_stated:
        return own
    # A later date is that of an event, and one just before is a dateline's.
    lead = named.published().first_day - _first_day(one, named.year)
    if may_be_fetched and printed.is_labelled and lead.days > 0:
        return own
    if lead <= DATELINE_LAG or not (may_be_fetched or (printed.is_labelled and field != MASTHEAD)):
        return FoundDate(*in_path)
    if printed.has_weekday and may_be_fetched:
        return own
    return FoundDate(f'its {in_path.field} says "{in_path.date}" and its text "{printed.date}"', DISPUTED)


def _first_day(written: WrittenDate, near: int) -> date:
    """Its first day. A year of two digits is taken for the last such year up to `near`."""
    year = written.year if written.year > 99 else near - (near - written.year) % 100
    return date(year, written.month or 1, 1) + timedelta((written.day or 1) - 1)


def _is_within(fine: WrittenDate, coarse: WrittenDate) -> bool:
    is_same_year = fine.year == coarse.year or min(fine.year, coarse.year) == max(fine.year, coarse.year) % 100
    return is_same_year and coarse.month in (None, fine.month) and coarse.day in (None, fine.day)
