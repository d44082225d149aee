"""The New York Times' Article Search and Archive APIs, which give an article's lead but not its text."""

import re
from collections.abc import Iterator

from ....files.input_file import InputFile
from ..base import Record
from ..fragments import as_prose
from ..tables.json_layouts import Fields
from .json_shapes import local_time, shape_reader, text_at

ZONE = "America/New_York"

_MIDNIGHT = re.compile(r"[T ]00:00:00")


def fits(fields: Fields) -> bool:
    return "web_url" in fields and "pub_date" in fields


def articles(file: InputFile, line: int, fields: Fields) -> Iterator[Record]:
    url = text_at(fields, "web_url")
    # People who fetch the pages themselves add the text to each record.
    text = text_at(fields, "full_text", "text", "body", "content", "article_text")
    yield Record(
        line,
        _published(text_at(fields, "pub_date").strip(), url),
        "pub_date",
        title=text_at(fields, "headline.main", "headline.print_headline", "headline"),
        text=as_prose(text) or _summary(fields),
        alias=text_at(fields, "_id", "uri") or None,
        source=text_at(fields, "source") or "The New York Times",
        author=re.sub(r"(?i)^by ", "", text_at(fields, "byline.original", "byline")) or None,
        url=url or None,
        page=text_at(fields, "print_page") or None,
        form="article" if text else "summary",
    )


def _published(stamp: str, url: str) -> str:
    """The paper's own day. Midnight stands for a plain date, and so does a day that the address repeats."""
    if _MIDNIGHT.search(stamp) or f"/{stamp[:10].replace('-', '/')}/" in url:
        return stamp
    universal = local_time(stamp, "UTC")
    return universal if _MIDNIGHT.search(universal) else local_time(stamp, ZONE)


def _summary(fields: Fields) -> str:
    """The lead and the abstract, where one does not repeat the other."""
    lead, abstract = text_at(fields, "lead_paragraph"), text_at(fields, "abstract")
    if lead in abstract or abstract.rstrip(". …") in lead:
        return max(lead, abstract, key=len) or text_at(fields, "snippet")
    return f"{lead}\n\n{abstract}"


READER = shape_reader("New York Times JSON", "web_url", fits, articles)
