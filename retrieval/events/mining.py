"""Finding temporal modifiers and context terms in an archive (sections 3.1.2 and 3.1.3)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...index.snapshot import Snapshot
from ...language.events import Expander, grammar
from ...language.registry import is_analysed
from ..query.scope import IN_SCOPE, Scope
from .expansion import KINDS, PER_CALL, SIDES, ExpansionTerm, Side, TermKind

SMALLEST_SHARE = 0.003
"""Of its side's sentences. Without a floor, phrases seen once would win every ratio."""
FEWEST_SENTENCES = 3
PER_YEAR = 100
"""Sentences for each year named. Like the paper's 1,000 snippets, it keeps one election from ruling."""
STRETCHES = 3
SMALLEST_STRETCH = 1000


class YearSentence(NamedTuple):
    """A sentence with a year written out at `at`."""

    text: str
    at: int
    side: Side


def archive_terms(snapshot: Snapshot, scope: Scope) -> list[ExpansionTerm]:
    """Each language's own."""
    rows = snapshot.rows(f"SELECT DISTINCT language FROM {IN_SCOPE} WHERE analysed ORDER BY 1", scope.parameters)
    languages = filter(is_analysed, (row["language"] for row in rows))
    return [term for code in languages for term in mine(code, *_year_sentences(snapshot, scope, code))]


def _year_sentences(snapshot: Snapshot, scope: Scope, language: str) -> list[list[YearSentence]]:
    """A sample of each of a few stretches of the archive, as one month's news is no guide to language.

    A year is future if it follows the year of its own article, as the paper's follow 2009.
    """
    snapshot.define(
        "years",
        f"""SELECT sentence_id, t.start + strpos(digits, year(earliest)::VARCHAR) - 1 AS start, year(earliest) AS year,
            if(year(earliest) > year(last_day), 'future', 'past') AS side, first_day, key, field
        FROM (SELECT *, translate(text, '０１２３４５６７８９', '0123456789') AS digits FROM times) t
        JOIN {IN_SCOPE} a ON a.id = t.article_id AND language = $language
        WHERE role = 'content' AND year(earliest) = year(latest) AND contains(digits, year(earliest)::VARCHAR)""",
        {**scope.parameters, "language": language},
    )
    stretches = min(max(snapshot.value("SELECT count(*) FROM years") // SMALLEST_STRETCH, 1), STRETCHES)
    rows = snapshot.rows(f"""
        SELECT stretch, s.text, y.start - s.start AS at, side
        FROM (FROM (SELECT *, ntile({stretches}) OVER (ORDER BY first_day, key, field, start) AS stretch FROM years)
              QUALIFY row_number() OVER (PARTITION BY stretch, year, side ORDER BY md5(key || field || start))
                  <= {PER_YEAR}
        ) y JOIN sentences s ON s.id = y.sentence_id""")
    collections: list[list[YearSentence]] = [[] for _ in range(stretches)]
    for row in rows:
        collections[row.pop("stretch") - 1].append(YearSentence(**row))
    return collections


Counts = dict[Side, Counter[str]]


def mine(language: str, *collections: Iterable[YearSentence]) -> list[ExpansionTerm]:
    """For each side, the word sequences whose sentences belong to it most often.

    Of several collections, a term must be frequent in each, so that no one's pet subject wins.
    """
    counted = [_count(grammar(language).expander, sentences) for sentences in collections]
    return [
        term
        for side in reversed(SIDES)
        for kind in KINDS
        for term in _best(language, kind, side, [(counts[kind], sizes[side]) for counts, sizes in counted])
    ]


def _count(expander: Expander, sentences: Iterable[YearSentence]) -> tuple[dict[TermKind, Counts], dict[Side, int]]:
    """SF(g) of each kind of term on each side, and the sides' sizes."""
    seen: dict[Side, dict[str, set[str]]] = {side: {} for side in SIDES}
    for text, at, side in sentences:
        seen[side].setdefault(text, set()).update(expander.modifiers(text, at, at + 4))
    modifiers = {side: Counter(g for found in seen[side].values() for g in found) for side in SIDES}
    contexts = {side: Counter(g for text in seen[side] for g in set(expander.context_terms(text))) for side in SIDES}
    return {"TM": modifiers, "CT": contexts}, {side: len(seen[side]) for side in SIDES}


def _best(language: str, kind: TermKind, side: Side, collections: Sequence[tuple[Counts, int]]) -> list[ExpansionTerm]:
    own = sum((counts[side] for counts, _ in collections), Counter[str]())
    total = sum((counts["future"] + counts["past"] for counts, _ in collections), Counter[str]())
    floors = [(counts[side], max(FEWEST_SENTENCES, SMALLEST_SHARE * size)) for counts, size in collections]
    frequent = [term for term in own if all(counts[term] >= floor for counts, floor in floors)]
    chosen: list[str] = []
    # Many sequences come close to a ratio of 1; among those, the commoner finds more.
    for term in sorted(frequent, key=lambda t: (-round(own[t] / total[t], 2), -own[t], len(t), t)):
        if not any(f" {term} " in f" {other} " or f" {other} " in f" {term} " for other in chosen):
            chosen.append(term)
    return [
        ExpansionTerm(
            kind,
            side,
            1 + i // PER_CALL[kind],
            term,
            round(own[term] / total[term], 3),
            own[term],
            total[term],
            language,
        )
        for i, term in enumerate(chosen[: 2 * PER_CALL[kind]])
    ]
