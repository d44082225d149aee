"""The TREC Washington Post collection: an article is a list of typed blocks."""

from collections.abc import Iterator

from ....files.input_file import InputFile
from ..base import Record
from ..tables.json_layouts import Fields
from .json_shapes import from_html, local_time, objects_in, shape_reader, text_at

ZONE = "America/New_York"
STORY_BLOCKS = ("sanitized_html", "list")


def fits(fields: Fields) -> bool:
    blocks = fields.get("contents")
    return (
        isinstance(blocks, list)
        and str not in map(type, blocks)
        and ("article_url" in fields or "published_date" in fields)
    )


def articles(file: InputFile, line: int, fields: Fields) -> Iterator[Record]:
    blocks = objects_in(fields["contents"])

    def block(kind: str) -> str:
        return next((text_at(block, "content") for block in blocks if block.get("type") == kind), "")

    stamp = text_at(fields, "published_date").strip()
    paragraphs = (_paragraphs(block.get("content")) for block in blocks if block.get("type") in STORY_BLOCKS)
    yield Record(
        line,
        local_time(stamp or block("date"), ZONE),
        "published_date" if stamp else "date block",
        title=text_at(fields, "title") or block("title"),
        text="\n\n".join(filter(None, paragraphs)),
        alias=text_at(fields, "id") or None,
        source=text_at(fields, "source") or "The Washington Post",
        author=text_at(fields, "author") or block("byline").removeprefix("By ") or None,
        url=text_at(fields, "article_url") or None,
    )


def _paragraphs(content: object) -> str:
    parts = content if isinstance(content, list) else [content]
    return "\n\n".join(from_html(part) for part in parts if isinstance(part, str))


READER = shape_reader("Washington Post JSON", r'contents(?="\s*:\s*\[\s*[]{n])', fits, articles)
