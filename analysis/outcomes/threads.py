"""Threads: the predictions of one event over time, and how its deadline moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import log
from typing import NamedTuple

from ...core.records import Modifier, Published, Verdict
from ...language.identification import analysed_language
from ...language.statements import Statement, read_statement
from .verdicts import DECIDED, Outcome, Quote

SHARED = 0.5
"""Of a prediction's subject, and of its object, by rarity: what another must mention to be about the same thing."""
LAPSE = timedelta(days=365)
"""What is foreseen this long after a thread's last deadline is taken for another occasion."""


@dataclass(frozen=True)
class Deadline:
    published: str
    earliest: date
    latest: date
    modifier: Modifier | None


@dataclass(frozen=True)
class Thread:
    topic: str | None
    sentence: str
    """The first prediction."""
    deadlines: tuple[Deadline, ...]
    """Each new target, with the day on which it was first printed."""
    slipped_days: int
    """From the end of the first deadline to the end of the last; 0 if it held or came forward."""
    verdict: Verdict
    decided_by: str
    confidence: float | None
    evidence: tuple[Quote, ...]
    predictions: tuple[Outcome, ...]
    """Oldest first."""


def _statement(outcome: Outcome) -> Statement:
    return read_statement(
        analysed_language(outcome.sentence), outcome.sentence, Published.fromisoformat(outcome.published)
    )


class _Gist(NamedTuple):
    terms: frozenset[str]
    act: frozenset[str]
    """The words that tell of it; none if it has no act."""
    parties: tuple[frozenset[str], ...]
    names: frozenset[str]
    """Those in its subject and object, and so not the speaker's; all if it has no act."""

    @classmethod
    def of(cls, outcome: Outcome) -> "_Gist":
        said = _statement(outcome)
        verb = None if said.act is None else said.lemmas[said.act]
        act = frozenset() if verb is None else said.acts.related(verb)[0] | {verb}
        names = said.names & (said.subject() | said.object()) if act else said.names
        return cls(said.terms, act, (said.actor(), said.object()), names)

    def is_repeated_by(self, later: "_Gist", rarity: Mapping[str, float]) -> bool:
        if later.terms == self.terms:
            return True
        if not self.is_told_in(later, rarity):
            return False
        if later.act:
            return later.is_told_in(self, rarity)
        # A long sentence can hold any two words by chance, so one with no act of its own must say little else.
        return later.names <= self.terms and len(later.terms & self.terms) >= SHARED * len(later.terms)

    def names_another(self, other: "_Gist") -> bool:
        """Whether each has a name that the other lacks, as two states' laws do."""
        return bool(self.names - other.terms and other.names - self.terms)

    def is_told_in(self, other: "_Gist", rarity: Mapping[str, float]) -> bool:
        """Whether `other` has this act, this actor and, if both have one, this object."""
        if other.terms.isdisjoint(self.act):
            return False
        actor, thing = self.parties
        wanted = [actor, thing] if thing and other.parties[1] else [actor]
        return all(
            party and sum(rarity[t] for t in party & other.terms) >= SHARED * sum(rarity[t] for t in party)
            for party in wanted
        )


def group_by_event(outcomes: Iterable[Outcome]) -> list[list[Outcome]]:
    """Each prediction joins the first earlier thread whose opening tells of the same thing, unless that is over."""
    ordered = sorted(outcomes, key=lambda outcome: (outcome.published, outcome.id))
    gists = [_Gist.of(outcome) for outcome in ordered]
    uses = Counter(term for gist in gists for term in gist.terms)
    rarity = {term: log((len(gists) + 100) / count) for term, count in uses.items()}
    groups: list[list[int]] = []
    by_term: dict[str, list[int]] = defaultdict(list)
    for i, gist in enumerate(gists):
        for g in sorted({g for term in gist.terms for g in by_term[term]}):
            if (
                gists[groups[g][0]].is_repeated_by(gist, rarity)
                and not any(gist.names_another(gists[j]) for j in groups[g])
                and not _has_ended([ordered[j] for j in groups[g]], ordered[i].published)
            ):
                groups[g].append(i)
                break
        else:
            for term in gist.parties[0] or gist.terms:
                by_term[term].append(len(groups))
            groups.append([i])
    return [[ordered[i] for i in group] for group in groups]


def _has_ended(group: Sequence[Outcome], published: str) -> bool:
    due = max((outcome.latest for outcome in group if outcome.latest), default=date.max)
    has_lapsed = Published.fromisoformat(published).first_day - due > LAPSE
    return has_lapsed or any(_is_over(outcome, published) for outcome in group)


def _is_over(outcome: Outcome, published: str) -> bool:
    """A meeting foreseen after the last one took place is another meeting."""
    days = [quote.published for quote in outcome.evidence] or [outcome.decided_on or published]
    return outcome.verdict == "happened" and min(days) < published


def threads(outcomes: Iterable[Outcome]) -> list[Thread]:
    """Those whose deadline moved most often come first, then the longest."""
    found = [_thread(group) for group in group_by_event(outcomes)]
    return sorted(found, key=lambda thread: (-max(len(thread.deadlines), 1), -len(thread.predictions)))


def _thread(group: Sequence[Outcome]) -> Thread:
    deadlines: list[Deadline] = []
    for outcome in group:
        if _statement(outcome).denies:  # "will not open this year" sets no deadline
            continue
        # A closer date within the last one is the same deadline, made exact.
        if (target := outcome.target) and not (
            deadlines and deadlines[-1].earliest <= target.last_day <= deadlines[-1].latest
        ):
            deadlines.append(Deadline(outcome.published, *target))
    decided = [outcome for outcome in group if outcome.verdict in DECIDED]
    by_people = [outcome for outcome in reversed(group) if outcome.decided_by == "person"]
    last = max(by_people or decided, key=lambda o: (o.decided_on or "", o.confidence or 0), default=group[-1])
    slipped = max((deadlines[-1].latest - deadlines[0].latest).days, 0) if deadlines else 0
    return Thread(
        last.topic,
        group[0].sentence,
        tuple(deadlines),
        slipped,
        last.verdict,
        last.decided_by,
        last.confidence,
        last.evidence,
        tuple(group),
    )
