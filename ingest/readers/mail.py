"""Mail, as in a mailbox of newsletters or wire stories: one article a message."""

import email
import email.policy
import io
import re
from collections.abc import Iterator
from email.errors import MessageError
from email.message import EmailMessage
from email.utils import parseaddr, parsedate_tz
from typing import cast

from ...files.encodings import decoded, encoding_of
from ...files.input_file import LARGEST_DOCUMENT, InputFile, OverLimitError
from .base import Problem, Record
from .markup import parse_html, text_of

HEADERS_WITHIN = 16_384

_POSTMARK = re.compile(rb"(?:\xef\xbb\xbf)?From \S.{0,300}? \d\d?:\d\d.{0,20} \d{4}\b")
_FIELD = re.compile(r"[!-9;-~]+:")
_OF_MAIL = re.compile(r"(?im)^(?:message-id|received|return-path|mime-version):")
_QUOTED_FROM = re.compile(rb">+From ")


def recognizes(file: InputFile) -> bool:
    opening = file.opening[:HEADERS_WITHIN].replace("\r\n", "\n").replace("\r", "\n").lstrip("\n")
    first, _, rest = opening.partition("\n")
    if _POSTMARK.match(first.encode()):
        return bool(_FIELD.match(rest))
    headers = opening.partition("\n\n")[0]
    is_sent = _OF_MAIL.search(headers) or file.place.suffix.lower() == ".eml"
    # A page saved as MHTML has the headers of mail, but comes from no address.
    return bool(_FIELD.match(first) and is_sent and re.search(r"(?im)^from:.*(?:\n[ \t].*)?@", headers))


def read(file: InputFile) -> Iterator[Record | Problem]:
    for line, content in _messages(file):
        try:
            yield _record(file, line, content)
        except (MessageError, ValueError, LookupError, AttributeError, TypeError):  # all raised for broken headers
            yield Problem(file.name, line, "malformed", "the message's headers cannot be read.")


def _messages(file: InputFile) -> Iterator[tuple[int, bytes]]:
    """Each message with its first line. The standard library's mailbox cannot read a compressed file."""
    start, message = 1, bytearray()
    with file.binary() as stream:
        text = io.TextIOWrapper(stream, "latin-1")  # any line ends, and each message's own bytes
        for number, line in enumerate(iter(lambda: text.readline(LARGEST_DOCUMENT).encode("latin-1"), b""), 1):
            if _POSTMARK.match(line):
                if message.strip():
                    yield start, bytes(message)
                start, message = number, bytearray()
            else:
                message += line[1:] if _QUOTED_FROM.match(line) else line
            if len(message) > LARGEST_DOCUMENT:
                raise OverLimitError(f"a message may hold {LARGEST_DOCUMENT:,} bytes.")
    if message.strip():
        yield start, bytes(message).removeprefix(b"\xef\xbb\xbf")


def _record(file: InputFile, line: int, content: bytes) -> Record:
    message = email.message_from_bytes(content, policy=email.policy.default)
    written = next((str(value) for name, value in message.raw_items() if name.lower() == "date"), "")
    sent = parsedate_tz(written)
    name, address = parseaddr(str(message.get("From", "")))
    parts = (message.get_body((kind,)) for kind in ("plain", "html"))
    plain, marked_up = (_text(file, cast(EmailMessage, part)) if part is not None else "" for part in parts)
    return Record(
        line,
        f"{sent[0]:04}-{sent[1]:02}-{sent[2]:02}" if sent else written.strip(),
        "Date",
        title=" ".join(str(message.get("Subject", "")).split()),
        # The plain part may say only that the story is in the other.
        text=plain if 2 * len(plain) >= len(marked_up) else marked_up,
        alias=str(message.get("Message-ID", "")).strip("<> ") or None,
        source=name or address or None,
        date_hint="The message has no Date header.",
    )


def _text(file: InputFile, part: EmailMessage) -> str:
    content = cast(bytes, part.get_payload(decode=True))
    text = decoded(content, file.encoding or encoding_of(content, part.get_content_charset()).codec)
    if part.get_content_subtype() == "html":
        page = parse_html(text)
        return text_of(page.find("body"))
    return text.replace("\r\n", "\n").strip()
