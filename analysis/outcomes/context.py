"""What a claim is restated from: its sentence, the words of its dates, and what came before it."""

from collections import defaultdict
from collections.abc import Sequence

import pyarrow as pa

from ...core.records import Sentence
from ...index.snapshot import Snapshot
from ...language.cores import Wording
from ...retrieval.inspection import prediction_id, stored_sentences
from ...retrieval.lookup import rows_with

CONTEXT = 3
"""Sentences before a claim in which "he" or "the bill" is looked for."""


def wording_of(sentence: Sentence, text: str, before: Sequence[str], title: str) -> Wording:
    """`before` is the article's earlier sentences, in order."""
    dates = [(text[time.start - sentence.start : time.end - sentence.start], time) for time in sentence.times]
    is_headline, target = sentence.field == "title", sentence.refers_to
    return Wording(
        text,
        is_headline,
        tuple(words for words, time in dates if time.type != "SET"),
        tuple(words for words, time in dates if time.is_ahead),
        text[target.start - sentence.start : target.end - sentence.start] if target else "",
        () if is_headline else (*reversed(before[-CONTEXT:]), title),
        tuple(time.period if time.role == "content" else None for _, time in dates if time.type != "SET"),
    )


def stored_wordings(snapshot: Snapshot, names: Sequence[str]) -> dict[str, Wording]:
    """By prediction id, for those that the archive holds."""
    snapshot.db.register(
        "claimed", pa.table({"key": pa.array({name.partition(":")[0] for name in names}, pa.string())})
    )
    articles = {
        row["id"]: row for row in snapshot.rows("SELECT id, key, title FROM articles WHERE key IN (FROM claimed)")
    }
    rows = rows_with(snapshot, "sentences", "id, article_id, field, start, text", "article_id", list(articles))
    texts: dict[int, list[str]] = defaultdict(list)
    places = {}
    for row in sorted(rows, key=lambda row: row["id"]):
        article, before = articles[row["article_id"]], texts[row["article_id"]]
        places[prediction_id(article["key"], row["field"], row["start"])] = (
            row["id"],
            before[-CONTEXT:],
            article["title"],
        )
        before += [row["text"]] * (row["field"] == "text")
    wanted = {name: places[name] for name in names if name in places}
    stored = stored_sentences(snapshot, [identifier for identifier, *_ in wanted.values()])
    return {
        name: wording_of(*stored[identifier], before, title) for name, (identifier, before, title) in wanted.items()
    }
