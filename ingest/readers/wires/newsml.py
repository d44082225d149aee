"""NewsML 1, and the simpler form of it in the Reuters corpora RCV1 and RCV2."""

from collections.abc import Iterator

from ....files.input_file import InputFile
from ...dates.datelines import first_dated
from ..base import Problem, Record
from ..markup import Element, line_number, name_of, parse_html, root_name, text_of, xml_records
from ..vendors.printouts import NO_DATE
from . import nitf
from .conventions import attribute, author_of, first_line, not_a_story, select, story_text

_SIDE_ROLES = frozenset(("caption", "headline", "contact", "abstract", "thumbnail", "quicklook", "preview", "logo"))


def recognizes(file: InputFile) -> bool:
    root = root_name(file)
    return root == "NewsML" or (root == "newsitem" and "itemid=" in file.opening)


def read(file: InputFile) -> Iterator[Record | Problem]:
    for item in xml_records(file, "NewsItem", "newsitem"):
        yield _corpus_record(item) if name_of(item) == "newsitem" else _record(file, item)


def _corpus_record(item: Element) -> Record:
    published = attribute(item, ".//dc[@element='dc.date.published']", "value")
    return Record(
        line_number(item),
        *first_dated(("dc.date.published", published), ("date", item.get("date"))),
        first_line(item, "headline", "title"),
        "\n\n".join(map(story_text, select(item, "text"))),
        alias=item.get("itemid") or None,
        source=attribute(item, ".//dc[@element='dc.source']", "value") or "Reuters",
        author=author_of(first_line(item, "byline")),
        date_hint=NO_DATE,
    )


def _record(file: InputFile, item: Element) -> Record | Problem:
    text = _text(item)
    media = {found.get("FormalName", "").lower() for found in select(item, ".//MediaType")}
    if not text and media and "text" not in media:
        return not_a_story(file, item)
    return Record(
        line_number(item),
        *first_dated(
            *((name, first_line(item, f".//{name}")) for name in ("FirstCreated", "DateLineDate")),
            *nitf.dates(item),
            # DateId is no candidate: it need only be a day on which the provider held its domain name.
            ("ThisRevisionCreated", first_line(item, ".//ThisRevisionCreated")),
        ),
        first_line(item, ".//HeadLine") or nitf.headline(item),
        text,
        alias=first_line(item, ".//PublicIdentifier", ".//NewsItemId") or None,
        source=attribute(item, ".//Provider/Party", "FormalName") or first_line(item, ".//ProviderId") or None,
        author=author_of(first_line(item, ".//ByLine")) or nitf.byline(item),
        date_hint=NO_DATE,
    )


def _text(component: Element) -> str:
    """The text of an item's components: the fullest where they are forms of one story, otherwise all."""
    if attribute(component, "Role", "FormalName").lower() in _SIDE_ROLES:
        return ""
    texts = [
        content_text(content)
        for item in select(component, "ContentItem")
        if attribute(item, "MediaType", "FormalName").lower() in ("", "text")
        for content in select(item, "DataContent")
    ]
    texts += map(_text, select(component, "NewsComponent"))
    if component.get("EquivalentsList") == "yes":
        return max(texts, key=len, default="")
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def content_text(content: Element) -> str:
    """The story in an element that wraps NITF, XHTML or plain text."""
    if select(content, ".//body.content"):
        return nitf.body_text(content)
    text = story_text(next(iter(select(content, ".//body")), content))
    return text_of(parse_html(text)) if text.startswith("<") and "</" in text else text
