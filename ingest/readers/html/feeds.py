"""RSS and Atom."""

import re
from collections.abc import Iterator

from ....files.input_file import InputFile
from ....language.written_dates import readings
from ...dates.bylines import UNSET, calendar_day
from ..base import Problem, Record, Remark
from ..markup import line_of, root_name
from .addresses import date_in_url
from .feed_items import FeedItem, feed_items

PUBLISHED = ("pubDate", "published", "issued", "date", "created")
UPDATED = ("updated", "modified")
LONGEST_SUMMARY = 150
"""Words. A longer description is the story itself, unless it breaks off."""

_BREAKS_OFF = re.compile(r"(?i)(?:\[(?:…|\.\.\.)\]|(?:continue reading|read more|weiterlesen|lire la suite)\b.{0,99})$")
_HINT = "The item has none, and the feed's own date is that of its last change."


def recognizes(file: InputFile) -> bool:
    root = root_name(file)
    return root in ("rss", "feed") or (
        root == "RDF" and bool(re.search(r"purl\.org/rss/|netscape\.com/rdf", file.opening))
    )


def read(file: InputFile) -> Iterator[Record | Problem | Remark]:
    source, items = feed_items(file)
    item = None
    for item in items:
        yield unclosed(file, item) if item.element is None else _record(item, source, root_name(file) == "feed")
    if item is None:
        yield Remark("the feed has no items.")


def unclosed(file: InputFile, item: FeedItem) -> Problem:
    return Problem(file.name, item.line, "malformed", "the item lacks its opening or closing tag.")


def _record(item: FeedItem, source: str, is_atom: bool) -> Record:
    summary, content = item.text("description", "summary"), item.text("encoded", "content", "full-text", "body")
    text = max(content, summary, key=len)
    is_short = len(text.split()) <= LONGEST_SUMMARY and (len(content) <= len(summary) or text.endswith(("…", "...")))
    links = (link.get("href") or line_of(link) for link in item.all("link") if link.get("rel") in (None, "alternate"))
    url = next(filter(None, links), "")
    authors = (
        line_of(author.find("{*}name")) or line_of(author) for n in ("creator", "author") for author in item.all(n)
    )
    origin = next(
        (line_of(e.find("{*}title")) if is_atom else line_of(e) for e in item.all("source") if is_atom or e.get("url")),
        "",
    )
    return Record(
        item.line,
        *_date(item, url, is_atom),
        title=" ".join(item.text("title").split()),
        text=text,
        alias=item.first("guid", "id")[0] or None,
        source=origin or source or None,
        author=", ".join(dict.fromkeys(filter(None, authors))) or None,
        url=url or None,
        form="summary" if is_short or _BREAKS_OFF.search(text[-150:]) else "article",
        date_hint=_HINT,
    )


def _date(item: FeedItem, url: str, is_atom: bool) -> tuple[str, str]:
    stated = ((item.first(name)[0], name) for name in PUBLISHED)
    published = [(written, name) for written, name in stated if written and calendar_day(written) != UNSET]
    if published:
        return next((found for found in published if readings(found[0])), published[0])
    in_url, updated = date_in_url(url), item.first(*UPDATED)
    updated = updated if is_atom and calendar_day(updated[0]) != UNSET else ("", "")
    # Atom requires only the time of the last change. An address that names another month or day knows better.
    return (in_url, "URL") if in_url and not updated[0].startswith(in_url) else updated
