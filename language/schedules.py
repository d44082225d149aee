"""What a sentence says is due when. Threads are made of these, since a deadline is often no part of the main clause."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Part = Literal["due", "new", "former"]
"""A date is plainly due, or is the one that a postponement moves to, or the one that it gives up."""

HAPPEN, START, END, COMPLETE = "happen", "start", "end", "complete"
PHASES = (HAPPEN, START, END, COMPLETE)
"""The acts of a thing's own life, however they are worded. "Acme will open the pier" is the pier's START."""


class Foreseen(NamedTuple):
    """An event, apart from its date."""

    fact: str
    """As a past fact, for the entailment model. Empty in a language that has none."""
    thing: Sequence[str]
    """The base forms of the words for who or what it befalls, the chief one last."""
    act: str
    """One of PHASES, or the base form of any other verb."""
    details: Sequence[str] = ()
    """Its other content words."""
    names: Sequence[str] = ()
    """Those of `thing` and `details` that are names."""
    marks: Sequence[str] = ()
    """Ordinals, numbers and words such as "another", which make it a different event from one without them."""
    is_once: bool = False
    """Whether such a thing happens only once, so that a later date for it cannot be its next edition."""
    is_common: bool = False
    """Whether there are many such things at any time, as offers and trials, so that only a name tells which."""
    implied: Sequence[str] = ()
    """Those of `thing` that come from an earlier sentence, as "road" does for "the bridge"."""


class Scheduling(NamedTuple):
    event: Foreseen
    date: int | None
    """Its position in `Wording.dates`; None for a prediction that does not date the event."""
    part: Part = "due"
    is_firm: bool = True
    """Not if it is denied, conditional, only possible or only asked for."""
    is_core: bool = False
    """Whether the event is what the prediction is checked as."""
    by_months: int = 0
    """How far a postponement says that it moved the date."""
