"""What a rule is, and the notation of its pattern."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from re import Match

from ...calendar.units import Reading
from .scene import EnScene

EXAMPLES_PUBLISHED = date(2011, 3, 9)
"""The Wednesday on which every rule's examples were published."""

# Triggers that are shapes of digits.
FOUR_DIGITS = "#1987"
TENS = "#80s"
NTH = "#14th"
DIGIT_GROUPS = "#9:30"
GLUED_HOUR = "#9pm"
GLUED_YEAR = "#fy2013"
SET_OFF_PAIR = "#'82"
# Triggers that are the end of the previous expression, for the later members of a range.
AFTER_DAY = "#day"
AFTER_YEAR = "#year"

ANY_NUMBER = "0"
"""Among what a rule needs, any word that begins with a digit."""

GAP = r"(?: ?- ?| )"
"""A hyphen or white space."""
COMMA = r"(?: ?, ?| )"
"""A comma or white space."""
APOSTROPHE_S = r"(?: ?'s)"

ENDS_PHRASE = frozenset(
    ["", *"at in on when and but or to for with by the after as if that he she it they we will was is".split()]
)
"""What can follow a date that describes no noun."""


@dataclass(frozen=True, eq=False)
class EnRule:
    """One way of writing a time.

    `pattern` sees lower-case text with straight quotes and plain hyphens, and a space in it stands for
    any run of white space. It is tried at each of `triggers`, which are words or short phrases, and at the
    words just before, as far back as they are spelled out in the pattern. A group named `span`
    narrows the expression. Where `read` returns None, the next rule is tried.
    """

    name: str
    triggers: Collection[str]
    pattern: str
    read: Callable[[Match[str], EnScene], Reading | None]
    examples: Mapping[str, str]
    """Texts, and a value that this rule finds in each."""
    non_examples: Sequence[str] = ()
    """Texts in which this rule finds nothing."""
    needs: Collection[str] = ()
    """For speed: words of which every match has one. Without one beside its trigger, the rule is not tried."""

    @cached_property
    def span(self) -> str | int:
        """The group of a match that is the expression."""
        return "span" if "(?P<span>" in self.pattern else 0


def expanded(pattern: str) -> str:
    """A pattern in the rules' notation as a regular expression, which cannot stop inside a word."""
    return pattern.replace(" ?", r"\s*+").replace(" ", r"\s++") + r"(?:(?<!\w)|(?!\w))"


def any_of(words: Iterable[str]) -> str:
    """A pattern for one of these, the longest first."""
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"
