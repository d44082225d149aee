"""Old pages set a story as loose text in a table's cell. The extractor would drop it, or give it as one row."""

import re
from copy import deepcopy

from lxml import etree

from ..markup import Element, line_of

INLINE = frozenset("a abbr b big cite em font i img small span strong sub sup time tt u".split())
SHORTEST_SENTENCE = 60
"""Characters. A shorter one may be a caption or a label."""

_FULL_STOP = re.compile(r"[.!?。][\"'”’]?(?:\s|$)|。")


def in_paragraphs(root: Element, headline: Element | None) -> tuple[Element, Element | None]:
    """Copies of both, in which loose sentences stand in `p` elements, and tables that only place them are `div`s."""
    original, root = root, deepcopy(root)
    headline = next((copy for own, copy in zip(original.iter(), root.iter(), strict=True) if own is headline), None)
    for font in list(root.iter("font")):
        if font.find("p") is not None or (font.find("br") is not None and _has_loose_sentence(font)):
            font.tag = "div"
    for block in list(root.iter("body", "div", "td", "center")):
        if _has_loose_sentence(block):
            _wrap_loose_text(block)
    for block in list(root.iter("div", "td", "center")):
        sentences = sum(is_sentence(line_of(paragraph)) for paragraph in block.iterchildren("p"))
        if sentences > 1 or (sentences and next(block.iterchildren("h1", "h2", "h3"), None) is not None):
            for part in (block, *block.iterancestors("td", "tr", "tbody", "table")):
                part.tag = "div"
    return root, headline


def is_sentence(text: str | None) -> bool:
    return len((text or "").strip()) >= SHORTEST_SENTENCE and bool(_FULL_STOP.search(text or ""))


def _has_loose_sentence(block: Element) -> bool:
    return is_sentence("".join([block.text or "", *(child.tail or "" for child in block)]))


def _wrap_loose_text(block: Element) -> None:
    """Put loose text into paragraphs, which two line breaks or a block separate."""
    children, paragraph = list(block), etree.Element("p")
    paragraph.text, block.text = block.text, None
    parts = [paragraph]
    for child in children:
        follows_a_break = len(paragraph) and paragraph[-1].tag == "br" and not (paragraph[-1].tail or "").strip()
        if child.tag in INLINE or not isinstance(child.tag, str) or (child.tag == "br" and not follows_a_break):
            paragraph.append(child)
        else:
            paragraph = etree.Element("p")
            paragraph.text, child.tail = child.tail, None
            parts += (child, paragraph)
    block[:] = [part for part in parts if part.tag != "p" or len(part) or (part.text or "").strip()]
