"""A web page saved from a browser, as HTML or MHTML."""

import email
import re
from collections.abc import Iterator

from ....files.encodings import decoded, encoding_of
from ....files.input_file import LONGEST_RECORD, InputFile
from ....files.rows import too_long
from ..base import Problem, Record
from ..markup import root_name
from .stories import story

OPENING_TAGS = frozenset("html head body title meta link script style base article main header div h1 p center".split())
SUFFIXES = frozenset((".html", ".htm", ".shtml"))

_MHTML = re.compile(r"(?im)^content-type:\s*multipart/related")


def recognizes(file: InputFile) -> bool:
    has_doctype = file.opening.lstrip()[:14].lower() == "<!doctype html"
    root, suffixes = root_name(file).lower(), map(str.lower, file.place.suffixes)
    # An old page may open with any tag, such as `table`, which XML could have too.
    return has_doctype or root in OPENING_TAGS or bool(root and SUFFIXES.intersection(suffixes)) or _is_mhtml(file)


def _is_mhtml(file: InputFile) -> bool:
    headers = re.split(r"\n\r?\n", file.opening[:4096], maxsplit=1)[0]
    return bool(re.match(r"[\w-]+: ", headers) and _MHTML.search(headers))


def read(file: InputFile) -> Iterator[Record | Problem]:
    page, url = _unpacked(file) if _is_mhtml(file) else (file.text(), "")
    # Pictures that are saved within the page can be most of it.
    markup = re.sub(r";base64,[\w+/=]++", "", page)
    if len(markup) > LONGEST_RECORD:
        yield too_long(file, 1)
        return
    message = "the page holds no story: it is a home page or an index, or scripts fetch its text."
    yield story(markup, 1, url, file.place) or Problem(file.name, 0, "no_text", message)


def _unpacked(file: InputFile) -> tuple[str, str]:
    for part in email.message_from_bytes(file.whole().removeprefix(b"\xef\xbb\xbf")).walk():
        if part.get_content_type() == "text/html" and isinstance(content := part.get_payload(decode=True), bytes):
            codec = file.encoding or encoding_of(content, part.get_content_charset()).codec
            return decoded(content, codec), str(part.get("Content-Location", ""))
    raise OSError("the MHTML file holds no page.")
