"""XML and HTML as readers need them. Entities are never expanded, and nothing outside the file is fetched."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import chardet
from lxml import etree

from ...files.input_file import ENCODINGS, OPENING, InputFile

Element = etree._Element

BLOCKS = frozenset(
    """p div li dd dt tr h1 h2 h3 h4 h5 h6 hl1 hl2 blockquote pre figcaption caption section article header footer
    table ul ol hr para""".split()
)
UNSEEN = frozenset(("script", "style", "noscript", "template"))

_SAFE: dict[str, Any] = {"resolve_entities": False, "load_dtd": False, "no_network": True}
_PROLOGUE = re.compile(r"\s+|<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.DOTALL | re.IGNORECASE)
_CHARSET = re.compile(rb"""(?i)<(?:meta|\?xml)\s[^<>]*?(?:charset|encoding)\s*=\s*["']?(?!utf-?[13])([\w-]+)""")
_AS_BROWSERS_READ = {"iso-8859-1": "cp1252", "latin1": "cp1252", "shift_jis": "cp932", "gb2312": "gb18030"}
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
    with _as_read_error():
        return etree.fromstring(file.whole().lstrip(b" \t\r\n"), etree.XMLParser(encoding=file.encoding, **_SAFE))


def xml_records(file: InputFile, *names: str) -> Iterator[Element]:
    """Each element with one of `names`, in any namespace. It is emptied once the next is asked for."""
    with file.binary() as stream, _as_read_error():
        stream.read(len(head := file.head(1024)) - len(head.lstrip(b" \t\r\n")))
        for _, element in etree.iterparse(stream, tag=[f"{{*}}{n}" for n in names], encoding=file.encoding, **_SAFE):
            yield element
            element.clear(keep_tail=True)


@contextmanager
def _as_read_error() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        raise OSError(f"it is not well-formed XML ({error.msg}).") from error


def parse_loose_xml(markup: str) -> Element | None:
    """As much as can be made of XML that is not well-formed."""
    return etree.fromstring(markup.encode(errors="replace"), etree.XMLParser(recover=True, huge_tree=True, **_SAFE))


def decoded(content: bytes, encoding: str | None, charset: str | None = None) -> str:
    """A page or feed as text. `encoding` is the user's word and `charset` the server's.

    What a page declares often outlives its being saved again, so it counts only where the bytes fit it.
    """
    if encoding:
        return content.decode(encoding, errors="replace").removeprefix("\ufeff")
    declared = _CHARSET.search(content[:OPENING])
    for name in filter(None, (json.detect_encoding(content), charset, declared and declared[1].decode())):
        with suppress(LookupError, ValueError):
            return content.decode(_AS_BROWSERS_READ.get(name.lower(), name))
    guessed = chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS.split())["encoding"]
    return content.decode(guessed or "utf-8", errors="replace")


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
    """A node's own text. An entity gives its character if HTML names it, and otherwise stays as written."""
    return (node.text or "") if name_of(node) else html.unescape(node.text or "")


def _folded(text: str) -> str:
    return " ".join(text.split())


def line_of(element: Element | None) -> str:
    """`text_of` for a headline, name or date."""
    return _folded(text_of(element))
