"""Topics worth trying on an archive that one does not know."""

import re
from collections import Counter

from ..index.analyzer import index_terms
from ..index.snapshot import Snapshot
from .matching import to_tantivy
from .query import parse
from .scope import IN_SCOPE, Scope

SAMPLE = 12_000
"""Predictions read."""
LOOKS_AHEAD = 60
"""Days. What is foreseen for next Tuesday is a diary entry and makes a dull example."""
WIDEST = 3000
"""Predictions. A topic with more is too broad for a first look."""
CANDIDATES = 200

# What follows "the" and goes before a verb of prediction is a thing, and so is a run of katakana or kanji.
_SUBJECT = re.compile(
    r"\b[Tt]he (?:[\w-]+ )?(?!will )([a-z]{4,}) (?:will|would|could|should|is|opens?)\b"
    "|([ァ-ヺー]{3,12}|[一-鿿]{3,8})[はがを]"
)
_WORD = re.compile("[a-z]{4,}|[ァ-ヺー]{3,}|[一-鿿]{3,8}")


def examples(snapshot: Snapshot, scope: Scope, limit: int) -> list[str]:
    """Words, each of which finds a prediction in scope. No two share a stem."""
    index = snapshot.indexes["sentences"]
    chosen: dict[tuple[str, ...], str] = {}
    for word in _subjects(snapshot, scope):
        found = to_tantivy(parse(word), index.schema, ["text", "context"]).and_must_match(index.predictions_only())
        if len(chosen) < limit and 0 < index.count(found) <= WIDEST:
            chosen.setdefault(tuple(index_terms(word)), word)
    return list(chosen.values())


def _subjects(snapshot: Snapshot, scope: Scope) -> list[str]:
    """First, those of which most is predicted, and that most often stand in the headline above."""
    sql = f"""WITH chosen AS MATERIALIZED (
            SELECT s.id, key, title FROM sentences s JOIN {IN_SCOPE} a ON a.id = s.article_id
            WHERE prediction AND field = 'text'
            ORDER BY latest - a.last_day < {LOOKS_AHEAD} NULLS LAST, key, s.id LIMIT {SAMPLE})
        SELECT key, title, text FROM chosen JOIN sentences USING (id)"""
    rows = snapshot.rows(sql, scope.parameters)
    subjects = Counter(match[1] or match[2] for row in rows for match in _SUBJECT.finditer(row["text"]))
    named = {
        (word, row["key"])
        for row in rows
        for word in set(_WORD.findall(row["text"])).intersection(_WORD.findall(row["title"].lower()))
        if word in subjects
    }
    articles = Counter(word for word, _ in named)
    return sorted(articles, key=lambda word: (-articles[word] * subjects[word] ** 2, word))[:CANDIDATES]
