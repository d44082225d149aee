"""NewsML-G2: a news item, or a message that holds several."""

from collections.abc import Iterator

from ....files.input_file import InputFile
from ...dates.datelines import first_dated
from ..base import Problem, Record
from ..markup import Element, line_number, root_name, xml_records
from ..vendors.printouts import NO_DATE
from . import nitf
from .conventions import attribute, author_of, first_line, not_a_story, select
from .newsml import content_text

_MEDIA = ("picture", "graphic", "video", "audio", "animated")


def recognizes(file: InputFile) -> bool:
    return root_name(file) in ("newsItem", "newsMessage") and ("itemMeta" in file.opening or "/nar/" in file.opening)


def read(file: InputFile) -> Iterator[Record | Problem]:
    for item in xml_records(file, "newsItem"):
        is_media = attribute(item, "itemMeta/itemClass", "qcode").rpartition(":")[2] in _MEDIA
        yield not_a_story(file, item) if is_media else _record(item)


def _record(item: Element) -> Record:
    renditions = select(item, "contentSet/inlineXML") + select(item, "contentSet/inlineData")
    text = max((content_text(content) for content in renditions if not content.get("encoding")), key=len, default="")
    summary = "" if text else first_line(item, "contentMeta/description")
    return Record(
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
