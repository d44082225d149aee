"""Where candidates come from: the index itself, or the snippets of the search API."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa

from ...core.records import Article, Field, Period, Published
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ...language.en.detector.clutter import is_clutter
from ...language.events import grammar
from ...language.marked import Flags, numbered
from ...language.registry import is_analysed
from ...language.tokens import Integers
from ..lookup import articles_by_id, rows_with
from ..query.matching import highlights, matches_text, to_tantivy
from ..query.scope import IN_SCOPE, Scope
from ..query.syntax import Query
from ..search import Hit
from ..snippets import GAP
from .candidates import (
    Candidate,
    Candidates,
    Columnar,
    Objects,
    Quoted,
    YearMentions,
    by_year,
    candidates,
    objects,
    year_mentions,
    year_of,
)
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


class SnippetMention(NamedTuple):
    """A candidate in a snippet or a title, and where it was printed."""

    candidate: Candidate
    article: Mapping[str, Any]
    field: Field
    is_prediction: bool


@dataclass(frozen=True)
class CandidateMentions(Columnar):
    """Candidates, and where each was printed. An id or a start that a snippet does not tell is -1."""

    candidates: Candidates
    articles: Objects
    article_ids: Integers
    in_title: Flags
    starts: Integers
    is_prediction: Flags
    is_lead: Flags
    """Whether the topic is only understood, from the headline and the sentence before."""

    @classmethod
    def of(cls, each: Sequence[SnippetMention]) -> Self:
        unknown = np.full(len(each), -1)
        return cls(
            Candidates.of([one.candidate for one in each]),
            objects(one.article for one in each),
            unknown,
            np.array([one.field == "title" for one in each], bool),
            unknown,
            np.array([one.is_prediction for one in each], bool),
            np.zeros(len(each), bool),
        )

    def __len__(self) -> int:
        return len(self.articles)

    def oldest_first(self) -> Integers:
        """An order that is the same in any archive of the same articles. Snippets of one field keep theirs."""
        codes, articles = numbered((article["published"], article["key"]) for article in self.articles)
        ranks = np.argsort(sorted(range(len(articles)), key=articles.__getitem__))
        return np.lexsort((self.starts, ~self.in_title, ranks[codes]))

    def mention(self, at: int, *, reprint: bool) -> Mention:
        article, sentence, dates = self.articles[at], self.candidates.sentences[at], self.candidates.dates
        start = int(self.starts[at])
        return Mention(
            article["article"],
            article["key"],
            article["published"],
            article["source"],
            article["title"],
            "title" if self.in_title[at] else "text",
            None if start < 0 else start,
            None if start < 0 else start + len(sentence),
            sentence,
            sentence[dates.starts[at] : dates.ends[at]],
            dates.periods[at].first_day,
            dates.periods[at].last_day,
            bool(dates.ahead[at]),
            reprint,
        )


def from_index(snapshot: Snapshot, topic: str, query: Query, scope: Scope) -> CandidateMentions:
    """Every matching sentence that has a date in one year, written out or relative, and the leads that imply one.

    Captions and rejected sentences are left out.
    """
    table = _dated_sentences(snapshot, query, scope)
    column = {name: table[name].to_numpy() for name in table.column_names}
    periods, years = _periods(table)
    kept = np.flatnonzero((years > 0) & ~np.array(is_clutter(column["text"].tolist()), bool))
    _, firsts, rows = np.unique(column["id"][kept], return_index=True, return_inverse=True)
    dates = YearMentions(column["at"], column["until"], years, periods, column["is_ahead"]).take(kept)
    nearest, marks = by_year(rows, dates, places(query, column["text"][kept[firsts]].tolist()))
    column = {name: values[kept[nearest]] for name, values in column.items()}
    article_ids = column["id"] >> SENTENCE_BITS
    by_id = articles_by_id(snapshot, np.unique(article_ids).tolist(), "language", scope=scope)
    articles = objects(map(by_id.get, article_ids.tolist()))
    titles, languages = (objects(article[name] for article in articles) for name in ("title", "language"))
    found = Candidates(column["text"], titles, languages, objects([topic] * len(articles)), dates.take(nearest), marks)
    printed = (column[name] for name in ("in_title", "start", "prediction", "is_lead"))
    # Only a lead's first year counts.
    wanted = np.flatnonzero(~column["is_lead"] | (np.diff(column["id"], prepend=-1) != 0))
    return CandidateMentions(found, articles, article_ids, *printed).take(wanted)


def _dated_sentences(snapshot: Snapshot, query: Query, scope: Scope) -> pa.Table:
    """A row for each date in the sentences that match and in the leads, in order."""
    index = snapshot.indexes["sentences"]
    snapshot.db.register("hits", index.hits(to_tantivy(query, index, ["text"])))
    chosen = "SELECT id, false AS is_lead FROM hits"
    languages = snapshot.table("SELECT DISTINCT language FROM articles WHERE analysed")["language"].to_pylist()
    if omitting := [code for code in languages if is_analysed(code) and grammar(code).omits_topics]:
        _define_leads(snapshot, omitting)
        chosen += " UNION ALL SELECT id, true FROM leads"
    return snapshot.table(
        f"""SELECT s.id, s.text, s.field = 'title' AS in_title, s.start, s.prediction, is_lead,
            (t.start - s.start)::BIGINT AS at, (t."end" - s.start)::BIGINT AS until,
            t.earliest, t.latest, t.modifier, direction = 'future' AS is_ahead
        FROM ({chosen}) c JOIN times t ON t.sentence_id = c.id JOIN sentences s ON s.id = c.id
        SEMI JOIN {IN_SCOPE} a ON a.id = t.article_id
        WHERE role = 'content' AND t.earliest IS NOT NULL {"AND s.id NOT IN (FROM rejected)" * bool(snapshot.rejected)}
        ORDER BY s.id, t.start""",
        scope.parameters,
    )


def _define_leads(snapshot: Snapshot, languages: Sequence[str]) -> None:
    """Second sentences, where headline and first sentence are among the `hits` but have no date."""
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


def _periods(table: pa.Table) -> tuple[Objects, Integers]:
    """Each row's period, and the one year that it belongs to, or 0."""
    columns = (table[name].to_numpy().tolist() for name in ("earliest", "latest", "modifier"))
    codes, distinct = numbered(zip(*columns, strict=True))
    periods = objects(Period(*own) for own in distinct)
    return periods[codes], np.array([year_of(period) or 0 for period in periods], np.int64)[codes]


def languages_of(snapshot: Snapshot, query: Query, scope: Scope) -> list[str]:
    """The languages of the analysed articles that match."""
    index = snapshot.indexes["articles"]
    snapshot.db.register("hits", index.hits(to_tantivy(query, index, ("title", "text"))))
    sql = f"SELECT DISTINCT language FROM hits JOIN {IN_SCOPE} USING (id) WHERE analysed ORDER BY language"
    return [row["language"] for row in snapshot.rows(sql, scope.parameters)]


def from_snippets(snapshot: Snapshot, hits: Sequence[Hit], topic: str, query: Query) -> Iterator[SnippetMention]:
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
                    yield SnippetMention(candidate, vars(hit), field, sentence.prediction)


def _rejected_texts(snapshot: Snapshot) -> dict[str, list[str]]:
    """By article key, the sentences that people have rejected, without their spaces."""
    rows = rows_with(snapshot, "sentences", "article_id, text", "id", snapshot.rejected)
    articles, texts = articles_by_id(snapshot, [row["article_id"] for row in rows]), defaultdict(list)
    for row in rows:
        texts[articles[row["article_id"]]["key"]].append("".join(row["text"].split()))
    return texts


def without_recuts(found: Iterable[SnippetMention]) -> list[SnippetMention]:
    """Two calls may cut one sentence differently. Its longest piece stands for it."""
    kept: dict[tuple[str, int], list[tuple[SnippetMention, set[tuple[str, ...]]]]] = defaultdict(list)
    for one in sorted(found, key=lambda one: -len(one.candidate.sentence)):
        words = grammar(one.candidate.language).chunks(one.candidate.sentence)
        runs = {tuple(words[at : at + SHARED_RUN]) for at in range(max(len(words) - SHARED_RUN + 1, 1))}
        others = kept[one.article["key"], one.candidate.year]
        if all(runs.isdisjoint(theirs) or other.field != one.field for other, theirs in others):
            others.append((one, runs))
    return [one for same in kept.values() for one, _ in same]
