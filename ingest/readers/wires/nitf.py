"""NITF, as in the New York Times corpus and agencies' feeds. `change.date` dates the standard, not the story."""

import re
from collections.abc import Iterator

from ....files.input_file import InputFile
from ...dates.datelines import first_dated
from ..base import Problem, Record
from ..fragments import with_lead
from ..markup import Element, line_number, line_of, name_of, root_name, xml_records
from ..vendors.printouts import NO_DATE
from .conventions import attribute, author_of, first_line, select, story_text, unless_withdrawn

_LEADS = ("lead_paragraph", "online_lead_paragraph")
_WRAPPED = re.compile(r"<[\w.:-]+(?:\s[^<>]*)?>\s*<nitf[\s>]")


def recognizes(file: InputFile) -> bool:
    root = root_name(file)
    return root == "nitf" or (bool(root) and bool(_WRAPPED.match(file.opening, file.opening.find(f"<{root}"))))


def read(file: InputFile) -> Iterator[Record | Problem]:
    return (unless_withdrawn(file, _record(nitf), status(nitf)) for nitf in xml_records(file, "nitf"))


def status(holder: Element) -> str:
    return attribute(holder, ".//docdata", "management-status")


def _record(nitf: Element) -> Record:
    leads = [block for name in _LEADS for block in select(nitf, f".//block[@class='{name}']")]
    summary = next(filter(None, map(story_text, leads + select(nitf, ".//abstract"))), "")
    text = body_text(nitf)
    return Record(
        line_number(nitf),
        *first_dated(*dates(nitf)),
        headline(nitf),
        text or summary,
        alias=attribute(nitf, ".//doc-id", "id-string") or None,
        source=attribute(nitf, ".//pubdata", "name")
        or first_line(nitf, ".//distributor")
        or attribute(nitf, ".//doc.copyright", "holder")
        or None,
        author=byline(nitf),
        url=attribute(nitf, ".//pubdata", "ex-ref") or None,
        page=_meta(nitf, "print_page_number") or attribute(nitf, ".//pubdata", "position.sequence") or None,
        form="summary" if summary and not text else "article",
        date_hint=NO_DATE,
    )


def _meta(nitf: Element, name: str) -> str:
    return attribute(nitf, f".//meta[@name='{name}']", "content")


def dates(holder: Element) -> list[tuple[str, str]]:
    """The fields that may date the NITF in `holder`, surest first."""
    year, month, day = (_meta(holder, f"publication_{part}") for part in ("year", "month", "day_of_month"))
    return [
        ("date.publication", attribute(holder, ".//pubdata", "date.publication")),
        ("publication_year, month and day", f"{year}-{month:0>2}-{day:0>2}" if year else ""),
        *((name, attribute(holder, f".//{name}", "norm")) for name in ("date.issue", "story.date", "date.release")),
        ("story.date", first_line(holder, ".//story.date")),
    ]


def headline(holder: Element) -> str:
    return first_line(holder, ".//hedline/hl1", ".//hedline/hl2", ".//head/title")


def byline(holder: Element) -> str | None:
    """The writer's name, without the title that follows it."""
    names = (line.text or line_of(line) for line in select(holder, ".//body.head/byline"))
    return author_of(first_line(holder, ".//byline/person")) or next(filter(None, map(author_of, names)), None)


def body_text(holder: Element) -> str:
    """The story once, without its captions, and without the blocks that repeat its lead. Those are emptied."""
    lead = "\n\n".join(map(story_text, select(holder, ".//block[@class='lead_paragraph']")))
    parts = select(holder, ".//block[@class='full_text']") or select(holder, ".//body.content")
    for part in parts:
        for extra in part.findall(".//*"):
            if name_of(extra) == "media" or extra.get("class") in (*_LEADS, "correction_text"):
                extra.text = None
                del extra[:]
    text = "\n\n".join(filter(None, map(story_text, parts)))
    first, _, rest = text.partition("\n\n")
    if first.startswith("LEAD:") and with_lead(first.removeprefix("LEAD:"), rest) == rest:
        return rest
    return text and with_lead(lead.removeprefix("LEAD:"), text)
