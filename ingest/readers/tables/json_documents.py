"""JSON that is not laid out by lines. A record's line is its number in the file."""

import re
from collections.abc import Iterator

from ....files import json_lines
from ....files.input_file import InputFile
from ....files.rows import Row
from ...options import ReadOptions
from ..base import ChosenColumns, Problem, Record, Remark
from . import json_stream
from .columns import records
from .json_layouts import Layouts

_OPENING = re.compile(r'\s*(?:(?:\[\s*)*\{\s*(?:"|\}[\s,\]]*(?:$|\{))|\[\s*\[\s*["\dn-]|\[\s*\]\s*$|\[\s*null\s*,)')


def recognizes(file: InputFile, options: ReadOptions) -> bool:
    return bool(_OPENING.match(file.opening)) and not json_lines.is_json_lines(file)


def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark | ChosenColumns]:
    return records(file, rows(file, Layouts(options)), options)


def rows(file: InputFile, layouts: Layouts) -> Iterator[Row | Problem]:
    found = (
        fields for value in json_stream.values(file, layouts.is_divisible) for fields in layouts.articles_in(value)
    )
    return (json_lines.as_row(file, number, fields) for number, fields in enumerate(found, 1))
