"""Reuters-21578 SGML."""

import re
from collections.abc import Iterator

from ....files.input_file import InputFile
from ..base import Problem, Record
from .sgml import sgml_records

NO_BODY = "Blah blah blah."
"""The collection's filler under a headline that had no story."""

_ENTITY = re.compile(r"&(#\d{1,3}|lt|gt|amp);")
_NAMED = {"lt": "<", "gt": ">", "amp": "&"}
_DAY = re.compile(r"\d\d?-[A-Za-z]{3}-\d{4}")
_ID = re.compile(r'NEWID="(\d{1,9})"')


def recognizes(file: InputFile) -> bool:
    return bool(re.search(r"(?:^|[\r\n])\s{0,9}<REUTERS[\s>]", file.opening[:1024]))


def read(file: InputFile) -> Iterator[Record | Problem]:
    is_unicode = (file.text_encoding or "").lower().startswith("utf")
    for found in sgml_records(file, file.lines(None if is_unicode else "latin-1"), "REUTERS"):
        yield found if isinstance(found, Problem) else _record(*found)


def _record(line: int, sgml: str) -> Record:
    # The time of day is often garbled or followed by routing codes.
    stamp = _element(sgml, "DATE")
    day = _DAY.match(stamp)
    text = _element(sgml, "BODY") if "<BODY>" in sgml or "<TITLE>" in sgml else _element(sgml, "TEXT")
    identifier = _ID.search(sgml)
    return Record(
        line,
        date=day[0] if day else stamp,
        date_field="DATE",
        title=_element(sgml, "TITLE"),
        text="" if text == NO_BODY else text,
        alias=f"reuters-{int(identifier[1]):05}" if identifier else None,
        source="Reuters",
        author=re.sub(r"(?i)^by\s+|,?\s+reuters?$", "", _element(sgml, "AUTHOR")) or None,
    )


def _element(sgml: str, name: str) -> str:
    opening = re.search(f"<{name}(?: [^<>]*)?>", sgml)
    content = sgml[opening.end() :].partition(f"</{name}>")[0] if opening else ""
    return _ENTITY.sub(_character, content).strip()


def _character(entity: re.Match[str]) -> str:
    """The character of a numeric entity. Control characters are the wire's framing, and are dropped."""
    character = _NAMED.get(entity[1]) or chr(int(entity[1][1:]))
    return character if character.isprintable() else ""
