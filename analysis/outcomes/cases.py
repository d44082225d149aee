"""From a claim to its evidence: restate it, find later sentences, and read the likeliest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from operator import call

from ...core.threads import map_in_threads
from ...index.snapshot import Snapshot
from ...language.cores import Core, Entailment, NoCore
from ...language.identification import analysed_language
from ...language.registry import language_name
from ...language.statements import read_statement, reading
from ...retrieval.query.weighted import IndexAsOf
from . import close_reading
from .claims import Claim
from .clues import Clues, clues_of
from .context import stored_wordings
from .scorers import shipped_scorer
from .shortlist import LaterSentence, admissible, fetch, search_later
from .signals import Signals, repeats_the_core, signals
from .timing import without_lateness

READ = 12
"""The most sentences that are read for one claim on their promise."""
WORTH_READING = 0.03
"""The least chance, by its signals alone, that a sentence decides the claim."""
ALWAYS_READ = 2
PLAIN_PROMISE = 0.9
UNREAD = Entailment(0, 0, 0)


@dataclass
class Shortlisted:
    later: LaterSentence
    signals: Signals
    promise: float = 0
    """The chance that it decides the claim, before it is read."""
    entailment: Entailment = UNREAD


@dataclass
class Case:
    claim: Claim
    language: str
    core: Core | NoCore
    candidates: list[Shortlisted] = field(default_factory=list)
    """The most promising first."""


def restated(snapshot: Snapshot, claims: Sequence[Claim]) -> list[Case]:
    languages = [analysed_language(f"{claim.title}\n{claim.text}") for claim in claims]
    read = [claim for claim, language in zip(claims, languages, strict=True) if language == close_reading.LANGUAGE]
    stored = stored_wordings(snapshot, [claim.id for claim in read if not claim.wording])
    cores = iter(close_reading.cores(snapshot.root, [claim.wording or stored[claim.id] for claim in read]))
    return [
        Case(claim, language, next(cores) if language == close_reading.LANGUAGE else _not_read(language))
        for claim, language in zip(claims, languages, strict=True)
    ]


def _not_read(language: str) -> NoCore:
    return NoCore(f"Later reports in {language_name(language)} are not read closely enough for a verdict.")


def find_candidates(snapshot: Snapshot, cases: Sequence[Case]) -> None:
    """Each claim sees the archive as of its own day. One that has no checkable core is not searched for."""
    indexes = cache(lambda as_of: (IndexAsOf(snapshot, "sentences", as_of), IndexAsOf(snapshot, "articles", as_of)))
    sought: list[tuple[Case, Clues]] = []
    for case in cases:
        claim, core = case.claim, case.core if isinstance(case.core, Core) else None
        if core or case.language != close_reading.LANGUAGE:
            _, articles = indexes(claim.as_of)
            said = (
                reading(case.language)(claim.text)
                if core
                else read_statement(case.language, claim.text, claim.published)
            )
            clues = clues_of(core, said, reading(case.language)(claim.title, is_headline=True), articles)
            sought.append((case, clues))
    searches = [partial(search_later, case.claim, clues, *indexes(case.claim.as_of)) for case, clues in sought]
    searched = map_in_threads(call, searches)
    fetched = fetch(snapshot, (i for found in searched for i in found))
    for (case, clues), likeness in zip(sought, searched, strict=True):
        later = admissible(case.claim, case.language, (fetched[i] for i in likeness if i in fetched))
        case.candidates = [Shortlisted(one, signals(case.claim, clues, one, likeness[one.id])) for one in later]


def _states_the_core(one: Shortlisted) -> bool:
    return repeats_the_core(one.signals) >= 0.3 and one.signals["dates since"] > 0 and not one.later.sentence.prediction


def keep_promising(case: Case) -> None:
    chances = shipped_scorer("shortlist").chances([candidate.signals for candidate in case.candidates])
    for candidate, chance in zip(case.candidates, chances, strict=True):
        candidate.promise = chance
    # Plain statements of the core are read however late they come, and however many delays are reported.
    plain = sorted(filter(_states_the_core, case.candidates), key=lambda one: -repeats_the_core(one.signals))
    del plain[ALWAYS_READ:]
    for one in plain:
        one.promise = max(one.promise, PLAIN_PROMISE * repeats_the_core(one.signals))
    best = sorted(case.candidates, key=lambda candidate: -candidate.promise)[:READ]
    kept = best[:ALWAYS_READ] + [one for one in best[ALWAYS_READ:] if one.promise >= WORTH_READING]
    case.candidates = kept + [one for one in plain if not any(one is other for other in kept)]


def read_candidates(snapshot: Snapshot, cases: Sequence[Case]) -> None:
    pairs = [(case.core.fact, one) for case in cases if isinstance(case.core, Core) for one in case.candidates]
    read = close_reading.entailments(snapshot.root, [(fact, without_lateness(one.later.text)) for fact, one in pairs])
    for (_, candidate), entailment in zip(pairs, read, strict=True):
        candidate.entailment = entailment


def cases(snapshot: Snapshot, claims: Sequence[Claim]) -> list[Case]:
    found = restated(snapshot, claims)
    find_candidates(snapshot, found)
    for case in found:
        keep_promising(case)
    read_candidates(snapshot, found)
    return found
