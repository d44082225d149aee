"""The default method's second pass: a cross-encoder reads the top of a list, and repetitions give way.

The top is that of the filtered list, and has a fixed size, so no limit, page or cache changes the order.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...index.analyzer import index_terms
from ...index.cache import cached, version_of
from ...index.cjk import has_run
from ...index.snapshot import Snapshot
from ...language.characteristic import TermWeight
from ...language.en.shipped import GRADER, MODELS
from ...language.substance import shipped_ranking
from ..lookup import rows_with
from ..query.filters import Filter
from ..query.matching import matches_text
from ..query.syntax import Query, phrases
from .candidates import define_settled
from .repetitions import likeness, penalties

COMPARED, GRADED = 80, 36
"""Wordings at the top of a list: those that are compared with each other, and of these the ones that are graded."""
MOST_PRINTINGS = 1000
BELOW_THE_TOP = 0.9
"""What is forgiven of a repetition's loss once it has left the top, so that it does not sink among the notices."""


class Settled(NamedTuple):
    id: int
    score: float
    by_grade: float
    """What the cross-encoder added to its log-odds."""
    by_repetition: float

    @property
    def terms(self) -> list[TermWeight]:
        changes = {"[close reading]": self.by_grade, "[repeats a higher row]": self.by_repetition}
        return [TermWeight(name, round(change, 2)) for name, change in changes.items() if round(change, 2)]


def settle(snapshot: Snapshot, query: Query | None, where: Filter) -> list[Settled]:
    """Give the top of the `candidates` new scores, if there is a query. Verdicts and ids choose among those rows."""
    settled = [] if query is None else _settled(snapshot, query, where)
    define_settled(snapshot, {row.id: row.score for row in settled})
    return settled


def _settled(snapshot: Snapshot, query: Query, where: Filter) -> list[Settled]:
    top = _top(snapshot, where)
    texts = list(dict.fromkeys(text for _, _, text in top))[:COMPARED]
    places = {text: at for at, text in enumerate(texts)}
    if not (top := [row for row in top if row[2] in places]):
        return []
    ids, scores, wordings = zip(*((identifier, score, places[text]) for identifier, score, text in top), strict=True)
    chances = np.clip(scores, 1e-6, 1 - 1e-6)
    first = np.log(chances / (1 - chances))
    words = [word for phrase, negated in phrases(query) if not negated for word in phrase.words]
    alike = likeness(texts, set(index_terms(" ".join(words))))
    varied = np.argsort(penalties(first, wordings, alike) - first, kind="stable")
    english = [text for text in dict.fromkeys(top[at][2] for at in varied) if words and not has_run(text)][:GRADED]
    grades = dict(zip(english, _grades(snapshot.root, [(_as_named(query, t), t) for t in english]), strict=True))
    blend = shipped_ranking()["blend"]
    graded = np.array(
        [
            blend["base"] + blend["first pass"] * odds + blend["grade"] * grades[text] if text in grades else odds
            for odds, (_, _, text) in zip(first, top, strict=True)
        ]
    )
    lost = penalties(graded, wordings, alike)
    if len(texts) == COMPARED:
        lost -= BELOW_THE_TOP * np.maximum(lost - np.maximum(graded - first.min(), 0), 0)
    columns = (np.round(1 / (1 + np.exp(lost - graded)), 6), graded - first, -lost)
    return list(map(Settled, ids, *(column.tolist() for column in columns)))


def _top(snapshot: Snapshot, where: Filter) -> list[tuple[int, float, str]]:
    """The id, score and text of the best candidates, the oldest of equals first. Most reprints score the same."""
    kept, parameters = where.kept("verdict", "id")
    sql = f"""SELECT id, score FROM (
            SELECT id, score, first_day, key FROM {kept} WHERE form IS DISTINCT FROM 'advertisement'
            ORDER BY score DESC, first_day, key, id LIMIT {MOST_PRINTINGS})
        QUALIFY dense_rank() OVER (ORDER BY score DESC) <= {COMPARED} ORDER BY score DESC, first_day, key, id"""
    best = snapshot.db.execute(sql, parameters).fetchall()
    rows = rows_with(snapshot, "sentences", "id, text", "id", [identifier for identifier, _ in best])
    texts = {row["id"]: " ".join(row["text"].split()) for row in rows}
    return [(identifier, score, texts[identifier]) for identifier, score in best]


def _as_named(query: Query, text: str) -> str:
    """The topic in plain words. Of alternatives, a sentence is asked about those that it names."""
    wanted = list(dict.fromkeys(phrase for phrase, negated in phrases(query) if not negated))
    named = [phrase for phrase in wanted if matches_text(phrase, text)] if matches_text(query, text) else []
    return " ".join(word for phrase in named or wanted for word in phrase.words)


def _grades(root: Path, pairs: Sequence[tuple[str, str]]) -> list[float]:
    def read(missing: list[tuple[str, str]]) -> list[float]:
        from ...language.en.grading import grade  # slow to import, and a warm cache does without it

        return grade(missing)

    version = version_of(MODELS.parent / "grading.py", MODELS.parent / "word_pieces.py", GRADER)
    return cached(root, version, pairs, read)
