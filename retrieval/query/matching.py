"""What a query matches: in an index, and in a text that is about to be shown."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import tantivy
from tantivy import Occur

from ...core.records import Span
from ...index.analyzer import analyzer, index_terms, index_tokens
from ...index.cjk import RUN, has_run
from .syntax import And, Not, Query, QueryPhrase, phrases

# The endings that the English stemmer removes. A prefix may stop anywhere inside one.
_SUFFIXES = """s es ies ed ing ly edly ingly e y al ally ance ancy ence ency er ic ical ically able ably ible
    ability ibility ant ement ment ent ism ist ate ation ational ator ative ity ality ivity ous ously ousness
    ive iveness ize izer ization ion tional ful fulness ness alism alize icate icity""".split()
_TAILS = sorted({suffix[i:] for suffix in _SUFFIXES for i in range(len(suffix) + 1)})


class QueryWord(NamedTuple):
    """The index terms that one query word stands for."""

    stems: frozenset[str]
    beginning: str | None = None

    def matches(self, term: str) -> bool:
        return term in self.stems or (self.beginning is not None and term.startswith(self.beginning))

    def pattern(self) -> str:
        """A regular expression for its terms. They hold only letters and digits, so none needs escaping."""
        return "|".join(sorted(self.stems) + ([f"{self.beginning}.*"] if self.beginning else []))


@lru_cache(maxsize=1024)
def words_of(phrase: QueryPhrase) -> tuple[QueryWord, ...]:
    words = [QueryWord(frozenset([term])) for word in phrase.words for term in index_terms(word)]
    if phrase.prefix:
        # The index holds stems, and "electricit*" is longer than "electr", the stem of what it means.
        beginning = phrase.words[-1]
        stems = analyzer().analyze(" ".join(beginning + tail for tail in _TAILS))
        shorter = {stem for stem in stems if len(stem) > 3 and not stem.startswith(beginning)}
        words[-1] = QueryWord(words[-1].stems | shorter, beginning)
    return tuple(words)


def to_tantivy(query: Query, schema: tantivy.Schema, fields: Sequence[str]) -> tantivy.Query:
    """Each phrase may be in any of `fields`. Tantivy's own parser raises on ordinary punctuation."""
    if isinstance(query, QueryPhrase):
        clauses = [(Occur.Should, _phrase_query(words_of(query), schema, field)) for field in fields]
    elif isinstance(query, Not):
        everything = tantivy.Query.const_score_query(tantivy.Query.all_query(), 0)
        clauses = [(Occur.Must, everything), (Occur.MustNot, to_tantivy(query.part, schema, fields))]
    else:
        occur = Occur.Must if isinstance(query, And) else Occur.Should
        clauses = [(occur, to_tantivy(part, schema, fields)) for part in query.parts]
    # Without clauses, Tantivy would match whatever a filter that is added later does.
    return tantivy.Query.boolean_query(clauses) if clauses else tantivy.Query.empty_query()


def term_query(term: str, schema: tantivy.Schema, field: str) -> tantivy.Query:
    """A query for a word that is stemmed already, or is in unspaced script and so several index terms."""
    terms = index_terms(term) if has_run(term) else [term]
    return _phrase_query([QueryWord(frozenset([own])) for own in terms], schema, field)


def _phrase_query(words: Sequence[QueryWord], schema: tantivy.Schema, field: str) -> tantivy.Query:
    placed: list[str | tuple[int, str]] = [*_telling(words)]
    if len(placed) > 1:
        make = tantivy.Query.regex_phrase_query if words[-1].beginning else tantivy.Query.phrase_query
        return make(schema, field, placed)
    if words[-1].beginning:
        return tantivy.Query.regex_query(schema, field, words[-1].pattern())
    return tantivy.Query.term_query(schema, field, placed[0][1], index_option="freq")


def _telling(words: Sequence[QueryWord]) -> list[tuple[int, str]]:
    """Positions and patterns, without the single characters that a pair implies: they are in most articles."""
    patterns = [word.pattern() for word in words]
    pairs = {at for at, pattern in enumerate(patterns) if len(pattern) == 2 and RUN.match(pattern)}
    return [(at, pattern) for at, pattern in enumerate(patterns) if pairs.isdisjoint((at - 1, at + 1))]


class Occurrence(NamedTuple):
    """A phrase of the query at tokens `first` to `last`, both included."""

    first: int
    last: int
    phrase: QueryPhrase


def occurrences(query: Query, terms: Sequence[str]) -> list[Occurrence]:
    """Where the query's wanted phrases stand among a text's index terms, in order."""
    found = []
    for phrase in dict.fromkeys(phrase for phrase, negated in phrases(query) if not negated):
        head, *rest = words_of(phrase)
        opening = {term for term in set(terms) if head.matches(term)} if head.beginning else head.stems
        for i in [i for i, term in enumerate(terms) if term in opening]:
            following = terms[i + 1 : i + 1 + len(rest)]
            if len(following) == len(rest) and all(map(QueryWord.matches, rest, following)):
                found.append(Occurrence(i, i + len(rest), phrase))
    return sorted(found, key=lambda occurrence: occurrence[:2])


def highlights(query: Query, text: str) -> list[Span]:
    tokens = index_tokens(text)
    found = occurrences(query, [token.text for token in tokens])
    return [(tokens[first].char_offset_from, tokens[last].char_offset_to) for first, last, _ in found]


def matches_text(query: Query, text: str) -> bool:
    """Whether an index of this one text would find it."""
    return _holds(query, index_terms(text))


def _holds(query: Query, terms: Sequence[str]) -> bool:
    if isinstance(query, QueryPhrase):
        return bool(occurrences(query, terms))
    if isinstance(query, Not):
        return not _holds(query.part, terms)
    return (all if isinstance(query, And) else any)(_holds(part, terms) for part in query.parts)
