"""Lists of files and their checksums, which come with digitised batches and hold no article."""

import re
from collections.abc import Iterator

from ...files.input_file import InputFile
from .base import Remark
from .markup import root_name
from .prose import has_words

LINES_JUDGED = 50
MOST = 0.7

_CHECKSUM = re.compile(r"(?i)(?<![\w/-])[\da-f]{32,128}(?![\w/.-])|(?<= )[\dA-F]{8}$")
_FILE_NAME = re.compile(r"""(?i)\.[a-z][a-z\d]{1,4}[)"\s=:]*$""")


def recognizes(file: InputFile) -> bool:
    if file.members or root_name(file) or file.opening.lstrip().startswith(("{", "[")):
        return False
    lines = [line.strip()[:1000] for line in file.opening[:8192].splitlines()[:LINES_JUDGED]]
    lines = [line for line in lines if line and not line.startswith(("#", ";", "%%"))]
    listed = list(map(_is_entry, lines))
    # The lines over the first entry are a heading, unless they are an article that quotes a checksum.
    first = listed.index(True) if True in listed else len(lines)
    is_heading = first <= 3 and not any(line.endswith((".", "。")) for line in lines[:first])
    return is_heading and sum(listed) > MOST * (len(lines) - first)


def _is_entry(line: str) -> bool:
    rest, checksums = _CHECKSUM.subn("", line)
    fields = re.split(r"[\t,;|]", rest) if checksums else []
    names = [field for field in fields if _FILE_NAME.search(field) and "://" not in field]
    return bool(names) and not any(has_words(field, least=2) for field in fields if field not in names)


def read(file: InputFile) -> Iterator[Remark]:
    yield Remark("a list of checksums, which was passed over.")
