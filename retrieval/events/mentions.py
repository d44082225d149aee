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
from ...language.en.detector.clutter import is_clutter
from ...language.events import grammar
from ...language.registry import is_analysed
from ..lookup import articles_by_id, rows_with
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
    """A candidate, and where it was printed."""

    candidate: Candidate
    article: Mapping[str, Any]
    field: Field
    start: int | None
    is_prediction: bool
    article_id: int | None = None
    is_lead: bool = False
    """Whether the topic is only understood, from the headline and the sentence before."""

    def oldest_first(self) -> tuple[object, ...]:
        """An order that is the same in any archive of the same articles."""
        article = self.article
        return article["published"], article["key"], self.field != "title", self.start or 0, self.candidate.sentence

    def mention(self, *, reprint: bool) -> Mention:
        sentence, time, start = self.candidate.sentence, self.candidate.mention, self.start
        return Mention(
            self.article["article"],
            self.article["key"],
            self.article["published"],
            self.article["source"],
            self.article["title"],
            self.field,
            start,
            None if start is None else start + len(sentence),
            sentence,
            sentence[time.start : time.end],
            time.period.first_day,
            time.period.last_day,
            time.is_ahead,
            reprint,
        )


def from_index(snapshot: Snapshot, topic: str, query: Query, scope: Scope) -> list[CandidateMention]:
    """Every matching sentence that has a date in one year, written out or relative, and the leads that imply one."""
    index = snapshot.indexes["sentences"]
    snapshot.db.register("hits", index.hits(to_tantivy(query, index, ["text"])))
    found = list(_dated(snapshot, "hits", topic, query, scope))
    languages = _values(snapshot.table("SELECT DISTINCT language FROM articles WHERE analysed")["language"])
    if omitting := [code for code in languages if is_analysed(code) and grammar(code).omits_topics]:
        found += _leads(snapshot, topic, query, scope, omitting)
    return found


def _leads(
    snapshot: Snapshot, topic: str, query: Query, scope: Scope, languages: Sequence[str]
) -> Iterator[CandidateMention]:
    """The first date of a second sentence, where headline and first sentence are among the `hits` but have no date."""
    snapshot.define(
        "leads",
        """WITH headed AS (SELECT s.article_id FROM sentences s SEMI JOIN hits USING (id)
                SEMI JOIN articles a ON a.id = s.article_id AND list_contains($languages::VARCHAR[], a.language)
                WHERE s.field = 'title'),
            opening AS (SELECT article_id, min(id) AS first FROM sentences SEMI JOIN headed USING (article_id)
                WHERE field = 'text' GROUP BY 1)
        SELECT first + 1 AS id FROM opening o
        WHERE first IN (SELECT id FROM hits) AND first + 1 NOT IN (SELECT id FROM hits) AND NOT EXISTS (
            FROM times t WHERE t.article_id = o.article_id AND sentence_id <= first
                AND role = 'content' AND earliest IS NOT NULL)""",
        {"languages": list(languages)},
    )
    seen = set()
    for found in _dated(snapshot, "leads", topic, query, scope):
        if found.article_id not in seen:
            seen.add(found.article_id)
            yield found._replace(is_lead=True)


def _dated(snapshot: Snapshot, chosen: str, topic: str, query: Query, scope: Scope) -> Iterator[CandidateMention]:
    """The candidates in the sentences that the relation `chosen` names, less captions and those rejected."""
    table = snapshot.table(
        f"""SELECT s.id, s.text, s.field, s.start, s.prediction, t.start - s.start AS at, t."end" - s.start AS until,
            t.earliest, t.latest, t.modifier, direction = 'future' AS is_ahead
        FROM {chosen} c JOIN times t ON t.sentence_id = c.id JOIN sentences s ON s.id = c.id
        SEMI JOIN {IN_SCOPE} a ON a.id = t.article_id
        WHERE role = 'content' AND t.earliest IS NOT NULL {"AND s.id NOT IN (FROM rejected)" * bool(snapshot.rejected)}
        ORDER BY s.id, t.start""",
        scope.parameters,
    )
    dates = _dates(table)
    firsts = np.flatnonzero(np.diff(table["id"].to_numpy(), prepend=-1))
    ids, texts, *rest = map(_values, table.select(["id", "text", "field", "start", "prediction"]).take(firsts).columns)
    articles = articles_by_id(snapshot, list({i >> SENTENCE_BITS for i in ids}), "language", scope=scope)
    spans = pairwise([*firsts.tolist(), len(table)])
    for identifier, text, field, start, is_prediction, matches, (first, end), is_caption in zip(
        ids, texts, *rest, places(query, texts), spans, is_clutter(texts), strict=True
    ):
        if is_caption:
            continue
        article_id = identifier >> SENTENCE_BITS
        article = articles[article_id]
        quoted = Quoted(text, article["title"], article["language"])
        for candidate in candidates(quoted, topic, matches, list(filter(None, dates[first:end]))):
            yield CandidateMention(candidate, article, field, start, is_prediction, article_id)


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
    rejected = _rejected_texts(snapshot)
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
            is_rejected = any("".join(words.split()) in whole for whole in rejected.get(key, ()))
            if mentions and matches_text(query, words) and not is_rejected:
                for candidate in candidates(
                    Quoted(words, hit.title, language), topic, highlights(query, words), mentions
                ):
                    yield CandidateMention(candidate, vars(hit), field, None, sentence.prediction)


def _rejected_texts(snapshot: Snapshot) -> dict[str, list[str]]:
    """By article key, the sentences that people have rejected, without their spaces."""
    rows = rows_with(snapshot, "sentences", "article_id, text", "id", snapshot.rejected)
    articles, texts = articles_by_id(snapshot, [row["article_id"] for row in rows]), defaultdict(list)
    for row in rows:
        texts[articles[row["article_id"]]["key"]].append("".join(row["text"].split()))
    return texts


def without_recuts(found: Iterable[CandidateMention]) -> list[CandidateMention]:
    """Two calls may cut one sentence differently. Its longest piece stands for it."""
    kept: dict[tuple[str, int], list[tuple[CandidateMention, set[tuple[str, ...]]]]] = defaultdict(list)
    for one in sorted(found, key=lambda one: -len(one.candidate.sentence)):
        words = grammar(one.candidate.language).chunks(one.candidate.sentence)
        runs = {tuple(words[at : at + SHARED_RUN]) for at in range(max(len(words) - SHARED_RUN + 1, 1))}
        others = kept[one.article["key"], one.candidate.year]
        if all(runs.isdisjoint(theirs) or other.field != one.field for other, theirs in others):
            others.append((one, runs))
    return [one for same in kept.values() for one, _ in same]
