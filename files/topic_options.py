"""A topic's title and filters, as flags after its query or as cells beside it."""

import re
from collections.abc import Iterable
from typing import Any

from ..core.errors import UsageError
from .sheets import LABELS

Options = dict[str, Any]
"""The query, title and filters, under the library's names."""

FLAGS = "title as-of since until source due deadline dated undated kind speaker about verdict id".split()
COLUMNS = {flag.replace("-", ""): flag for flag in FLAGS if flag != "id"} | {
    "heading": "title",
    "from": "since",
    "to": "until",
    "published": "published",
    "sources": "source",
    "speakers": "speaker",
    "kinds": "kind",
    "verdicts": "verdict",
    "predictionid": "id",
    "predictionids": "id",
}
"""The flag for each `plain_name` of a column. One headed "id" only numbers the rows."""

_NAMES, _WORDS = ("source", "speaker", "about"), ("kind", "verdict", "id")
_SWITCHES = ("dated", "undated")
_QUOTED = r'"[^"]*"|“[^”]*”'
# A word processor makes one long dash of two hyphens.
_FLAG = re.compile(rf"(?i){_QUOTED}|(?<!\S)(?:--([a-z][a-z_-]*)|[–—]({'|'.join(FLAGS)}))(?:=|\s+|$)")


def typed_options(line: str) -> Options:
    """From `bridge OR tunnel --title The crossing --since 1990`. A value runs to the next flag, quoted or not."""
    flags = [found for found in _FLAG.finditer(line) if found[1] or (found[2] and _is_meant_as_flag(found))]
    ends = [*(flag.start() for flag in flags), len(line)]
    options: Options = {"query": line[: ends[0]].strip()}
    for flag, end in zip(flags, ends[1:], strict=True):
        name, value = (flag[1] or flag[2]).lower().replace("_", "-"), line[flag.end() : end].strip()
        if name not in FLAGS:
            raise UsageError(f"A topic has no --{name}. It can have {', '.join(f'--{own}' for own in FLAGS)}.")
        if re.fullmatch(rf"{_QUOTED}|'.*'|‘.*’", value):
            value = value[1:-1].strip()
        if not value and name not in _SWITCHES:
            raise UsageError(f"--{name} needs a value after it.")
        _add(options, name, value or "yes")
    return options


def _is_meant_as_flag(found: re.Match[str]) -> bool:
    """A dash can also be the minus of a query, as in `river –source`."""
    return found[2].lower() in _SWITCHES or bool(found.string[found.end() :].strip())


def with_cells(options: Options, cells: Iterable[tuple[str, str]]) -> Options:
    """With the filled cells of a sheet's row, each after the `plain_name` of its column."""
    for column, text in cells:
        if column in COLUMNS:
            _add(options, COLUMNS[column], text)
    return options


def _add(options: Options, flag: str, text: str) -> None:
    if flag in _NAMES or flag in _WORDS:
        values = re.split(r"[;\r\n]", text) if flag in _NAMES else re.split(r"[;,\r\n]", text.lower())
        tidy = (value.strip().replace(" ", "_") if flag in _WORDS else value.strip() for value in values)
        options[flag] = [*options.get(flag, ()), *filter(None, tidy)]
    elif flag in _SWITCHES:
        if (is_on := (LABELS | {"x": True}).get(text.lower())) is None:
            raise UsageError(f'{flag} is yes or no, not "{text}".')
        if is_on and options.setdefault("dated", flag == "dated") != (flag == "dated"):
            raise UsageError("Give dated or undated, or neither for both.")
    elif flag == "title":
        options[flag] = " ".join(text.split())
    else:  # a column of years with a gap in it is saved by some programs as decimals
        names = ("since", "until") if flag == "published" else (flag.replace("-", "_"),)
        options |= dict.fromkeys(names, re.sub(r"^(\d{4})\.0$", r"\1", text))
