"""The story on a web page, without the site around it."""

import re
import warnings
from pathlib import PurePath

from ....language.written_dates import DateOrder, is_ambiguous, readings
from ...dates.bylines import FoundDate, page_date, printed_dates
from ..base import Record
from ..markup import parse_html
from .addresses import host, is_home, is_listing
from .dates import DATE_LINE, declared_dates, publication_date
from .layout import PageLayout
from .metadata import Metadata

SHORTEST_STORY = 150
"""Characters, on a crawled page that nothing marks as a story."""
TOP_PARAGRAPHS = 4
LONGEST_BYLINE = 80

_UNPRINTABLE = re.compile(
    r"(?i)[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*+(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|&#x0*+(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?"
)
# trafilatura takes quadratic time over a run of white space without a line end.
_LONG_GAP = re.compile(r"(?:[^\S\r\n]|&(?:nb|en|em|thin)sp;|&#(?:32|160|x20|x[aA]0);){200,}+")
_HINT = "No date on the page is surely that of publication. Save it under a name that holds the date as YYYY-MM-DD."
_BYLINE = re.compile(
    r"(?:^|\b(?:post|Posted|Written|Submitted) )[Bb]y:? ((?:[A-Z][\w.'’-]* ?|and ){2,7}?)(?:$|[,|·•—–]|on )"
)


def story(markup: str, line: int, url: str = "", place: PurePath | None = None) -> Record | None:
    """A page's story, or None for a home page, an index or no text. `place` is the path of a saved page."""
    markup = _UNPRINTABLE.sub(" ", markup)
    root = parse_html(markup)
    metadata = Metadata(root, url)
    layout = PageLayout(root, metadata)
    is_declared = bool(metadata.article) or (
        metadata.meta("og:type") == "article" and any(declared_dates(metadata, layout))
    )
    dated = publication_date(metadata, layout)
    # Some sites give their home page as every story's canonical address.
    if is_home(url) or (is_home(metadata.url) and not dated.date):
        return None
    if not is_declared and (
        is_listing(metadata.url) or layout.is_index or (layout.has_only_teasers and not dated.date)
    ):
        return None
    text = _text(layout.markup, layout.title) or _text(markup, layout.title)
    if not (text or is_declared) or not (place or dated.date or is_declared or len(text) >= SHORTEST_STORY):
        return None
    possible = readings(dated.date)
    if place and (in_path := page_date(place, None)).date and _gives_way(dated, in_path):
        dated, possible = in_path, ()
    bylines = (_BYLINE.search(line[:200]) for line in layout.under_headline)
    return Record(
        line,
        *dated,
        title=layout.title,
        text=text,
        source=metadata.source or host(metadata.url) or None,
        author=metadata.author or next((byline[1].strip() for byline in bylines if byline), None),
        url=metadata.url or None,
        date_order=_order(dated.date, root.get("lang", "")) if possible else None,
        date_hint=_HINT,
    )


def _gives_way(on_page: FoundDate, in_path: FoundDate) -> bool:
    """Whether a plain date yields to the path's, because a later one is the day of the visit."""
    possible = readings(on_page.date)
    if not possible or is_ambiguous(possible):  # the path can settle the order, but cannot give another year
        return not possible or readings(in_path.date)[0].year % 100 in {reading.year % 100 for reading in possible}
    return (
        on_page.field == DATE_LINE
        and possible[0].published().first_day > readings(in_path.date)[0].published().last_day
    )


def _order(written: str, language: str) -> DateOrder | None:
    """A page's order of day and month, fixed so that one site's cannot settle another's."""
    if not is_ambiguous(possible := readings(written)):
        return possible[0].order
    return "dmy" if "." in written[:3] and language[:2].lower() not in ("", "en") else None


def _text(markup: str, title: str) -> str:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its downloader, which is never used, warns on import
        import trafilatura

    extracted = trafilatura.extract(_LONG_GAP.sub(" ", markup), include_comments=False) or ""
    paragraphs = [words for line in extracted.split("\n") if (words := " ".join(line.split()))]
    return "\n\n".join(p for at, p in enumerate(paragraphs) if at >= TOP_PARAGRAPHS or not _is_heading(p, title))


def _is_heading(paragraph: str, title: str) -> bool:
    """Whether a line only repeats the headline or byline, which have fields of their own."""
    is_short = len(paragraph) <= LONGEST_BYLINE and not re.search(r"(?:\b[a-z]+\W+){5}", paragraph)
    return paragraph == title or (is_short and any(printed_dates([paragraph])))
