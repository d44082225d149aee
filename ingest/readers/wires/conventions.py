"""What news agencies' formats share: bylines, and text that was wrapped for a teleprinter."""

import re

from ....files.input_file import InputFile
from ..base import Problem, Record
from ..markup import Element, line_number, line_of, name_of, text_of

PARAGRAPH_INDENT = 2
"""How many more spaces than other lines have mark the start of a paragraph."""
WITHDRAWN = frozenset(("canceled", "cancelled", "withheld", "killed", "recalled"))
"""IPTC's publishing statuses that forbid an item's use, and what some agencies write for them."""


def author_of(byline: str | None) -> str | None:
    return re.sub(r"(?i)^(?:by|par|von|door|por) ", "", " ".join((byline or "").split())).strip(" ,;") or None


def wire_text(raw: str) -> str:
    """A wrapped story with an empty line between paragraphs, where the wire has one or an indent."""
    lines = raw.strip().expandtabs(4).splitlines()
    margin = min((_indent(line) for line in lines[1:] if line.strip()), default=0)
    marked = (("\n" if _indent(line) >= margin + PARAGRAPH_INDENT else "") + " ".join(line.split()) for line in lines)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(marked))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def story_text(element: Element | None) -> str:
    """The text of an XML element, which holds either paragraphs or a whole wrapped story as one."""
    if element is None:
        return ""
    filled = [node for node in element.iter() if (node.text or "").strip() or (node.tail or "").strip()]
    if len(filled) == 1 and name_of(filled[0]) and not len(filled[0]) and filled[0].text:
        return wire_text(filled[0].text)
    return text_of(element)


def first_line(element: Element, *paths: str) -> str:
    """The first text that one of the paths leads to."""
    return next(filter(None, (line_of(found) for path in paths for found in select(element, path))), "")


def attribute(element: Element, path: str, name: str) -> str:
    return next(filter(None, (found.get(name, "").strip() for found in select(element, path))), "")


def select(element: Element, path: str) -> list[Element]:
    """`findall` in any namespace."""
    return element.findall(re.sub(r"(^|/)(?=[A-Za-z])", r"\1{*}", path))


def unless_withdrawn(file: InputFile, record: Record, status: str) -> Record | Problem:
    """The record, unless its publishing status, as a word, a QCode or a URI, says that it must not be used."""
    word = re.split("[:/]", status)[-1].strip(" .").lower()
    if word not in WITHDRAWN:
        return record
    advice = f" If an earlier version is stored, `chronoseek remove` takes out {record.alias}." if record.alias else ""
    return Problem(file.name, record.line, "withdrawn", f"the agency has marked the item as {word}.{advice}")


def not_a_story(file: InputFile, item: Element) -> Problem:
    return Problem(file.name, line_number(item), "no_text", "the item is a picture, sound or video, not a story.")
