"""What a rule is."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...calendar.units import Reading
from .scene import JaScene


@dataclass(frozen=True, eq=False)
class JaRule:
    """One way of writing a time, or a piece of one.

    Japanese dates run from the largest unit to the smallest. A rule with `initials` can open an expression, and
    one with `narrows` can carry on from a reading in one of those units, which it finds in `scene.outer`.
    `pattern` sees folded text. Where `read` returns None, the next rule is tried.
    """

    name: str
    initials: str
    pattern: str
    read: Callable[[re.Match[str], JaScene], Reading | None]
    examples: Mapping[str, str]
    """Texts published on Wednesday 9 March 2011, and the value of an expression that this rule ends in each."""
    non_examples: Sequence[str] = ()
    """Texts in which this rule finds nothing."""
    narrows: Collection[str] = ()

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern)
