"""The text of a cell, a field or a feed's item, which may be HTML or only look like it."""

import re
import zlib
from base64 import b64decode

from lxml.html.defs import tags

from ...files.encodings import decoded, encoding_of
from ...files.input_file import LONGEST_RECORD
from .markup import parse_html, text_of

LEAD_COMPARED = 40
"""How many letters of a lead are compared, as its repetition may be cut short."""

# On a wire, `<P>` and `<BR>` are companies. Those never touch the next word.
_SIGN = re.compile(
    r"</([a-zA-Z][a-zA-Z\d]*)\s*>|<(?:br|p)\s*/?>|<(?i:br\s*/>|(?:p|div|img|a)\s+[\w-]+=)|<(?:BR|P)>[\w<\"“]"
)
_BREAK = re.compile(r"(?i)<(?:p|br|div|li)[\s/>]")
_LINE_END = re.compile(r"(?<=[^\n\r])\r?\n(?![^<>]{0,300}>|[ \t\r]*\n)")
_OPENING = re.compile(r"<(?:([a-zA-Z][\w:.-]*)([^<>]*)>|(?![/!?]))")
_CLOSING = re.compile(r"</([\w:.-]+)")
_NEVER_CLOSED = frozenset("br p hr li dd dt td th tr wbr".split())
_EMPTY_LINE = re.compile(r"\n[ \t\r]*\n(?![^<>]{0,300}>)")


def is_html(content: str) -> bool:
    """Whether a value has HTML's own tags. A name in angle brackets, such as `<IBM>`, is none."""
    return "<" in content and any(not sign[1] or sign[1].lower() in tags for sign in _SIGN.finditer(content))


def as_prose(content: str) -> str:
    """The text of a value that is HTML. Any other comes back verbatim."""
    if not is_html(content):
        return content
    return html_text(content if _BREAK.search(content) else _LINE_END.sub("<br>", content))


def html_text(content: str) -> str:
    """The text of HTML in which an empty line may part paragraphs, and angle brackets may be the writer's own."""
    closed = set(map(str.lower, _CLOSING.findall(content)))

    def kept(tag: re.Match[str]) -> str:
        name, rest = (tag[1] or "").lower(), tag[2] or ""
        is_bare = not rest.strip() and (name in closed or name in _NEVER_CLOSED)
        is_tag = is_bare or "=" in rest or rest.endswith("/") or (name in closed and len(name) > 1)
        return tag[0] if name and is_tag else tag[0].replace("<", "&lt;").replace(">", "&gt;")

    markup = _OPENING.sub(kept, content)
    return text_of(parse_html(f"<body>{_EMPTY_LINE.sub('<p>', markup)}"))


def from_base64(content: str) -> str:
    """The text that is packed in base64, with or without gzip. Empty if it is damaged, or no text."""
    try:
        packed = b64decode(content + "==")
        if packed.startswith(b"\x1f\x8b"):
            packed = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(packed, 4 * LONGEST_RECORD + 4)
    except (ValueError, zlib.error):
        return ""
    codec = encoding_of(packed).codec
    return decoded(packed, codec) if codec else ""


def with_lead(lead: str, body: str) -> str:
    """A story whose first paragraph is kept apart, and which may or may not repeat it."""
    opening = letters(lead[: 5 * LEAD_COMPARED])[:LEAD_COMPARED]
    is_repeated = opening in letters(body[: len(lead) + 2000])
    return body if is_repeated else "\n\n".join(filter(None, (lead.strip(), body)))


def letters(text: str) -> str:
    """Text as it is compared: without capitals, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", text).casefold()
