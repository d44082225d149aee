"""From a claim's candidate reports to the case for each verdict."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from ...index.snapshot import Snapshot
from ...retrieval.reprints.stories import is_copy
from .comparison import STRENGTH, Comparison, Features
from .model import DECIDED, Decided, Floats
from .objections import objections
from .shortlist import Question, Report, fetch_reports, search_later, wording

QUESTIONS_AT_ONCE = 200
"""Their candidates are fetched in one pass over the tables."""
PLAIN = {"happened": ("plainly done", "plainly undone"), "contradicted": ("plainly undone", "plainly done")}


class Dossier(NamedTuple):
    """A question, its candidate reports oldest first, and their features."""

    question: Question
    reports: list[Report]
    features: list[Features]


def dossiers(snapshot: Snapshot, questions: Sequence[Question]) -> Iterator[Dossier]:
    for at in range(0, len(questions), QUESTIONS_AT_ONCE):
        some = questions[at : at + QUESTIONS_AT_ONCE]
        found = [search_later(snapshot, question) for question in some]
        fetched = fetch_reports(snapshot, (i for ids in found for i in ids))
        for question, likeness in zip(some, found, strict=True):
            reports = question.admissible(fetched[i] for i in likeness if i in fetched)
            yield Dossier(question, reports, Comparison(question).features(reports, [likeness[r.id] for r in reports]))


class Case(NamedTuple):
    """The case for one verdict: independent reports with their chances, best first."""

    verdict: Decided
    reports: list[tuple[Report, float]]
    signals: list[float]


def cases(dossier: Dossier, chances: Mapping[Decided, Floats]) -> list[Case]:
    ranked = {verdict: _independent(verdict, dossier, chances[verdict].tolist()) for verdict in DECIDED}
    found = []
    for verdict, rival in zip(DECIDED, reversed(DECIDED), strict=True):
        if ranked[verdict]:
            best, second, third = ([chance for _, chance in ranked[verdict]] + [0, 0])[:3]
            against = ranked[rival][0][1] if ranked[rival] else 0
            signals = [log((best + 0.001) / (1.001 - best)), second, third, against, float(verdict == "contradicted")]
            top = dossier.features[dossier.reports.index(ranked[verdict][0][0])]
            signals += [top[name] for name in PLAIN[verdict]] + _doubts(top)
            found.append(Case(verdict, ranked[verdict], signals))
    return found


def _doubts(top: Features) -> list[float]:
    """The kinds of mistake that the best sentence's own chance underrates."""
    no_act = max(top["act"], top["act done"], top["contrary"], top["undoing"]) <= STRENGTH["unreal"]
    is_early = top["days before target"] > 0 and not top["done to them"] and not top["undone to them"]
    return [top["named actor missing"], no_act, is_early, min(top["forecasts after"], 3)]


def _independent(
    verdict: Decided, dossier: Dossier, chances: Sequence[float], most: int = 5
) -> list[tuple[Report, float]]:
    """One sentence from an article, and one printing of a sentence."""
    chosen: list[tuple[Report, float]] = []
    for i in sorted(range(len(chances)), key=lambda i: -chances[i]):
        report = dossier.reports[i]
        if any(objections(verdict, dossier.question, report, dossier.features[i])):
            continue
        if not any(
            report.key == other.key or is_copy(wording(report.text), wording(other.text)) for other, _ in chosen
        ):
            chosen.append((report, chances[i]))
            if len(chosen) == most:
                break
    return chosen
