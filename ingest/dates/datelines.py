"""The date in a line that says more: `July 1, 2019 Monday 9:20 AM GMT`, `mardi 6 août 2013`, `20151210T191044Z`."""

import re

from ...language.month_names import SHARED_MONTH
from ...language.written_dates import readings

LONGEST_LINE = 200

WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
    r"|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|sonnabend|(?:maan|dins|woens|donder|vrij|zater|zon)dag"
    r"|lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado|domingo|(?:lune|marte|mercole|giove|vener)d[iì]|sabato"
    r"|(?:m[aå]n|tir?s|ons|tors|fre|l[øö]r|s[øö]n)dag|(?:maanan|tiis|tors|perjan|lauan|sunnun)tai|keskiviikko"
    r"|poniedziałek|wtorek|środa|czwartek|piątek|sobota|niedziela"
    r"|domenica|\w{5,7}-feira|mon|tues?|wed|thu|thurs?|fri|sat|sun)\b"
)
_SEASON = "spring|summer|fall|autumn|winter|printemps|été|automne|hiver|frühjahr|frühling|sommer|herbst"
_NAME = r"[^\W\d_]{3,10}"
_ORDINAL = r"(?:st|nd|rd|th|er|º)?"
_DAY = rf"(?P<day>\d\d?){_ORDINAL}"
_MONTH = rf"(?P<month>{_NAME})\.?"
_YEAR = r"(?P<year>\d{4})"
_TO = r" ?[-–/] ?"
# Anything else after the date makes the line a headline or a sentence.
_REST = rf"(?:\.?$| ?[,;(/–-]| {WEEKDAY}| \d\d?[:h.]\d\d| г\.| .*(?:edition|édition|ausgabe|editie|edición|final))"
_SHAPES = [
    re.compile(rf"(?:{WEEKDAY}[.,]? )?(?:le |den )?{shape}{_REST}", re.IGNORECASE)
    for shape in (
        rf"{_MONTH} {_DAY}(?:{_TO}(?:(?P<until>{_NAME})\.? )?\d\d?)?(?:, ?| ){_YEAR}",
        rf"{_DAY}(?:{_TO}\d\d?)?(?:\. ?|[ -])(?:de )?{_MONTH},?[ -](?:del? )?{_YEAR}",
        r"(?P<digits>\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./](?:\d\d){1,2}|\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日)",
        rf"(?:{_SEASON}),? {_YEAR}",
        rf"{_MONTH}(?:{_TO}(?P<until>{_NAME})\.?)?,? (?:de )?{_YEAR}",
    )
]
_STAMP = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)(?:[T Z+-]|\d{4,6}\b|$)")


def date_of(line: str) -> str:
    """The date that a date line opens with, or the start of its range. Empty if it is no date line."""
    found = next(filter(None, (shape.match(line) for shape in _SHAPES)), None) if len(line) <= LONGEST_LINE else None
    if not found:
        return ""
    parts = found.groupdict()
    if digits := parts.get("digits"):
        return digits.replace(" ", "")
    day, month, year = parts.get("day"), parts.get("month"), int(parts["year"])
    if not month:
        return str(year)
    if not _month_number(month):
        return ""  # "Vision 2020", "Apollo 11, 1969"
    if parts.get("until") and 0 < _month_number(parts["until"]) < _month_number(month):
        year -= 1  # "Dec 28-Jan 3, 2010"
    if day and SHARED_MONTH.fullmatch(month) and f"{day}." in line:
        day += "."  # it tells Croatian from Polish
    return f"{day} {month} {year}" if day else f"{month} {year}"


def _month_number(name: str) -> int:
    return next((reading.month or 0 for reading in readings(f"15 {name} 2000")), 0)


def day_of(stamp: str) -> str:
    """The day of an ISO 8601 stamp as it is written, whatever its zone. Any other value comes back whole."""
    stamp = stamp.strip()
    day = _STAMP.match(stamp)
    return "-".join(day.groups()) if day else date_of(stamp) or stamp


def first_dated(*candidates: tuple[str, str | None]) -> tuple[str, str]:
    """Of (field, value) pairs, the day and field of the first with a value.

    One that cannot be read is not passed over, as those after it are less sure to be the publication date.
    """
    return next(((day_of(value), field) for field, value in candidates if value and value.strip()), ("", ""))
