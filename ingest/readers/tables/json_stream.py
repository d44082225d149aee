"""The values in a JSON file, with long lists handed over in parts so that memory stays bounded."""

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ....core.text import without_surrogates
from ....files.input_file import LARGEST_DOCUMENT, LONGEST_RECORD, InputFile, OverLimitError

CHUNK = 262_144
PART = 2_000_000
"""Characters of a list that are held before they are handed over."""
DEEPEST_NESTING = 200
VALUE_COST = 16
"""Characters that any value counts for."""

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_WHOLE_STRINGS = re.compile(rf'(?:[^"]*+{_STRING})*+', re.DOTALL)
# ijson fails with a SystemError on more digits than Python converts, which can be set as low as 640.
_HUGE_INTEGER = r"(?<![\d.eE+-])-?\d{640,}+(?!\.\d|[eE][+-]?\d)"
_TOKEN = re.compile(rf"{_STRING}|NaN|-?Infinity|{_HUGE_INTEGER}|\ufeff|,(?=\s*[]}}])", re.DOTALL)
_NONSTANDARD_STRING = re.compile(r"[\x00-\x1f]|\\u[dD][89a-fA-F]")

Collection = list[Any] | dict[str, Any]


class HandedOver(list[Any]):
    """An empty placeholder for a list or object whose members were yielded in pieces."""


@dataclass(slots=True)
class _Open:
    """A list or object whose end has not been read."""

    value: Collection
    start: int
    key: str = ""
    is_divisible: bool | None = None


def values(file: InputFile, is_divisible: Callable[[Collection], bool]) -> Iterator[Any]:
    """Each top-level value. A list or object for which `is_divisible` holds may come, on its own, in parts.

    So do the finished members of such a one in a damaged file, before the error.
    """
    stack: list[_Open] = []
    try:
        yield from _built(_events(file), stack, is_divisible)
    except (OSError, EOFError):
        yield from (own.value for own in stack if own.value and (own.is_divisible or is_divisible(own.value)))
        raise


def _built(
    events: Iterator[tuple[str, Any]], stack: list[_Open], is_divisible: Callable[[Collection], bool]
) -> Iterator[Any]:
    held = 0
    for event, value in events:
        held += VALUE_COST + (len(value) if event == "string" else 0)
        if event == "map_key":
            stack[-1].key = value
            continue
        if event in ("start_map", "start_array"):
            stack.append(_Open({} if event == "start_map" else [], held))
            if len(stack) > DEEPEST_NESTING:
                raise OverLimitError(f"its values are nested more than {DEEPEST_NESTING} deep.")
            continue
        if event in ("end_map", "end_array"):
            ended = stack.pop()
            value = ended.value
            if ended.is_divisible:
                yield from filter(None, [value])
                held, value = ended.start, HandedOver()
        if not stack:
            held = 0
            yield value
            continue
        parent = stack[-1]
        if isinstance(parent.value, list):
            parent.value.append(value)
        else:
            parent.value[parent.key] = value
        if held - parent.start > PART and len(parent.value) > 1:
            if parent.is_divisible is None:
                parent.is_divisible = is_divisible(parent.value)
            if parent.is_divisible:
                yield parent.value
                held, parent.value = parent.start, type(parent.value)()
        if held > LARGEST_DOCUMENT:
            raise OverLimitError(f"JSON of this shape may hold {LARGEST_DOCUMENT:,} characters. Save it as JSON Lines.")


def _events(file: InputFile) -> Iterator[tuple[str, Any]]:
    import ijson

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    try:
        for chunk in _chunks(file):
            parser.send(chunk)
            yield from events
            events.clear()
        parser.close()
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        yield from events
        raise OSError(_cause(error)) from error
    yield from events


def _cause(error: Exception) -> str:
    said = error.args[0] if error.args else ""
    cause = (said.decode(errors="replace") if isinstance(said, bytes) else str(said)).partition("\n")[0].strip(". ")
    if isinstance(error, UnicodeError) or "UTF8" in cause:
        return "some bytes are not text in the file's encoding. Save it as UTF-8, or give --encoding."
    return f"it is not valid JSON ({cause})."


def _chunks(file: InputFile) -> Iterator[bytes]:
    """UTF-8, cut between strings, with what Python and people write but JSON forbids put right."""
    with file.binary() as stream:
        text = io.TextIOWrapper(stream, file.text_encoding or "utf-8", "surrogateescape")
        rest = ""
        while chunk := text.read(max(CHUNK, len(rest))):
            rest += chunk
            whole = _WHOLE_STRINGS.match(rest)
            if end := whole.end() if whole else 0:
                yield _standard(rest[:end])
                rest = rest[end:]
            if len(rest) > 6 * LONGEST_RECORD:  # a character may be spelled in six
                raise OverLimitError(f"a value is longer than {LONGEST_RECORD:,} characters. Split it into articles.")
        if rest:
            before, quote, unclosed = rest.partition('"')
            yield _standard(before) + (quote + unclosed).encode(errors="surrogateescape")


def _standard(text: str) -> bytes:
    return _TOKEN.sub(_standard_token, text).encode(errors="surrogateescape")


def _standard_token(match: re.Match[str]) -> str:
    token = match[0]
    if token[0] != '"':
        return "" if token in ",\ufeff" else "null"
    if not _NONSTANDARD_STRING.search(token):
        return token
    try:
        return json.dumps(without_surrogates(json.loads(token, strict=False)))
    except ValueError:
        return token  # the parser reports it, after what comes before
