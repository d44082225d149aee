"""XML and HTML as readers need them. Nothing outside the file is fetched."""

import html
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from lxml import etree

from ...files.input_file import OPENING, InputFile

Element = etree._Element

BLOCKS = frozenset(
    """p div li dd dt tr h1 h2 h3 h4 h5 h6 hl1 hl2 blockquote pre figcaption caption section article header footer
    table ul ol hr para""".split()
)
LONGEST_ENTITY = 200
"""Characters. With this limit, and no entity inside another, a file cannot swell without bound."""
UNSEEN = frozenset(("script", "style", "noscript", "template"))

_SAFE: dict[str, Any] = {"resolve_entities": False, "load_dtd": False, "no_network": True, "huge_tree": True}
_CONTROL = bytes(set(range(32)) - set(b"\t\n\r"))
_PROLOGUE = re.compile(r"\s+|<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.DOTALL | re.IGNORECASE)
_OPENING_TAG = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)[\s/>]")


def root_name(file: InputFile) -> str:
    """The first element's name, without its prefix; empty if the file does not open as markup."""
    at = 0
    while skipped := _PROLOGUE.match(file.opening, at):
        at = skipped.end()
    tag = _OPENING_TAG.match(file.opening, at)
    return tag[1] if tag else ""


def name_of(element: Element) -> str:
    """An element's name without its namespace; empty for a comment or entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def line_number(element: Element) -> int:
    return cast(int | None, element.sourceline) or 1


def attribute(element: Element | None, name: str) -> str:
    """An attribute's value, in any namespace; empty if there is none."""
    attributes = element.items() if element is not None else ()
    return next((str(value) for key, value in attributes if str(key).rpartition("}")[2] == name), "")


def parse_xml(file: InputFile) -> Element:
    """The whole document. Find its parts with paths such as `.//{*}headline`."""
    markup = file.text().lstrip().encode().translate(None, _CONTROL)
    with _as_read_error():
        return etree.fromstring(markup, etree.XMLParser(encoding="utf-8", **_SAFE))


def xml_records(file: InputFile, *names: str) -> Iterator[Element]:
    """Each element with one of `names`, in any namespace. It is emptied once the next is asked for."""
    parser = etree.XMLPullParser(tag=[f"{{*}}{name}" for name in names], encoding="utf-8", **_SAFE)

    def finished() -> Iterator[Element]:
        for _, element in cast(Any, parser.read_events()):
            yield element
            element.clear(keep_tail=True)

    with _as_read_error():
        try:
            for chunk in _as_utf8(file):
                parser.feed(chunk)
                yield from finished()
            parser.close()
        except etree.XMLSyntaxError:
            yield from finished()
            raise
        yield from finished()


def _as_utf8(file: InputFile) -> Iterator[bytes]:
    """XML from its first tag, less the control characters of a wire. libxml2's own code pages lack letters."""
    with file.binary() as stream:
        text = io.TextIOWrapper(stream, file.text_encoding or "utf-8", "replace")
        chunk = text.read(OPENING).lstrip("\ufeff \t\n")
        while chunk:
            yield chunk.encode().translate(None, _CONTROL)
            chunk = text.read(OPENING)


@contextmanager
def _as_read_error() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        raise OSError(f"it is not well-formed XML ({error.msg}).") from error


def parse_loose_xml(markup: str) -> Element | None:
    """As much as can be made of XML that is not well-formed."""
    return etree.fromstring(markup.encode(errors="replace"), etree.XMLParser(recover=True, **_SAFE))


def parse_html(markup: str) -> Element:
    """A page or a fragment, however badly formed."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    return etree.Element("html") if root is None else root


def text_of(element: Element | None) -> str:
    """What a person would read: white space folded, and an empty line between paragraphs."""
    if element is None or not name_of(element):
        return ""
    pieces: list[str] = []
    walk = etree.iterwalk(element, events=("start", "end", "comment", "pi"))
    for event, node in walk:
        name = name_of(node).lower()
        if event == "start" and name in UNSEEN:
            walk.skip_subtree()
        elif event == "start":
            pieces += (_gap(name), _own_text(node))
        else:
            pieces += (_gap(name) if name != "br" else "", (node.tail or "") if node is not element else "")
    paragraphs = ("\n".join(map(_folded, p.split("\1"))).strip() for p in "".join(pieces).split("\0"))
    return "\n\n".join(filter(None, paragraphs))


def _gap(name: str) -> str:
    return "\0" if name in BLOCKS else "\1" if name == "br" else " " if name in ("td", "th") else ""


def _own_text(node: Element) -> str:
    """A node's own text. An entity gives the words that the file or HTML declares, or else stays as written."""
    if name_of(node):
        return node.text or ""
    declarations = cast(Any, node.getroottree().docinfo).internalDTD
    named = (e.content for e in declarations.iterentities() if f"&{e.name};" == node.text) if declarations else ()
    words = next(iter(named), None)
    return html.unescape(words if words and len(words) <= LONGEST_ENTITY else node.text or "")


def _folded(text: str) -> str:
    return " ".join(text.split())


def line_of(element: Element | None) -> str:
    """`text_of` for a headline, name or date."""
    return _folded(text_of(element))
