"""Topics worth trying on an archive that one does not know."""

import re
from collections import Counter
from collections.abc import Iterator

from ..index.analyzer import index_terms
from ..index.snapshot import Snapshot
from .matching import to_tantivy
from .query import parse
from .scope import IN_SCOPE, Scope

SAMPLE = 4000
"""Predictions read."""
LOOKS_AHEAD = 60
"""Days. What is foreseen for next Tuesday is a diary entry and makes a dull example."""
WIDEST = 1500
"""Predictions. A topic with more is too broad for a first look."""
CANDIDATES = 200

# A word after "the" that ends its phrase is a noun, and so is a run of katakana or kanji.
_SUBJECT = re.compile(
    r"\b[Tt]he (?:[\w-]+ )?([a-z]{4,})(?= (?:will|would|could|is|by|in|to)\b|[,.])"
    r"|(?<=[a-z,] )((?:[A-Z][A-Za-z]{2,} ){0,2}[A-Z][A-Za-z]{3,})"
    r"|([ァ-ヺー]{3,}|[一-鿿]{3,8})"
)


def examples(snapshot: Snapshot, scope: Scope, limit: int) -> list[str]:
    """Queries, each of which finds a prediction in scope. No two share a word."""
    index = snapshot.indexes["sentences"]
    chosen: list[str] = []
    used: set[str] = set()
    for subject in _subjects(snapshot, scope):
        query, terms = f'"{subject}"' if " " in subject else subject, index_terms(subject)
        found = to_tantivy(parse(query), index.schema, ["text", "context"]).and_must_match(index.predictions_only())
        if len(chosen) < limit and used.isdisjoint(terms) and 0 < index.count(found) <= WIDEST:
            chosen.append(query)
            used.update(terms)
    return chosen


def _subjects(snapshot: Snapshot, scope: Scope) -> list[str]:
    """Those of most articles first."""
    sql = f"""WITH chosen AS MATERIALIZED (
            SELECT s.id, key, title FROM sentences s JOIN {IN_SCOPE} a ON a.id = s.article_id
            WHERE prediction AND field = 'text' AND latest IS NOT NULL
            ORDER BY latest - a.last_day < {LOOKS_AHEAD}, key, s.id LIMIT {SAMPLE})
        SELECT key, title, text, start, target_start, target_end FROM chosen JOIN sentences USING (id)"""
    named = set()
    for row in snapshot.rows(sql, scope.parameters):
        text, start = row["text"], row["start"]
        undated = f"{text[: row['target_start'] - start]};{text[row['target_end'] - start :]}"
        named |= {(subject, row["key"]) for subject in _shared(undated, row["title"])}
    articles = Counter(subject for subject, _ in named)
    return sorted(articles, key=lambda subject: (-articles[subject], subject))[:CANDIDATES]


def _shared(sentence: str, title: str) -> Iterator[str]:
    for match in _SUBJECT.finditer(sentence):
        subject = match[1] or match[2] or match[3]
        if subject.lower() in title.lower():
            yield subject
