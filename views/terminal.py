"""Putting other people's text on a terminal, where it must stay text."""

import re
from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from ..core.records import Period
from ..index.cjk import has_run

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()

# Escape sequences, and the marks that reorder what follows them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Rich breaks lines at spaces, and would leave the mark alone above a long run of Japanese.
_AFTER_GAP = re.compile("(?<=…) (?=(.))")


def harmless(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def plain(value: object, style: str = "") -> Text:
    """One line, with white space folded. Rich reads no markup in a Text."""
    line = "" if value is None else " ".join(str(value).split())
    return Text(harmless(_AFTER_GAP.sub(lambda space: "" if has_run(space[1]) else " ", line)), style)


def lines(*parts: Text | None) -> Text:
    return Text("\n").join(part for part in parts if part)


def table(headers: Sequence[str], rows: Iterable[Sequence[Text]], *, title: str = "", spaced: bool = False) -> Table:
    """A cell that is too wide wraps; nothing is cut off."""
    grid = Table(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        leading=spaced,
        collapse_padding=True,
        title=plain(title, "bold") if title else None,
        title_justify="left",
    )
    for header in headers:
        grid.add_column(plain(header), overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def period_label(period: Period | None) -> str:
    if period and period.modifier == "within":  # it starts at publication, so only its end tells
        return f"by {period.last_day}"
    return " ".join(filter(None, (period.modifier, period.label()))) if period else ""


def day_label(when: object) -> str:
    """An ISO 8601 year, month or day in words: `2 Mar 1987`. Anything else stays as it is."""
    year, *rest = parts = str(when).split("-")
    if not all(map(str.isdecimal, parts)) or not rest or not 1 <= int(rest[0]) <= len(MONTHS):
        return str(when)
    return " ".join([*(part.lstrip("0") for part in rest[1:]), MONTHS[int(rest[0]) - 1], year])
