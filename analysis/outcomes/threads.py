"""Threads: the predictions of one event over time, and how its deadline moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import log
from typing import NamedTuple

from ...language.identification import analysed_language
from ...language.statements import Statement, read_statement
from ...records import Modifier, Published, Verdict
from .model import DECIDED
from .verdicts import Outcome, Quote

SHARED = 0.5
"""Of a prediction's subject, and of its object, by rarity: what another must mention to be about the same thing."""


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

    @classmethod
    def of(cls, outcome: Outcome) -> "_Gist":
        said = _statement(outcome)
        verb = None if said.act is None else said.lemmas[said.act]
        act = frozenset() if verb is None else said.acts.related(verb)[0] | {verb}
        return cls(said.terms, act, (said.actor(), said.object()))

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
            opening = gists[groups[g][0]]
            is_same = opening.is_told_in(gist, rarity) and (not gist.act or gist.is_told_in(opening, rarity))
            if (is_same or gist.terms == opening.terms) and not any(
                _is_over(ordered[j], ordered[i].published) for j in groups[g]
            ):
                groups[g].append(i)
                break
        else:
            for term in gist.parties[0] or gist.terms:
                by_term[term].append(len(groups))
            groups.append([i])
    return [[ordered[i] for i in group] for group in groups]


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
