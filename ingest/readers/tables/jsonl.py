"""JSON Lines: one article, or one reply that holds articles, a line."""

import re
from collections.abc import Iterator

from ....files.input_file import InputFile
from ....files.json_lines import is_json_lines, rows
from ...options import ReadOptions
from ..base import ChosenColumns, Problem, Record, Remark
from .columns import records
from .json_layouts import Layouts

OWN_EXPORT = re.compile(r'\s*\{\s*"chronoseek"\s*:\s*\d')


def recognizes(file: InputFile, options: ReadOptions) -> bool:
    """Whether a file is JSON Lines. Chronoseek's own export is, even as one long line."""
    return bool(OWN_EXPORT.match(file.opening)) or is_json_lines(file)


def read(file: InputFile, options: ReadOptions) -> Iterator[Record | Problem | Remark | ChosenColumns]:
    return records(file, rows(file, Layouts(options).articles_in), options)
