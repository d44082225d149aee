"""NewsML 1, and the simpler form of it in the Reuters corpora RCV1 and RCV2."""

import re
from collections.abc import Iterator

from ....files.input_file import InputFile
from ...dates.datelines import first_dated
from ..base import Problem, Record
from ..fragments import as_prose, from_base64, html_text, is_html
from ..markup import Element, line_number, name_of, parse_loose_xml, root_name, xml_records
from ..vendors.printouts import NO_DATE
from . import nitf
from .conventions import attribute, author_of, first_line, not_a_story, select, story_text, unless_withdrawn, wire_text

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
    contents = select(item, ".//ContentItem")
    if not text and contents and not any(map(_may_be_text, contents)):
        return not_a_story(file, item)
    if not text and any(select(content, "Encoding") for content in filter(_may_be_text, contents)):
        return not_unpacked(file, item)
    record = Record(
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
    return unless_withdrawn(file, record, attribute(item, "NewsManagement/Status", "FormalName") or nitf.status(item))


def not_unpacked(file: InputFile, item: Element) -> Problem:
    message = "the item's text is damaged, or packed otherwise than with base64 and gzip."
    return Problem(file.name, line_number(item), "malformed", message)


def _may_be_text(item: Element) -> bool:
    """Whether a ContentItem may hold a story. `ComplexData` is text with pictures or tables in it, as NITF is."""
    medium, mime = (attribute(item, name, "FormalName").lower() for name in ("MediaType", "MimeType"))
    return medium in ("", "text", "complexdata") and not re.match("image|audio|video|application/pdf", mime)


def _text(component: Element) -> str:
    """The text of an item's components: the fullest where they are forms of one story, otherwise all."""
    if attribute(component, "Role", "FormalName").lower() in _SIDE_ROLES:
        return ""
    texts = [
        content_text(content, is_packed=bool(select(item, "Encoding")))
        for item in select(component, "ContentItem")
        if _may_be_text(item)
        for content in select(item, ".//DataContent")
    ]
    texts += map(_text, select(component, "NewsComponent"))
    if component.get("EquivalentsList") == "yes":
        return max(texts, key=len, default="")
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def content_text(content: Element, *, is_packed: bool) -> str:
    """The story in an element that wraps NITF, HTML or plain text: as elements, escaped, or packed in base64."""
    if select(content, ".//body.content"):
        return nitf.body_text(content)
    if len(content) and not is_packed:
        return as_prose(story_text(next(iter(select(content, ".//body")), content)))
    text = (from_base64(content.text or "") if is_packed else content.text or "").strip()
    if "</body.content>" in text and (inner := parse_loose_xml(re.sub(r"^<\?xml[^>]*>", "", text))) is not None:
        return nitf.body_text(inner)
    if is_html(text) or (text.startswith("<") and "</" in text):
        return html_text(re.sub(r"(?is)^.*?<body\b[^<>]*>", "", text))
    return wire_text(text)
