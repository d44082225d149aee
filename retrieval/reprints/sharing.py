"""Narrowing an archive down to the articles that could be printings of a few given ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import pyarrow as pa
from tantivy import Occur, Query

from ...index.schema import SENTENCE_BITS
from ...index.searching import SearchIndex
from ...index.snapshot import Snapshot
from ..lookup import define_rows
from .stories import ENOUGH

SHORTEST_CUT = 100
"""Characters. A longer story is not looked for in less, such as an opening "Advertisement:"."""
COMMON = 200
"""Articles. A template that is in more, such as a footer's, is not by itself a reason to look at them."""
SCANNED_PER_LOOKUP = 400
"""A pass over the table reads so many sentences in the time that the index takes to look one up."""


class _Wanted(NamedTuple):
    sizes: Counter[int]
    """Of an article's sentences, by template."""
    asked: set[int]
    """The templates of the sentences whose printings are sought."""


def sharing_articles(snapshot: Snapshot, ids: Collection[int]) -> set[int]:
    """The articles of some sentences, and those that share enough text with one for either to be a printing."""
    own = {identifier >> SENTENCE_BITS for identifier in ids}
    sql = f"""SELECT id, template, "end" - start FROM {snapshot.only("sentences", "article_id", own)}
        WHERE field = 'text' AND template IS NOT NULL"""
    wanted: dict[int, _Wanted] = defaultdict(lambda: _Wanted(Counter(), set()))
    for identifier, template, size in (rows := snapshot.db.execute(sql).fetchall()):
        (article := wanted[identifier >> SENTENCE_BITS]).sizes[template] += size
        article.asked.update([template] * (identifier in ids))
    index, sentences = snapshot.indexes.get("articles"), sum(segment.sentences for segment in snapshot.segments)
    if index and index.has("templates") and len(rows) * SCANNED_PER_LOOKUP < sentences:
        return own.union(*(_by_index(index, article) for article in wanted.values()))
    return own | _by_table(snapshot, wanted)


def _by_index(index: SearchIndex, article: _Wanted) -> Iterator[int]:
    holders = {template: index.holders("templates", str(template)) for template in article.sizes}
    shared, length = {t: size for t, size in article.sizes.items() if holders[t] > 1}, article.sizes.total()
    common = {t: size for t, size in shared.items() if holders[t] > COMMON and t not in article.asked}
    assumed = sum(common.values()) if sum(common.values()) < ENOUGH * length else 0
    terms = ((str(template), size) for template, size in shared.items() if not (assumed and template in common))
    clauses = [
        (Occur.Should, Query.const_score_query(Query.term_query(index.schema, "templates", term, "basic"), size))
        for term, size in terms
    ]
    if clauses:
        found = index.hits(Query.boolean_query(clauses), "size")
        for size, identifier, theirs in zip(*(column.to_pylist() for column in found.columns), strict=True):
            if size + assumed >= ENOUGH * min(length, max(theirs, SHORTEST_CUT)):
                yield identifier


def _by_table(snapshot: Snapshot, wanted: Mapping[int, _Wanted]) -> set[int]:
    """An article reaches at least to the end of its last shared sentence, so a common footer is not enough."""
    lengths = ((article.sizes, article.sizes.total()) for article in wanted.values())
    templates = [(template, length) for sizes, length in lengths for template in sizes]
    define_rows(snapshot, "templates", templates, pa.schema({"template": pa.uint32(), "length": pa.int32()}))
    sql = f"""SELECT article_id
        FROM sentences JOIN (SELECT template, min(length) AS length FROM templates GROUP BY 1) USING (template)
        GROUP BY 1
        HAVING sum("end" - start) >= {ENOUGH} * least(min(length), greatest(max("end"), {SHORTEST_CUT}))"""
    return set(snapshot.table(sql)["article_id"].to_pylist())
