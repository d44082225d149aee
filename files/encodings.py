"""Which encoding some bytes are in."""

import re
from typing import NamedTuple

import chardet
import webencodings

CHUNK = 1 << 20
DECLARED_WITHIN = 65_536
OPENING = 1024
TIE = 1.00001
"""Windows-1252 wins a tie, as with ISO-8859-15, which would turn ½ into œ."""

_ASCII = bytes(range(128))
_CHARSET = re.compile(rb"""(?i)<(?:meta|\?xml)\s[^<>]*?(?:charset|encoding)\s*=\s*["']?([\w.:-]+)""")
# Python's codecs of these names lack characters that the WHATWG's have.
_FULLER = {"gbk": "gb18030", "euc-jp": "euc_jis_2004", "iso-2022-jp": "iso2022_jp_ext"}


class Encoding(NamedTuple):
    codec: str | None
    """None if the bytes are not text."""
    is_doubtful: bool = False


def encoding_of(content: bytes, served_as: str | None = None) -> Encoding:
    """UTF-8 if it is that; otherwise the code page that the server or the markup names; otherwise chardet's.

    A declaration outlives a page's being saved again, so it neither makes a page UTF-8 nor keeps it from being so.
    """
    if is_utf8(content):
        return Encoding("utf-8")
    is_wide = b"\0" in content[:OPENING]
    stated = _CHARSET.search(content, 0, DECLARED_WITHIN) if content[:OPENING].lstrip().startswith(b"<") else None
    declared = webencodings.lookup(served_as or (stated[1].decode() if stated else ""))
    if declared and not is_wide and not declared.name.startswith(("utf", "replacement", "x-user")):
        return Encoding(_FULLER.get(declared.name, declared.codec_info.name))
    ranked = chardet.detect_all(content, ignore_threshold=True, max_bytes=len(content) + 1, compat_names=False)
    best = max(ranked, key=lambda found: found["confidence"] * (TIE if found["encoding"] == "cp1252" else 1))
    codec = best["encoding"]
    return Encoding(
        codec, codec not in (None, "cp1252", "iso8859-1") and best["confidence"] < chardet.MINIMUM_THRESHOLD
    )


def is_utf8(content: bytes) -> bool:
    """Whether most bytes outside ASCII spell UTF-8. chardet rules it out for a single stray one."""
    if content.isascii():
        return b"\0" not in content and b"\x1b" not in content  # as UTF-16 and ISO-2022 have
    high = stray = 0
    for at in range(0, len(content), CHUNK):
        if not (chunk := content[at : at + CHUNK]).isascii():
            high += len(chunk.translate(None, _ASCII))
            stray += len(chunk) - len(chunk.decode(errors="ignore").encode())
    return high >= 3 * stray


def decoded(content: bytes, codec: str | None) -> str:
    """Text without its byte order mark, and with U+FFFD for a stray byte."""
    return content.decode(codec or "utf-8", errors="replace").removeprefix("\ufeff")
