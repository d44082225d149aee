"""The publication date that a file's name or folders give. A date that may be anything else is left alone."""

import os
import re
from pathlib import PurePath
from typing import NamedTuple

from ...language.written_dates import readings

FILE_NAME, FOLDER_NAME = "file name", "folder name"
FIRST_EXPORT_YEAR = 1995
"""An earlier date is not that of a scan, download or backup, whatever stands beside it."""

MONTH = r"""(?:jan(?:uary?|vier)?|feb(?:ruary?)?|f[eé]vrier|mar(?:ch|s)?|m[aä]e?rz|apr(?:il)?|avril|ma[iy]|jun[ei]?
    |juin|jul[iy]?|juillet|aug(?:ust)?|ao[uû]t|sep(?:t(?:emb(?:er|re))?)?|o[ck]t(?:ob(?:er|re))?
    |nov(?:emb(?:er|re))?|d[eé][cz](?:emb(?:er|re))?)"""
"""A month's name, for patterns that are verbose and blind to case."""

_YEAR = r"(?:1[6-9]|20)\d\d"
_MM, _DD = r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
_DAY = r"\d\d?(?:st|nd|rd|th|er)?"
_NAME = rf"(?<![^\W\d_]){MONTH}(?![^\W\d_])"
_DATE = re.compile(
    rf"""(?ix)(?<!\d)(?:
      (?P<day>{_YEAR}(?P<gap>[-. ])\d\d?(?P=gap)\d\d?|{_YEAR}年\d\d?月\d\d?日|{_YEAR}{_MM}{_DD}
        |\d\d?[-. ]\d\d?[-. ]{_YEAR}|{_YEAR}[- ]?{_NAME}[- ]?\d\d?
        |(?<![^\W\d_]){_DAY}[-. ]{{0,2}}{_NAME}[-., ]{{0,2}}{_YEAR}|{_NAME}[-. ]{{0,2}}{_DAY}[-, ]{{1,2}}{_YEAR})
      |(?P<issue>{_YEAR}{_MM}{_DD})0[1-9]
      |(?P<month>{_YEAR}-{_MM}(?![-.]\d)|{_YEAR}年\d\d?月|{_NAME}[-. ]{{0,2}}{_YEAR}|{_YEAR}[- ]{_NAME})
    )(?!\d)"""
)
_NESTED = re.compile(
    rf"(?ix)(?:^|/)({_YEAR})(?:/({_MM})-?({_DD})|/(\d\d?|{MONTH})(?:(?<=\d)[-_ ]{MONTH})?(?:/(\d\d?))?)?$"
)
_SUFFIXES = re.compile(r"(?:\.[A-Za-z][A-Za-z\d]{1,4}){1,3}$")
_PART_OF_AN_ISSUE = re.compile(r"(?i)(?:ed|edition|seq|pages?|p|te?xts?|ocr|alto|pdfs?|xml|articles)[-_ ]?\d{0,4}")
_EXPORT = r"""(?<![a-z])(?:back-?ups?|bak|export(?:s|ed)?|download(?:s|ed)?|scan(?:s|ned)?|camscanner|img|image|copy
    |screen[ ]?shot|snapshots?|dumps?|crawl(?:s|ed)?|scraped?|saved|retrieved|accessed|updated|modified|printed|takeout
    |archived?|onedrive|wetransfer|dropbox|sharepoint
    |results?|search|batch|output|run|tmp[a-z]*|temp|(?:py)?test|notes|nexis|factiva|proquest(?:documents)?)(?![a-z])"""
_EXPORT_ANYWHERE = re.compile(rf"(?ix){_EXPORT}")
_EXPORT_BEFORE = re.compile(rf"(?ix){_EXPORT}\W*(?:[a-z]+\W+)?(?:\d+\W+)?$")
_EXPORT_AFTER = re.compile(rf"(?ix)\W*{_EXPORT}[\W\d]*$|(?:[-T ]|[ ]at[ ])[0-2]?\d[-.: ]?[0-5]\d[-.: ]?[0-5]\d(?!\d)")
_SUBJECT = re.compile(r"(?i)\b(?:of|in|on|by|for|from|to|until|till|since|before|after|due)[- ](?:the[- ])?$")
_RANGE_BEFORE = re.compile(r"(?i)(?:^|\s)\d\d?(?:-|\s?–\s?| to )$")
_RANGE_AFTER = re.compile(r"(?i)(?: ?–| to | bis )\s?\d")


class PathDate(NamedTuple):
    date: str
    """The date as written, so its day and month may be in either order."""
    field: str


def date_in_path(place: PurePath) -> PathDate | None:
    """The date in a file's name or else its folder's. Folders such as `ed-1` and `text` are looked through."""
    absolute = PurePath(os.path.abspath(place))  # noqa: PTH100 - a link is dated by its own name
    *folders, name = (_SUFFIXES.sub("", part) for part in absolute.parts)
    while folders and _PART_OF_AN_ISSUE.fullmatch(folders[-1]):
        folders.pop()
    own, above = date_in_name(name), _in_folders(folders, name)
    # `1987/03/02/March 1987.txt` says nothing against its folders.
    if own and not (above and _narrows(above, own)):
        return PathDate(own, FILE_NAME)
    return PathDate(above, FOLDER_NAME) if above else None


def date_in_name(name: str) -> str:
    """The one date in a name, or empty if there is none or it may be a subject or the time of an export."""
    name = _SUFFIXES.sub("", name).replace("_", "-")
    found = [match for match in _DATE.finditer(name) if readings(_written(match))]
    if len({_written(match) for match in found}) != 1:
        return ""
    match = found[0]
    before, after = name[: match.start()], name[match.end() :]
    if _SUBJECT.search(before) or _RANGE_AFTER.match(after):
        return ""
    if _RANGE_BEFORE.search(before) and not re.match(_YEAR, match[0]):
        return ""
    if _is_recent(_written(match)) and (_EXPORT_BEFORE.search(before) or _EXPORT_AFTER.match(after)):
        return ""
    return "" if match["month"] and _may_be_a_subject(match[0], before, after) else _written(match)


def words_in_name(place: PurePath) -> str:
    """The file's name without its date and suffix."""
    name = _SUFFIXES.sub("", place.name)
    match = _DATE.search(name.replace("_", "-")) if date_in_name(place.name) else None
    sides = (name[: match.start()], name[match.end() :]) if match else (name,)
    return " ".join(" ".join(side.strip("-–_,.()[] ") for side in sides).replace("_", " ").split())


def _written(match: re.Match[str]) -> str:
    return match["issue"] or match[0]


def _may_be_a_subject(month: str, before: str, after: str) -> bool:
    """Whether a name's date may be what it is about, as in `budget 2011-12` or `March 2030 deadline looms`."""
    if re.fullmatch(r"[-\d]+", month):
        return bool(before or after) and int(month[-2:]) == int(month[:4]) % 100 + 1
    return bool(re.search(r"[^\W\d] $", before) or re.match(r" [^\W\d]", after))


def _in_folders(folders: list[str], name: str) -> str:
    if nested := _NESTED.search("/".join(folders)):
        year, month, day = nested[1], nested[2] or nested[4], nested[3] or nested[5]
        day = day or (name if month and re.fullmatch(_DD, name) else None)
        written, depth = "-".join(filter(None, (year, month, day))), nested[0].strip("/").count("/") + 1
        labels = folders[-depth - 1 : -depth]
    else:
        written, labels = date_in_name(folders[-1]) if folders else "", folders[-1:]
        labels = folders[-2:] if labels and _DATE.fullmatch(labels[0].replace("_", "-")) else labels
    if not readings(written) or (_is_recent(written) and any(map(_EXPORT_ANYWHERE.search, labels))):
        return ""
    return written


def _is_recent(written: str) -> bool:
    return readings(written)[0].year >= FIRST_EXPORT_YEAR


def _narrows(fine: str, coarse: str) -> bool:
    day, month = readings(fine)[0], readings(coarse)[0]
    return day[:2] == month[:2] and day.day is not None and month.day is None
