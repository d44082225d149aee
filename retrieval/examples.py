"""Topics worth trying on an archive that one does not know."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ..index.analyzer import index_terms
from ..index.snapshot import Snapshot
from .query.matching import to_tantivy
from .query.scope import IN_SCOPE, Scope
from .query.syntax import parse

SAMPLE = 12_000
"""The number of predictions read."""
LOOKS_AHEAD = 60
"""Days. What is foreseen for next Tuesday is a diary entry and makes a dull example."""
WIDEST = 3000
"""Predictions. A topic with more is too broad for a first look."""
CANDIDATES = 200
HEADLINED = 0.15
"""Of the articles that predict something with a word: how many must have it in the headline for it to be a topic."""

# What follows "the" and goes before a verb of prediction is a thing, and so is a run of katakana or kanji.
_SUBJECT = re.compile(
    r"\b[Tt]he (?:[\w-]+ )?(?!will )([a-z]{4,}) (?:will|would|could|should|is|opens?)\b"
    "|([ァ-ヺー]{3,12}|[一-鿿]{3,8})[はがを]"
)
_WORD = re.compile("[a-z]{4,}|[ァ-ヺー]{3,}|[一-鿿]{3,8}")


def examples(snapshot: Snapshot, scope: Scope, limit: int) -> list[str]:
    """Words and pairs of words, each of which finds a prediction in scope. No two share a stem."""
    index = snapshot.indexes["sentences"]
    chosen: list[str] = []
    stems: set[str] = set()
    for topic in _subjects(snapshot, scope):
        found = to_tantivy(parse(topic), index, ["text", "context"]).and_must_match(index.predictions_only())
        if len(chosen) < limit and stems.isdisjoint(index_terms(topic)) and 0 < index.count(found) <= WIDEST:
            chosen.append(topic)
            stems.update(index_terms(topic))
    return chosen


def _subjects(snapshot: Snapshot, scope: Scope) -> list[str]:
    """Likely topics. First come those of which most is predicted, and that most often stand in the headline above."""
    sql = f"""WITH chosen AS MATERIALIZED (
            SELECT s.id, key, title FROM sentences s JOIN {IN_SCOPE} a ON a.id = s.article_id
            WHERE prediction AND field = 'text'
            ORDER BY latest - a.last_day < {LOOKS_AHEAD} NULLS LAST, key, s.id LIMIT {SAMPLE})
        SELECT key, title, text FROM chosen JOIN sentences USING (id)"""
    rows = snapshot.rows(sql, scope.parameters)
    subjects = Counter(match[1] or match[2] for row in rows for match in _SUBJECT.finditer(row["text"]))
    uses = defaultdict(list)
    for row in rows:
        for word in subjects.keys() & _WORD.findall(row["text"]):
            uses[word].append(row)
    named = {
        word: len({row["key"] for row in own if word in _WORD.findall(row["title"].lower())})
        for word, own in uses.items()
    }

    def place(word: str) -> tuple[bool, int, str]:
        is_dull = named[word] < HEADLINED * len({row["key"] for row in uses[word]})
        return is_dull, -named[word] * subjects[word] ** 2, word

    best = sorted((word for word in named if named[word]), key=place)[:CANDIDATES]
    return [_in_full(word, [row["text"] for row in uses[word]]) for word in best]


def _in_full(word: str, sentences: Sequence[str]) -> str:
    """A word with the one before it in most sentences: "ceiling" is no topic, but "debt ceiling" is."""
    pairs = Counter(pair for text in sentences for pair in re.findall(rf"\b[a-z]{{4,}} {word}\b", text)[:1])
    return next((pair for pair, count in pairs.items() if count > max(len(sentences) / 2, 1)), word)
