"""When a page's story was published. Updates, copyright lines and the dates of other things never count."""

import re
from collections.abc import Iterable, Iterator
from datetime import timedelta

from ....language.written_dates import is_ambiguous, readings
from ...dates.bylines import (
    UNDATED,
    UNSET,
    FoundDate,
    PrintedDate,
    agreed,
    calendar_day,
    names_another_date,
    printed_dates,
)
from ...dates.datelines import WEEKDAY, date_of
from ...dates.path_dates import FIRST_EXPORT_YEAR
from ..markup import Element, line_of
from .addresses import date_in_url
from .headlines import labels
from .layout import PageLayout
from .metadata import Metadata, words_of

PUBLICATION_METAS = """originalpublicationdate article:published_time og:article:published_time og:published_time
    article:published article:published_date article.published published_time datepublished parsely-pub-date
    citation_publication_date citation_date prism.publicationdate dc.date.issued dcterms.issued pubdate pub_date
    publishdate publish-date publish_date publication_date publication-date published-date published_at pdate
    cxenseparse:recs:publishtime""".split()
VAGUE_METAS = "date dc.date dcterms.date sailthru.date dc.date.created dcterms.created displaydate".split()
"""Meta names that some sites fill with the time of the last change."""
DATE_LINE = "date line"

_WEEKDAY = re.compile(rf"(?i)\b{WEEKDAY}")
_UTC = re.compile(r"[T ](\d\d):\d\d[\d:.]* ?(?:Z|UTC|GMT|\+00:?00)$")


def declared_dates(metadata: Metadata, layout: PageLayout) -> Iterator[FoundDate]:
    """What the markup calls the date of publication, the surest first."""
    found = [
        FoundDate(words_of(metadata.article.get("datePublished")), "JSON-LD datePublished"),
        *(FoundDate(metadata.meta(name), name) for name in PUBLICATION_METAS),
        FoundDate(_one(e for e in layout.root.iterfind(".//*[@itemprop]") if _is_own_microdata(e)), "microdata"),
        FoundDate(_one(e for e in layout.root.iter("time", "abbr") if _is_pubdate(e)), "time element"),
        FoundDate(words_of(metadata.page.get("datePublished")), "JSON-LD datePublished"),
    ]
    return _readable(found)


def publication_date(metadata: Metadata, layout: PageLayout) -> FoundDate:
    """A page's publication date and its origin. Digits in an unknown order are given as they are."""
    shown = _shown(layout)
    changed = metadata.meta("article:modified_time", "og:updated_time", "last-modified", "dcterms.modified")
    vague = (FoundDate(metadata.meta(name), f"meta {name}") for name in VAGUE_METAS if metadata.meta(name) != changed)
    in_url = FoundDate(date_in_url(metadata.url), "URL")
    lesser = (
        FoundDate(shown.date if shown else "", "byline"),
        *((in_url,) if calendar_day(in_url.date) else ()),
        *vague,
    )
    found = [*declared_dates(metadata, layout), *_readable((*lesser, in_url))]
    found = found or list(_readable(_over_the_headline(layout)))
    sure = [dated for dated in found if not is_ambiguous(readings(dated.date))]
    if not sure:
        return found[0] if found else UNDATED
    best = next((dated for dated in sure if _narrows(dated, sure[0])), sure[0])
    return next((dated for dated in sure if _is_local_day_of(dated, best)), best)


def _readable(found: Iterable[FoundDate]) -> Iterator[FoundDate]:
    return (dated for dated in found if readings(dated.date) and calendar_day(dated.date) != UNSET)


def _narrows(fine: FoundDate, coarse: FoundDate) -> bool:
    day, period = readings(fine.date)[0], readings(coarse.date)[0]
    return bool(day.day) and not period.day and day.year == period.year and period.month in (None, day.month)


def _is_local_day_of(local: FoundDate, stamp: FoundDate) -> bool:
    """Whether a shown day is the local day of a UTC stamp, which an American evening puts a day later."""
    utc, day = _UTC.search(stamp.date), calendar_day(stamp.date)
    if not utc or not day or _UTC.search(local.date) or not (local_day := calendar_day(local.date)):
        return False
    hour = int(utc[1])
    return (day - local_day == timedelta(1) and hour < 11) or (local_day - day == timedelta(1) and hour >= 10)


def _value(element: Element) -> str:
    titled = element.get("title") if element.tag == "abbr" else None
    return (element.get("content") or element.get("datetime") or titled or line_of(element)).strip(" |")


def _one(elements: Iterable[Element]) -> str:
    """The one day that some dates name. Several days mean that some belong to other stories."""
    values = [value for value in map(_value, elements) if readings(value)]
    return values[0] if len({readings(value) for value in values}) == 1 else ""


def _is_own_microdata(element: Element) -> bool:
    if "datepublished" not in element.get("itemprop", "").lower().split():
        return False
    kind = next((outer.get("itemtype", "") for outer in element.iterancestors() if outer.get("itemtype")), "Article")
    return bool(re.search(r"Article|Posting|WebPage|Report", kind))


def _is_pubdate(element: Element) -> bool:
    is_marked = element.get("pubdate") is not None or re.search(r"(?i)(?<![a-z])published", labels(element))
    previous, parent = element.getprevious(), element.getparent()
    before = f"{line_of(previous)} {previous.tail}" if previous is not None else parent is not None and parent.text
    return bool(is_marked) and not names_another_date(f"{before} {line_of(element)}"[-60:])


def _over_the_headline(layout: PageLayout) -> Iterator[FoundDate]:
    """The plain date that an old page opens with. One with a weekday may be the day of the visit."""
    line = layout.lone_line_above
    if written := date_of(line):
        day = calendar_day(written)
        is_past = day and day.year < max(FIRST_EXPORT_YEAR, layout.copyright_year)
        if day and (is_past or not _WEEKDAY.search(line)):
            yield FoundDate(written, DATE_LINE)


def _shown(layout: PageLayout) -> PrintedDate | None:
    """The date shown near the headline. Outside the story's element, a bare one may be the day of the visit."""
    before, after = layout.around_story
    under = [found for found in printed_dates(layout.under_headline) if layout.has_headline or found.is_labelled]
    over = [found for found in printed_dates(layout.over_headline) if found.is_labelled]
    near = [*under, *over, *printed_dates(before)]
    return agreed(near or (found for found in printed_dates(after) if found.is_labelled))
