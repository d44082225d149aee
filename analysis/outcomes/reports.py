"""Finding the later sentences that might settle a claim."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from math import log

import tantivy
from tantivy import Occur

from ...index.fulltext import FullText
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ...language.en import acts
from ...language.en.statements import Statement
from ...language.tokens import mask_stored
from ...records import Sentence
from ...retrieval.inspection import stored_sentences
from ...retrieval.lookup import articles_by_id
from ...retrieval.reprints import is_copy, words_in
from .claims import Claim

SENTENCES, ARTICLES = 40, 6
"""The best of each from each stretch of time."""
OPENING = 4
"""An article's headline and first sentences, where news tells what happened."""
SOON = timedelta(days=30)
TITLE_WEIGHT, RELATED_WEIGHT = 0.4, 0.3


@dataclass(frozen=True)
class Report:
    """A sentence of the archive, with its article's citation."""

    id: int
    sentence: Sentence
    text: str
    article: str
    key: str
    published: str
    source: str | None
    title: str
    url: str | None
    first_day: date
    last_day: date

    @property
    def article_id(self) -> int:
        return self.id >> SENTENCE_BITS

    @property
    def position(self) -> int:
        return self.id % (1 << SENTENCE_BITS)

    @cached_property
    def statement(self) -> Statement:
        return Statement(mask_stored(self.sentence, self.text), is_headline=self.sentence.field == "title")

    @property
    def headline(self) -> Statement:
        return _headline(self.title)


@lru_cache(maxsize=4096)
def _headline(title: str) -> Statement:
    return Statement(title, is_headline=True)


class Question:
    """A claim, made ready to be searched for. Only articles from the next day to `as_of` can answer it."""

    def __init__(self, claim: Claim, as_of: date, snapshot: Snapshot) -> None:
        self.claim = claim
        self.as_of = as_of
        self.statement = Statement.of(claim.text, claim.published, is_headline=claim.text == claim.title)
        self.title_terms = _headline(claim.title).terms
        index = snapshot.indexes["articles"]
        known = index.within("day", 0, as_of.toordinal())
        total = index.count(known)

        def holding(form: str) -> int:
            """Later articles must not change a verdict, even by how common they make a word."""
            if total == index.searcher.num_docs:
                return index.searcher.doc_freq("text", form)
            return index.count(any_of(index, ["text"], {form: 1}, known))

        terms = self.statement.terms | self.title_terms
        self.articles = {term: sum(map(holding, acts.index_terms(term))) for term in terms}
        # From 0.1 to 1, so that archives of any size give like values.
        self.rarity = {term: max(1 - 0.9 * log(1 + n) / log(total + 100), 0.1) for term, n in self.articles.items()}

    def weighted_terms(self) -> Mapping[str, float]:
        statement = self.statement
        boosts: dict[str, float] = dict.fromkeys(self.title_terms, TITLE_WEIGHT)
        if statement.act is not None:
            done, contrary = acts.related(statement.lemmas[statement.act])
            boosts |= dict.fromkeys(done | contrary, RELATED_WEIGHT)
        boosts |= dict.fromkeys(statement.terms, 0.7) | dict.fromkeys(statement.subject() | statement.object(), 1.0)
        if statement.act is not None:
            boosts[statement.lemmas[statement.act]] = 1.2
        return {form: weight for term, weight in sorted(boosts.items()) for form in sorted(acts.index_terms(term))}

    def admissible(self, reports: Iterable[Report]) -> list[Report]:
        """Oldest first, without what `as_of` hides and without reprints of the claim's own story."""
        claim, words = self.claim, words_in(self.claim.text)
        visible = [report for report in reports if report.last_day <= self.as_of]
        reprinted = {
            report.key
            for report in visible
            if (report.sentence.prediction and is_copy(words, words_in(report.text)) and report.position < OPENING)
            or (report.title == claim.title and len(claim.title.split()) > 3)
        }
        reprinted |= {printing.id.partition(":")[0] for printing in claim.printings}
        kept = (r for r in visible if r.key not in reprinted and words_in(r.text) != words)
        return sorted(kept, key=lambda report: (report.first_day, report.key, report.position))

    def stretches(self) -> list[tuple[date, date]]:
        """All the time since, the weeks after the claim, and those after its target."""
        start = self.claim.published.last_day + timedelta(days=1)
        ends = [(start, self.as_of), (start, start + SOON)]
        if (target := self.claim.target) and target.first_day <= self.as_of:
            ends.append((max(start, target.first_day), min(target.last_day, date.max - SOON) + SOON / 6))
        return [(first, min(last, self.as_of)) for first, last in ends if first <= min(last, self.as_of)]


def any_of(index: FullText, fields: Sequence[str], weights: Mapping[str, float], among: tantivy.Query) -> tantivy.Query:
    terms = [
        (Occur.Should, tantivy.Query.boost_query(tantivy.Query.term_query(index.schema, field, term, "freq"), weight))
        for term, weight in weights.items()
        for field in fields
    ]
    return tantivy.Query.boolean_query(terms).and_must_match(among)


def search_later(snapshot: Snapshot, question: Question) -> dict[int, float]:
    """Sentence ids, each with its article's likeness to the claim as a share of the best article's.

    A report often names its subject only in the headline, so articles are searched as well as sentences.
    """
    sentences, articles = snapshot.indexes["sentences"], snapshot.indexes["articles"]
    weights = question.weighted_terms()
    ids: set[int] = set()
    alike: dict[int, float] = {}
    for first, last in question.stretches():
        days = first.toordinal(), last.toordinal()
        ids.update(sentences.best(any_of(sentences, ["text"], weights, sentences.within("day", *days)), SENTENCES))
        alike |= articles.best(any_of(articles, ["title", "text"], weights, articles.within("day", *days)), ARTICLES)
    ids.update((article << SENTENCE_BITS) + position for article in alike for position in range(OPENING))
    if not ids:
        return {}
    holders = tantivy.Query.term_set_query(articles.schema, "article", list({i >> SENTENCE_BITS for i in ids}))
    alike = articles.best(
        any_of(articles, ["title", "text"], weights, tantivy.Query.const_score_query(holders, 0)), len(ids)
    )
    return {i: alike.get(i >> SENTENCE_BITS, 0) / max(alike.values(), default=1) for i in ids}


def fetch_reports(snapshot: Snapshot, ids: Iterable[int]) -> dict[int, Report]:
    """One pass over the tables, however many claims asked."""
    sentences = stored_sentences(snapshot, list(set(ids)))
    articles = articles_by_id(snapshot, list({i >> SENTENCE_BITS for i in sentences}), "first_day", "last_day")
    return {i: Report(i, *stored, **articles[i >> SENTENCE_BITS]) for i, stored in sentences.items()}
