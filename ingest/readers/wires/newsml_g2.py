"""NewsML-G2: a news item, or a message that holds several."""

from collections.abc import Iterator

from ....files.input_file import InputFile
from ...dates.datelines import first_dated
from ..base import Problem, Record
from ..markup import Element, line_number, root_name, xml_records
from ..vendors.printouts import NO_DATE
from . import nitf
from .conventions import attribute, author_of, first_line, not_a_story, select, unless_withdrawn
from .newsml import content_text, not_unpacked

_MEDIA = ("picture", "graphic", "video", "audio", "animated")
_NOT_TEXT = ("image", "audio", "video")


def recognizes(file: InputFile) -> bool:
    return root_name(file) in ("newsItem", "newsMessage") and ("itemMeta" in file.opening or "/nar/" in file.opening)


def read(file: InputFile) -> Iterator[Record | Problem]:
    for item in xml_records(file, "newsItem"):
        is_media = attribute(item, "itemMeta/itemClass", "qcode").rpartition(":")[2] in _MEDIA
        yield not_a_story(file, item) if is_media else _record(file, item)


def _record(file: InputFile, item: Element) -> Record | Problem:
    renditions = select(item, "contentSet/inlineXML") + select(item, "contentSet/inlineData")
    renditions = [own for own in renditions if own.get("contenttype", "").partition("/")[0] not in _NOT_TEXT]
    text = max((content_text(own, is_packed=_is_packed(own)) for own in renditions), key=len, default="")
    if not text and any(map(_is_packed, renditions)):
        return not_unpacked(file, item)
    summary = "" if text else first_line(item, "contentMeta/description")
    record = Record(
        line_number(item),
        *first_dated(
            ("contentCreated", first_line(item, "contentMeta/contentCreated")),
            ("firstCreated", first_line(item, "itemMeta/firstCreated")),
            *nitf.dates(item),
            ("versionCreated", first_line(item, "itemMeta/versionCreated")),
        ),
        first_line(item, "contentMeta/headline") or nitf.headline(item) or first_line(item, "itemMeta/title"),
        text or summary,
        alias=item.get("guid") or None,
        source=first_line(item, "itemMeta/provider/name", "contentMeta/creditline", "rightsInfo/copyrightHolder/name")
        or attribute(item, "itemMeta/provider", "literal")
        or None,
        author=author_of(first_line(item, "contentMeta/by", "contentMeta/creator/name")) or nitf.byline(item),
        form="summary" if summary else "article",
        date_hint=NO_DATE,
    )
    status = attribute(item, "itemMeta/pubStatus", "qcode") or attribute(item, "itemMeta/pubStatus", "uri")
    return unless_withdrawn(file, record, status or nitf.status(item))


def _is_packed(rendition: Element) -> bool:
    return bool(rendition.get("encoding") or rendition.get("encodinguri"))
