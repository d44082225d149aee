"""The items of a feed or a blog's export. These are seldom well-formed, so each is mended and parsed on its own."""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import NamedTuple

from ....files.input_file import InputFile
from ..fragments import from_base64, html_text, is_html
from ..markup import Element, line_of, name_of, parse_loose_xml, root_name, text_of

_LITERAL = r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)"
# An unclosed section ends where the next item begins, so that it costs only its own.
_BOUNDARY = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|(?=<!\[CDATA\[)|\Z)|<!--.*?(?:-->|\Z)|<(/?)(?:\w+:)?(?:item|entry)(?:\s[^<>]*)?>",
    re.DOTALL,
)
_FAULT = re.compile(rf"{_LITERAL}|&(#?\w+;)?|<(?![\w/?!])|<(?=\d)", re.DOTALL)
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NAMESPACE = re.compile(r"""\s(xmlns:\w+)\s*=\s*("[^"<&]*"|'[^'<&]*')""")
_ASIDE = re.compile(r"(?i)mrss|itunes|^media:|/excerpt/|^excerpt:|/slash/")


class FeedItem(NamedTuple):
    line: int
    element: Element | None
    """The parsed item, or None if it is cut short."""
    is_atom: bool = False

    def all(self, name: str) -> Iterator[Element]:
        """Its own elements of that name in any namespace, but not those that describe its pictures."""
        for child in self.element if self.element is not None else ():
            if name_of(child).rpartition(":")[2].lower() == name.lower() and not _ASIDE.search(child.tag):
                yield child

    def first(self, *names: str) -> tuple[str, str]:
        """The value and name of the first of these elements that has a value."""
        values = ((line_of(element), name) for name in names for element in self.all(name))
        return next((pair for pair in values if pair[0]), ("", ""))

    def text(self, *names: str) -> str:
        """The words of the first of these elements that has any, be they text, escaped HTML or XHTML."""
        found = (_words(element, self.is_atom) for name in names for element in self.all(name))
        return next(filter(None, found), "")


def _words(element: Element, is_atom: bool) -> str:
    if any(map(name_of, element)):
        return text_of(element)
    content, kind = "".join(map(str, element.itertext())), element.get("type", "").lower()
    if is_atom and "/" in kind and not re.search("^text/|xml", kind):
        return ""  # a picture or a document, in base64
    if element.get("mode") == "base64":
        content = from_base64(content)
    # Atom's default is plain text, but some feeds leave their HTML unmarked.
    is_plain = kind in ("text", "text/plain") or (is_atom and not kind and not is_html(content))
    return html_text(html.escape(content) if is_plain else content)


def feed_items(file: InputFile) -> tuple[str, Iterator[FeedItem]]:
    """The feed's title, and its items."""
    xml = _CONTROL.sub("", file.text())
    is_atom = root_name(file) == "feed"
    tags = (tag for tag in _BOUNDARY.finditer(xml) if tag[1] is not None)
    head = xml[: next((tag.start() for tag in tags), len(xml))]
    namespaces = " ".join(f"{name}={uri}" for name, uri in dict(_NAMESPACE.findall(head[:10_000])).items())
    title = re.search(r"<title(?:\s[^<>]*)?>.{0,1000}?</title>", head[:100_000], re.DOTALL)
    source = FeedItem(0, _parsed(title[0], namespaces), is_atom).text("title") if title else ""
    return source, (item._replace(is_atom=is_atom) for item in _items(xml, namespaces))


def _items(xml: str, namespaces: str) -> Iterator[FeedItem]:
    start: int | None = None
    line, counted = 1, 0
    for tag in _BOUNDARY.finditer(xml):
        if tag[1] is None or tag[0].endswith("/>"):
            continue
        if start is not None:
            yield FeedItem(line, _parsed(xml[start : tag.start()], namespaces) if tag[1] else None)
        line, counted = line + xml.count("\n", counted, tag.start()), tag.start()
        if start is None and tag[1]:
            yield FeedItem(line, None)
        start = None if tag[1] else tag.end()
    if start is not None:
        yield FeedItem(line, None)
    elif not re.search(r"</(?:\w+:)?(?:rss|feed|RDF|channel)\s*>", xml[counted:]):
        raise OSError("it is cut short.")


def _parsed(content: str, namespaces: str) -> Element | None:
    return parse_loose_xml(f"<item {namespaces}>{_FAULT.sub(_mended, content)}</item>")


def _mended(fault: re.Match[str]) -> str:
    """An entity that HTML names gives its character, and any other stays as written."""
    if fault[0].startswith("<!"):
        return fault[0]
    is_known = fault[1] and (fault[1] in html5 or re.fullmatch(r"#(?:\d{1,7}|[xX][\da-fA-F]{1,6});", fault[1]))
    return html.escape(_CONTROL.sub("", html.unescape(fault[0])) if is_known else fault[0])
