"""From a claim to its evidence: restate it, find later sentences, and read the likeliest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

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
from .signals import Signals, signals
from .timing import without_lateness

READ = 12
"""The most sentences that are read for one claim."""
WORTH_READING = 0.03
"""The least chance, by its signals alone, that a sentence decides the claim."""
ALWAYS_READ = 2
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
    searched: list[tuple[Case, Clues, dict[int, float]]] = []
    for case in cases:
        claim, core = case.claim, case.core if isinstance(case.core, Core) else None
        if core or case.language != close_reading.LANGUAGE:
            sentences, articles = indexes(claim.as_of)
            said = (
                reading(case.language)(claim.text)
                if core
                else read_statement(case.language, claim.text, claim.published)
            )
            clues = clues_of(core, said, reading(case.language)(claim.title, is_headline=True), articles)
            searched.append((case, clues, search_later(claim, clues, sentences, articles)))
    fetched = fetch(snapshot, (i for *_, found in searched for i in found))
    for case, clues, likeness in searched:
        later = admissible(case.claim, case.language, (fetched[i] for i in likeness if i in fetched))
        case.candidates = [Shortlisted(one, signals(case.claim, clues, one, likeness[one.id])) for one in later]


def keep_promising(case: Case) -> None:
    chances = shipped_scorer("shortlist").chances([candidate.signals for candidate in case.candidates])
    for candidate, chance in zip(case.candidates, chances, strict=True):
        candidate.promise = chance
    best = sorted(case.candidates, key=lambda candidate: -candidate.promise)[:READ]
    case.candidates = best[:ALWAYS_READ] + [one for one in best[ALWAYS_READ:] if one.promise >= WORTH_READING]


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
