"""Whether two predictions foresee one event. Words settle the plain cases, and the entailment model the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from ...core.records import Period
from ...index.snapshot import Snapshot
from ...language.cores import Wording
from ...language.identification import analysed_language
from ...language.schedules import END, HAPPEN, PHASES, Foreseen, Scheduling
from . import close_reading
from .claims import Claim
from .context import stored_wordings

ENTAILED, EITHER_ENTAILED = 0.6, 0.8
"""The least chance with which each of two differently worded facts, and one of them, must follow from the other."""
_NAME = re.compile(
    r"(?<=[\w,;] )(?!\w+day\b|(?:January|February|March|April|May|June|July|August|\w+[mo]ber)\b)[A-Z][\w&-]{2,}"
)


@dataclass(frozen=True, eq=False)
class Saying:
    """One event that a prediction foresees, with the date that it gives for it."""

    claim: Claim
    wording: Wording
    told: Scheduling
    period: Period | None

    @property
    def event(self) -> Foreseen:
        return self.told.event

    @property
    def day(self) -> date:
        return self.claim.published.first_day

    @property
    def date_words(self) -> str:
        return "" if self.told.date is None else self.wording.dates[self.told.date].lower()

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset((*self.event.thing, *self.event.details))

    @cached_property
    def setting(self) -> frozenset[str]:
        """The names in and before its sentence."""
        return frozenset(_NAME.findall(". ".join((self.wording.text, *self.wording.context))))


def sayings(snapshot: Snapshot, claims: Sequence[Claim]) -> list[Saying]:
    """Oldest first."""
    claims = sorted(claims, key=lambda claim: (claim.published, claim.id))
    stored = stored_wordings(snapshot, [claim.id for claim in claims if not claim.wording])
    worded = [(claim, wording) for claim in claims if (wording := claim.wording or stored.get(claim.id))]
    asked = [(analysed_language(f"{claim.title}\n{claim.text}"), wording) for claim, wording in worded]
    return [
        Saying(claim, wording, told, None if told.date is None else wording.periods[told.date])
        for (claim, wording), own in zip(worded, close_reading.schedulings(snapshot.root, asked), strict=True)
        for told in own
    ]


def are_rivals(one: Saying, other: Saying) -> bool:
    """Whether their words show two events: a second line and a line, or Wexley's wage and Norbury's."""
    a, b = one.event, other.event
    has_own_names = bool(set(a.names) - other.words) and bool(set(b.names) - one.words)
    return set(a.marks) != set(b.marks) or has_own_names


def are_worded_alike(one: Saying, other: Saying) -> bool:
    """Whether they have the same thing and act, and one's words are all among the other's."""
    a, b = one.event, other.event
    stages = {a.act, b.act}
    is_one_act = len(stages) == 1 or (stages <= set(PHASES) and HAPPEN in stages and END not in stages)
    is_within = one.words.difference(a.implied) <= other.words or other.words.difference(b.implied) <= one.words
    if not (is_one_act and a.thing[-1] == b.thing[-1] and is_within) or are_rivals(one, other):
        return False
    return a.act in PHASES or bool(a.details) == bool(b.details)  # "Acme will sell" is not "Acme will sell its bank"


def are_anchored(one: Saying, other: Saying) -> bool:
    """Whether two like events are known to be one, whatever their dates. "The offer" could be any offer."""
    a, b = one.event, other.event
    if one.claim is other.claim:
        return a == b
    if (a.act in PHASES or b.act in PHASES) and a.thing[-1] != b.thing[-1]:
        return False
    shared = one.words & other.words
    is_one_story = one.claim.key and one.claim.key == other.claim.key and not one.told.part == other.told.part == "new"
    if shared & {*a.names, *b.names} or is_one_story:
        return True
    if a.is_common or b.is_common or not shared:
        return False
    return share_a_setting(one, other, 1 if len(shared) > 1 else 2)


def share_a_setting(one: Saying, other: Saying, names: int = 1) -> bool:
    """Whether the articles around two sayings name so many of the same people or places, as far as they name any."""
    return len(one.setting & other.setting) >= min(len(one.setting), len(other.setting), names)


def likeness(one: Saying, other: Saying) -> float:
    """The share of words that they have in common, for choosing which pairs to read."""
    a, b = ({*saying.words, saying.event.act} for saying in (one, other))
    return 0 if are_rivals(one, other) or not (one.event.fact and other.event.fact) else len(a & b) / len(a | b)


def read_alike(root: Path, pairs: Sequence[tuple[Saying, Saying]]) -> Iterator[tuple[Saying, Saying]]:
    """Those whose facts each follow from the other."""
    forth = close_reading.entailments(root, [(one.event.fact, other.event.fact) for one, other in pairs])
    likely = [(pair, read.happened) for pair, read in zip(pairs, forth, strict=True) if read.happened >= ENTAILED]
    back = close_reading.entailments(root, [(other.event.fact, one.event.fact) for (one, other), _ in likely])
    for (pair, chance), read in zip(likely, back, strict=True):
        if read.happened >= ENTAILED and max(chance, read.happened) >= EITHER_ENTAILED:
            yield pair
