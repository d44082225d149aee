"""The Guardian's Content API, with or without the fields that hold an article's text."""

from collections.abc import Iterator

from ....files.input_file import InputFile
from ..base import Record
from ..tables.json_layouts import Fields
from .json_shapes import from_html, local_time, objects_in, shape_reader, text_at

ZONE = "Europe/London"


def fits(fields: Fields) -> bool:
    return "webPublicationDate" in fields and "webTitle" in fields


def articles(file: InputFile, line: int, fields: Fields) -> Iterator[Record]:
    def field(name: str) -> str:
        return text_at(fields, f"fields.{name}", name)

    # bodyText runs the paragraphs together, so the HTML comes first.
    text = from_html(field("body")) or _blocks(fields) or field("bodyText")
    yield Record(
        line,
        local_time(text_at(fields, "webPublicationDate").strip(), ZONE),
        "webPublicationDate",
        title=text_at(fields, "webTitle") or field("headline"),
        text=text or from_html(field("standfirst") or field("trailText")),
        alias=text_at(fields, "id") or None,
        source=field("publication") or "The Guardian",
        author=field("byline") or None,
        url=text_at(fields, "webUrl") or None,
        page=field("newspaperPageNumber") or None,
        form="article" if text else "summary",
    )


def _blocks(fields: Fields) -> str:
    blocks = fields.get("blocks")
    body = objects_in(blocks.get("body")) if isinstance(blocks, dict) else []
    texts = (from_html(text_at(block, "bodyHtml")) or text_at(block, "bodyTextSummary") for block in body)
    return "\n\n".join(filter(None, texts))


READER = shape_reader("Guardian JSON", "webPublicationDate", fits, articles)
