"""Finding the later sentences that might settle a claim."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from math import log

import tantivy
from tantivy import Occur

from ...core.records import Sentence
from ...index.analyzer import indexable
from ...index.cjk import has_run
from ...index.fulltext import FullText
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ...language.identification import analysed_language
from ...language.statements import Statement, read_statement, reading
from ...language.tokens import mask_stored
from ...retrieval.inspection import stored_sentences
from ...retrieval.lookup import articles_by_id
from ...retrieval.query.matching import term_query
from ...retrieval.reprints.stories import is_copy, words_in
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
    language: str

    @property
    def article_id(self) -> int:
        return self.id >> SENTENCE_BITS

    @property
    def position(self) -> int:
        return self.id % (1 << SENTENCE_BITS)

    @cached_property
    def statement(self) -> Statement:
        return reading(self.language)(mask_stored(self.sentence, self.text), is_headline=self.sentence.field == "title")

    @property
    def headline(self) -> Statement:
        return _headline(self.language, self.title)


@lru_cache(maxsize=4096)
def _headline(language: str, title: str) -> Statement:
    return reading(language)(title, is_headline=True)


class Question:
    """A claim, made ready to be searched for. Articles in its language from the next day to `as_of` can answer it."""

    def __init__(self, claim: Claim, as_of: date, snapshot: Snapshot) -> None:
        self.claim = claim
        self.as_of = as_of
        self.language = analysed_language(f"{claim.title}\n{claim.text}")
        self.statement = read_statement(
            self.language, claim.text, claim.published, is_headline=claim.text == claim.title
        )
        self.headline = _headline(self.language, claim.title)
        self.title_terms = self.headline.terms
        index = snapshot.indexes["articles"]
        known = index.within("day", 0, as_of.toordinal())
        total = index.count(known)

        def holding(form: str) -> int:
            """Later articles must not change a verdict, even by how common they make a word."""
            if total == index.searcher.num_docs:
                return holders(index, form)
            return index.count(any_of(index, ["text"], {form: 1}, known))

        terms = self.statement.terms | self.title_terms
        self.articles = {term: sum(map(holding, self.statement.acts.spellings(term))) for term in terms}
        # From 0.1 to 1, so that archives of any size give like values.
        self.rarity = {term: max(1 - 0.9 * log(1 + n) / log(total + 100), 0.1) for term, n in self.articles.items()}

    def weighted_terms(self) -> Mapping[str, float]:
        statement, acts = self.statement, self.statement.acts
        boosts: dict[str, float] = dict.fromkeys(self.title_terms, TITLE_WEIGHT)
        if statement.act is not None:
            done, contrary = acts.related(statement.lemmas[statement.act])
            boosts |= dict.fromkeys(done | contrary, RELATED_WEIGHT)
        boosts |= dict.fromkeys(statement.terms, 0.7) | dict.fromkeys(statement.subject() | statement.object(), 1.0)
        if statement.act is not None:
            boosts[statement.lemmas[statement.act]] = 1.2
        return {form: weight for term, weight in sorted(boosts.items()) for form in sorted(acts.spellings(term))}

    def can_see(self, report: Report) -> bool:
        return report.last_day <= self.as_of and report.language == self.language

    def admissible(self, reports: Iterable[Report]) -> list[Report]:
        """Oldest first, without what `as_of` hides and without reprints of the claim's own story."""
        claim, words = self.claim, wording(self.claim.text)
        visible = [report for report in reports if self.can_see(report)]
        reprinted = {
            report.key
            for report in visible
            if (report.sentence.prediction and is_copy(words, wording(report.text)) and report.position < OPENING)
            or (report.title == claim.title and _is_telling(claim.title))
        }
        reprinted |= {printing.id.partition(":")[0] for printing in claim.printings}
        kept = (r for r in visible if r.key not in reprinted and wording(r.text) != words)
        return sorted(kept, key=lambda report: (report.first_day, report.key, report.position))

    def stretches(self) -> list[tuple[date, date]]:
        """All the time since, the weeks after the claim, and those after its target."""
        start = self.claim.published.last_day + timedelta(days=1)
        ends = [(start, self.as_of), (start, start + SOON)]
        if (target := self.claim.target) and target.first_day <= self.as_of:
            ends.append((max(start, target.first_day), min(target.last_day, date.max - SOON) + SOON / 6))
        return [(first, min(last, self.as_of)) for first, last in ends if first <= min(last, self.as_of)]


def wording(sentence: str) -> set[str]:
    """What tells whether one sentence copies another, in spaced or unspaced script."""
    return words_in(indexable(sentence))


def _is_telling(title: str) -> bool:
    """Whether two articles with this title are one story, and not two issues of a column."""
    return len(title.split()) > 3 or (has_run(title) and len(title) > 10)


def holders(index: FullText, term: str) -> int:
    """How many of the index's texts have the term."""
    return (
        index.count(term_query(term, index.schema, "text")) if has_run(term) else index.searcher.doc_freq("text", term)
    )


def any_of(index: FullText, fields: Sequence[str], weights: Mapping[str, float], among: tantivy.Query) -> tantivy.Query:
    terms = [
        (Occur.Should, tantivy.Query.boost_query(term_query(term, index.schema, field), weight))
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
    owners = tantivy.Query.term_set_query(articles.schema, "article", list({i >> SENTENCE_BITS for i in ids}))
    alike = articles.best(
        any_of(articles, ["title", "text"], weights, tantivy.Query.const_score_query(owners, 0)), len(ids)
    )
    return {i: alike.get(i >> SENTENCE_BITS, 0) / max(alike.values(), default=1) for i in ids}


def fetch_reports(snapshot: Snapshot, ids: Iterable[int]) -> dict[int, Report]:
    """One pass over the tables, however many claims asked."""
    sentences = stored_sentences(snapshot, list(set(ids)))
    articles = articles_by_id(
        snapshot, list({i >> SENTENCE_BITS for i in sentences}), "first_day", "last_day", "language"
    )
    return {i: Report(i, *stored, **articles[i >> SENTENCE_BITS]) for i, stored in sentences.items()}
