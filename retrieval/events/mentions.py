"""Where candidates come from: the index itself, or the snippets of the search API."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from ...core.records import Article, Field, Period, Published
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ...language.events import grammar
from ..lookup import articles_by_id
from ..query.matching import highlights, matches_text, to_tantivy
from ..query.scope import IN_SCOPE, Scope
from ..query.syntax import Query
from ..search import Hit
from ..snippets import GAP
from .candidates import Candidate, Quoted, YearMention, candidates, year_mentions, year_of
from .places import places

SHARED_RUN = 6
"""Words in a row that show two pieces of an article to overlap."""


@dataclass(frozen=True, slots=True)
class Mention:
    """One sentence that reports an event. A snippet's piece of a sentence has no offsets."""

    article: str
    key: str
    published: str
    source: str | None
    title: str
    field: Field
    start: int | None
    end: int | None
    sentence: str
    date_text: str
    earliest: date
    latest: date
    foreseen: bool
    """Whether the date still lay ahead when this was published."""
    reprint: bool = False
    """Whether it repeats an earlier mention, and so adds no attention."""


class CandidateMention(NamedTuple):
    """A mention, with the candidate that the filter and the clustering judge it by."""

    candidate: Candidate
    mention: Mention
    is_prediction: bool
    article_id: int | None = None


def _mention(candidate: Candidate, article: Mapping[str, Any], field: Field, start: int | None) -> Mention:
    sentence, time = candidate.sentence, candidate.mention
    return Mention(
        article["article"],
        article["key"],
        article["published"],
        article["source"],
        article["title"],
        field,
        start,
        None if start is None else start + len(sentence),
        sentence,
        sentence[time.start : time.end],
        time.period.first_day,
        time.period.last_day,
        time.is_ahead,
    )


def from_index(snapshot: Snapshot, topic: str, query: Query, scope: Scope) -> Iterator[CandidateMention]:
    """Every matching sentence that has a date in one year, written out or relative."""
    index = snapshot.indexes["sentences"]
    snapshot.db.register("hits", index.hits(to_tantivy(query, index, ["text"])))
    table = snapshot.table(
        f"""SELECT s.id, s.text, s.field, s.start, s.prediction, t.start - s.start AS at, t."end" - s.start AS until,
            t.earliest, t.latest, t.modifier, direction = 'future' AS is_ahead
        FROM hits JOIN times t ON t.sentence_id = hits.id JOIN sentences s ON s.id = hits.id
        SEMI JOIN {IN_SCOPE} a ON a.id = t.article_id
        WHERE role = 'content' AND t.earliest IS NOT NULL ORDER BY s.id, t.start""",
        scope.parameters,
    )
    dates = _dates(table)
    firsts = np.flatnonzero(np.diff(table["id"].to_numpy(), prepend=-1))
    ids, texts, *rest = map(_values, table.select(["id", "text", "field", "start", "prediction"]).take(firsts).columns)
    articles = articles_by_id(snapshot, list({i >> SENTENCE_BITS for i in ids}), "language", scope=scope)
    spans = pairwise([*firsts.tolist(), len(table)])
    for identifier, text, field, start, is_prediction, matches, (first, end) in zip(
        ids, texts, *rest, places(query, texts), spans, strict=True
    ):
        article_id = identifier >> SENTENCE_BITS
        article = articles[article_id]
        quoted = Quoted(text, article["title"], article["language"])
        for candidate in candidates(quoted, topic, matches, [mention for mention in dates[first:end] if mention]):
            yield CandidateMention(candidate, _mention(candidate, article, field, start), is_prediction, article_id)


def _values(column: pa.ChunkedArray) -> list[Any]:
    """A column as a list, several times faster than `to_pylist`. A column of numbers must have no nulls."""
    values: list[Any] = column.to_numpy().tolist()
    return values


def _dates(table: pa.Table) -> list[YearMention | None]:
    """The date of each row, or None where its period is not in one year."""

    def dated(at: int, until: int, earliest: date, latest: date, modifier: Any, is_ahead: bool) -> YearMention | None:
        year = year_of(period := Period(earliest, latest, modifier))
        return YearMention(at, until, year, period, is_ahead) if year else None

    return list(
        map(dated, *map(_values, table.select(["at", "until", "earliest", "latest", "modifier", "is_ahead"]).columns))
    )


def languages_of(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    """The languages of the analysed articles that match."""
    index = snapshot.indexes["articles"]
    snapshot.db.register("hits", index.hits(to_tantivy(query, index, ("title", "text"))))
    sql = f"SELECT DISTINCT language FROM hits JOIN {IN_SCOPE} USING (id) WHERE analysed ORDER BY language"
    return _values(snapshot.table(sql, scope.parameters)["language"])


def from_snippets(snapshot: Snapshot, hits: Sequence[Hit], topic: str, query: Query) -> Iterator[CandidateMention]:
    """As in the paper: only titles and snippets are read, and only years that are written out count."""
    from ...language.annotation import annotate

    sql = "SELECT key, language FROM articles WHERE key IN (SELECT unnest($keys::VARCHAR[]))"
    languages = {row["key"]: row["language"] for row in snapshot.rows(sql, {"keys": [hit.key for hit in hits]})}
    pieces: dict[tuple[str, Field, str], Hit] = {}
    for hit in hits:
        pieces[hit.key, "title", hit.title] = hit
        pieces |= {(hit.key, "text", piece.strip()): hit for piece in hit.snippet.split(GAP)}
    articles = [Article(Published.fromisoformat(hit.published), "", text) for (_, _, text), hit in pieces.items()]
    annotated = annotate(articles, [languages[key] for key, _, _ in pieces]).sentences
    for ((key, field, text), hit), sentences in zip(pieces.items(), annotated, strict=True):
        for sentence in sentences:
            words, language = text[sentence.start : sentence.end], languages[key]
            mentions = [m for m in year_mentions(sentence.times, sentence.start) if m.is_written_in(words, language)]
            if mentions and matches_text(query, words):
                for candidate in candidates(
                    Quoted(words, hit.title, language), topic, highlights(query, words), mentions
                ):
                    yield CandidateMention(candidate, _mention(candidate, vars(hit), field, None), sentence.prediction)


def without_recuts(found: Iterable[CandidateMention]) -> list[CandidateMention]:
    """Two calls may cut one sentence differently. Its longest piece stands for it."""
    kept: dict[tuple[str, int], list[tuple[CandidateMention, set[tuple[str, ...]]]]] = defaultdict(list)
    for one in sorted(found, key=lambda one: -len(one.mention.sentence)):
        words = grammar(one.candidate.language).chunks(one.mention.sentence)
        runs = {tuple(words[at : at + SHARED_RUN]) for at in range(max(len(words) - SHARED_RUN + 1, 1))}
        others = kept[one.mention.key, one.candidate.year]
        if all(runs.isdisjoint(theirs) or other.mention.field != one.mention.field for other, theirs in others):
            others.append((one, runs))
    return [one for same in kept.values() for one, _ in same]
