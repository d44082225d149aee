"""What close reading is given and gives back. Its centre is a prediction's core: what it foresees, as a past fact."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.records import Period


class Wording(NamedTuple):
    """All that a restatement depends on."""

    text: str
    is_headline: bool = False
    dates: Sequence[str] = ()
    """The words of each of its temporal expressions."""
    dates_ahead: Sequence[str] = ()
    target: str = ""
    """The words of the period that it is listed under."""
    context: Sequence[str] = ()
    """The sentences before it, nearest first, and then its headline."""
    periods: Sequence[Period | None] = ()
    """What each of `dates` names."""


class Core(NamedTuple):
    """The core of "Texaco said it will file a motion by March 30" is "Texaco filed a motion"."""

    fact: str
    condition: str
    """The clause on which it depends, as printed. Empty if there is none."""
    subject: Sequence[str]
    act: str
    """The base form of its verb."""
    rest: Sequence[str]
    """Like `subject`, the content words to search for."""
    names: Sequence[str]
    """Those words of `subject` and `rest` that are names."""
    is_negative: bool
    is_hypothetical: bool
    """It is conditional, only possible, or what would follow from a proposal, so the opposite does not refute it."""
    is_lasting: bool
    """It foresees that a state will go on, which no report can show before its time is up."""
    has_deadline: bool
    """The prediction's target is when this clause is due, and not its earliest day or another clause's date."""
    is_repeatable: bool
    """Such things happen again and again, as meetings and votes do, so a much later report is of another."""

    def __str__(self) -> str:
        return f"{self.fact[:-1]}, {self.condition}." if self.condition else self.fact


class NoCore(NamedTuple):
    """A prediction that cannot be checked."""

    reason: str


class Entailment(NamedTuple):
    """The chances that a sentence, by its words alone, reports each. What is left is that it settles nothing."""

    happened: float
    failed: float
    put_off: float


class Dating(NamedTuple):
    """A report whose event is to be dated."""

    act: str
    sentence: str
    is_headline: bool
    dates: Sequence[str]


class EventDate(NamedTuple):
    at: int
    """Its position in `Dating.dates`."""
    is_named: bool
    """Whether it dates a word for the act. If not, it dates the main verb, which may tell of something else."""
