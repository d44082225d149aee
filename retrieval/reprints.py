"""Articles that are printings of one story. They would otherwise pass for independent reports."""

import re
from collections import defaultdict
from collections.abc import Collection

import pyarrow as pa

from ..index.snapshot import Snapshot

SHARED_TEXT = 0.6
"""Of the shorter article, in sentences that are the same to the letter. Papers cut wire stories to fit."""
MOST_PRINTINGS = 200
"""A sentence in more articles than this is boilerplate."""
COPIED_WORDS = 8
"""A sentence this long does not turn up twice by chance."""
COPIED_SHARE = 0.85
"""Of its words. The rest allows for a dateline, house style and a corrected figure."""


def words_in(sentence: str) -> set[str]:
    return set(re.findall(r"\w+", sentence.lower()))


def is_copy(words: set[str], others: set[str]) -> bool:
    fewer, more = sorted((len(words), len(others)))
    return fewer >= COPIED_WORDS and len(words & others) >= max(COPIED_SHARE * fewer, 0.7 * more)


def reprints(snapshot: Snapshot, article_ids: Collection[int]) -> dict[int, set[int]]:
    """For each of the articles that has any, its other printings among them."""
    if len(article_ids) < 2:
        return {}
    snapshot.db.register("compared", pa.table({"id": pa.array(article_ids, pa.int64())}))
    # Words and figures must both agree, so that stories which only share a template stay apart.
    sql = f"""
        WITH own AS MATERIALIZED (
                SELECT DISTINCT article_id AS id, len(terms) + 1 AS size,
                    hash(terms, regexp_extract_all(text, '[0-9]+')) AS print
                FROM sentences WHERE field = 'text' AND article_id IN (FROM compared)),
            sizes AS (SELECT id, sum(size) AS size FROM own GROUP BY id),
            repeated AS (FROM own QUALIFY count(*) OVER (PARTITION BY print) BETWEEN 2 AND {MOST_PRINTINGS}),
            pairs AS (SELECT a.id AS one, b.id AS other, sum(a.size) AS size
                FROM repeated a JOIN repeated b ON a.print = b.print AND a.id != b.id GROUP BY ALL)
        SELECT one, other FROM pairs JOIN sizes a ON a.id = one JOIN sizes b ON b.id = other
        WHERE pairs.size >= {SHARED_TEXT} * least(a.size, b.size)"""
    printings = defaultdict(set)
    for row in snapshot.rows(sql):
        printings[row["one"]].add(row["other"])
    return printings
