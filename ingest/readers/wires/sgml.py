"""Research collections in SGML. They are not XML: they have no root, and are full of stray characters."""

import re
from collections.abc import Iterable, Iterator

from ....files.input_file import LONGEST_RECORD, InputFile
from ....files.rows import too_long
from ..base import Problem


def sgml_records(file: InputFile, lines: Iterable[str], name: str) -> Iterator[tuple[int, str] | Problem]:
    """Each element called `name`, with the line on which it starts."""
    boundary = re.compile(rf"(?i)(<{name}(?=[\s>])|</{name}\s*>)")
    unclosed = f"the record has no closing </{name}>."
    pieces: list[str] = []
    start = size = 0
    for number, line in enumerate(lines, 1):
        for at, piece in enumerate(boundary.split(line) if "<" in line else (line,)):
            is_closing = at % 2 and piece.startswith("</")
            if at % 2 and not is_closing:
                if start:
                    yield Problem(file.name, start, "malformed", unclosed)
                pieces, start, size = [], number, 0
            size += len(piece)
            if start and size <= LONGEST_RECORD:
                pieces.append(piece)
            if is_closing and not start:
                yield Problem(file.name, number, "malformed", f"the record that ends here has no opening <{name}>.")
            elif is_closing:
                yield (start, "".join(pieces)) if size <= LONGEST_RECORD else too_long(file, start)
                start = 0
        if len(line) > LONGEST_RECORD and not start:
            yield too_long(file, number)
    if start:
        yield Problem(file.name, start, "malformed", unclosed)


def element_pattern(*names: str) -> re.Pattern[str]:
    """Matches an element with one of the names, as name and content. One that is left open runs to the end."""
    any_name = "|".join(map(re.escape, names))
    return re.compile(rf"(?is)<({any_name})(?:\s[^<>]*)?>((?:[^<]+|<(?!/\1\s*>))*+)(?:</\1\s*>)?")
