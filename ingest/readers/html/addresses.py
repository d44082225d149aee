"""What a page's address says about it."""

import re

from ....language.written_dates import readings

_WAYBACK = re.compile(r"(?i)^(?:https?:)?(?://[^/]+)?(?:/[\w-]+){0,3}/\d{8,14}(?:[a-z]{2}_)?/(?=https?:|www\.)")
_PARTS = re.compile(r"(?:(?:\w+:)?//(?:www\.)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?")
_YEAR, _MONTH = r"((?:1[89]|20)\d\d)", r"(\d\d?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# A date among the words of a slug is often the story's subject.
_DAYS = (
    re.compile(rf"(?i)/{_YEAR}/{_MONTH}/(\d\d?)/"),
    re.compile(rf"/{_YEAR}-(\d\d)-(\d\d)[/_-]"),
    re.compile(rf"/{_YEAR}/?(\d\d)(\d\d)/"),
)
_MONTHS = re.compile(rf"/{_YEAR}/(\d\d)/[^/]*[a-z]")
_HOME = re.compile(r"(?i)/?(?:[a-z]{2}(?:-[a-z]{2})?/?)?(?:(?:index|home|default)(?:\.\w+)?/?)?")
_LISTING = re.compile(
    rf"""(?ix)(?:/(?:tags?|category|categories|topics?|authors?|profile|users?|label|page|section)/[^/]+
    |/(?:search|archives?|about(?:-us)?|contact(?:-us)?|privacy(?:-policy)?|terms[\w-]{{0,20}}|log-?in|register|subscribe
        |sitemap)(?:\.\w+)?
    |/{_YEAR}(?:/\d\d){{0,2}})/?$"""
)
_NAMES_A_STORY = re.compile(r"(?i)(?:^|&)(?:p|\w{0,12}id|article|story|title|q)=")
LONGEST = 2000


def original(url: str) -> str:
    """An address without the prefix of a web archive, which holds the time of the capture."""
    return _WAYBACK.sub("", url.strip()[:LONGEST])


def _parts(url: str) -> tuple[str, str, str]:
    parts = _PARTS.match(url)
    return (parts[1] or "", parts[2], parts[3] or "") if parts else ("", "", "")


def host(url: str) -> str:
    return _parts(url)[0].lower()


def is_same_page(one: str, other: str) -> bool:
    return _parts(original(one))[1].strip("/") == _parts(original(other))[1].strip("/")


def is_home(url: str) -> bool:
    _, path, query = _parts(url)
    return bool(url and _HOME.fullmatch(path) and not _NAMES_A_STORY.search(query))


def is_listing(url: str) -> bool:
    """Whether an address is that of an index of stories, or of a page that every site has."""
    return bool(_LISTING.search(_parts(url)[1]))


def date_in_url(url: str) -> str:
    path = _parts(url)[1]
    found = (pattern.search(path) for pattern in (*_DAYS, _MONTHS))
    written = next(("-".join(match.groups()) for match in found if match), "")
    return written if readings(written) else ""
