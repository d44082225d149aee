"""The columns that make up a story: its text, a lead that stands apart, and the parts of a text that was split."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..fragments import as_prose, html_text, with_lead
from .cells import as_text
from .column_names import LEADS, NAMES, SUMMARIES, known_name

_HTML_NAME = re.compile(r"(?i)(?:html|\.rendered)$")
_PART = re.compile(r"(.+?)(?:part)?(?:\d{1,3}|cont|contd|continued)")
_SPLIT_NAMES = frozenset((*NAMES["text"].split(), "paragraph", "para", "part")) - frozenset(SUMMARIES)
FULL_CELL = 32_000
"""Characters. A spreadsheet's cell holds 32,767, so a part this long was cut wherever the limit fell."""


class StoryColumns(NamedTuple):
    """What a header says of how the title and text are read."""

    markup: frozenset[int]
    summaries: frozenset[int]
    leads: tuple[int, ...]
    parts: tuple[int, ...]
    """The columns over which the text is spread, in order. Empty if it is in one."""

    def prose(self, value: str, column: int) -> str:
        return html_text(value) if column in self.markup else as_prose(value)

    def story(self, text: str, column: int, cells: Sequence[object]) -> str:
        """The whole story in a row whose text, from `column`, may be only a part of it."""
        if column in self.parts:
            parts = dict.fromkeys(self._filled(self.parts, cells))
            text = "".join(part if len(part) >= FULL_CELL else f"{part}\n\n" for part in parts).removesuffix("\n\n")
        if self.leads and column not in self.summaries:
            return with_lead(next(iter(self._filled(self.leads, cells)), ""), text)
        return text

    def _filled(self, columns: Sequence[int], cells: Sequence[object]) -> list[str]:
        return [self.prose(value, i) for i in columns if i < len(cells) and (value := as_text(cells[i], "\n\n"))]


def wording_of(header: Sequence[str], texts: Sequence[int], leads: Sequence[int]) -> StoryColumns:
    """`texts` are the columns that may hold the text, best first, and `leads` those that hold prose."""
    names = list(map(known_name, header))
    stems = [part[1] if (part := _PART.fullmatch(name)) else name for name in names]
    stem = stems[texts[0]] if texts else ""
    parts = [i for i, own in enumerate(stems) if own == stem in _SPLIT_NAMES]
    is_split = len({names[i] for i in parts}) > 1
    return StoryColumns(
        markup=frozenset(i for i, name in enumerate(header) if _HTML_NAME.search(name)),
        summaries=frozenset(i for i in texts if names[i] in SUMMARIES),
        leads=tuple(i for i in leads if names[i] in LEADS),
        parts=tuple(parts) if is_split else (),
    )
