"""The rows of a JSON Lines file."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from .encodings import is_utf8
from .input_file import LONGEST_RECORD, OPENING, InputFile
from .rows import Problem, Row, too_long

LINES_ASKED = 5

_DECODER = json.JSONDecoder(strict=False)
_OBJECT_ON_A_LINE = re.compile(r'(?:^|[\r\n])[ \t\ufeff]*\{[ \t]*"')
_BETWEEN = re.compile(r"[\s,\ufeff]*")


def is_json_lines(file: InputFile) -> bool:
    """Whether one of a file's first lines is a whole object, and the first leaves no list or object open."""
    opening = file.opening.lstrip()
    if opening.startswith("[") or not _OBJECT_ON_A_LINE.search(opening):
        return False
    filled = (line for _, whole in _lines(file) if (line := whole.strip()))
    lines = list(islice(filled, LINES_ASKED))
    whole = [line.startswith("{") and line.removesuffix(",").endswith("}") for line in lines]
    if len(lines) == 1:
        return whole[0] and len(lines[0]) < len(opening) + 1  # a longer one may be a whole archive, and is streamed
    return bool(lines) and (whole[0] or (any(whole) and not lines[0].endswith(("[", "{", ",", ":"))))


def rows(file: InputFile, split: Callable[[Any], Iterable[Any]] | None = None) -> Iterator[Row | Problem]:
    """A row for each object or, with `split`, for each that it finds inside a nested one."""
    for number, line in _lines(file):
        if len(line) > LONGEST_RECORD:
            yield too_long(file, number)
            continue
        try:
            for value in _values(line):
                is_nested = isinstance(value, dict) and not {dict, list}.isdisjoint(map(type, value.values()))
                for fields in split(value) if split and is_nested else (value,):
                    yield as_row(file, number, fields)
        except (ValueError, RecursionError) as error:
            cause = "nested too deeply" if isinstance(error, RecursionError) else str(error).partition(": line")[0]
            yield Problem(file.name, number, "malformed", f"not valid JSON ({cause}).")


def as_row(file: InputFile, number: int, fields: Any) -> Row | Problem:
    if not isinstance(fields, dict):
        return Problem(file.name, number, "malformed", "not a JSON object.")
    return Row(number, list(fields), list(fields.values()))


def _lines(file: InputFile) -> Iterator[tuple[int, str]]:
    # JSON should be UTF-8, so a file that opens as that is not unpacked twice to see whether it stays so.
    lines = file.lines("utf-8" if is_utf8(file.head(OPENING)) else None)
    return ((n, line.lstrip("\ufeff")) for n, line in enumerate(lines, 1))


def _values(line: str) -> Iterator[Any]:
    """The JSON values on a line: one, unless files were joined end to end."""
    at = 0
    while (gap := _BETWEEN.match(line, at)) and gap.end() < len(line):
        if at and line[gap.end()] != "{":
            raise ValueError("Extra data")
        value, at = _DECODER.raw_decode(line, gap.end())
        yield value
