"""What a query matches: in an index, and in a text that is about to be shown."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import tantivy
from tantivy import Occur

from ...core.records import Span
from ...index.analyzer import analyzer, index_terms, index_tokens, unstemmed_words
from ...index.cjk import HIDDEN, RUN, has_run, hidden_words, hosts_by_pair, is_southeast_asian, plain_terms
from ...index.respelling import ORDINARY
from ...index.searching import SearchIndex
from ...language.en.spellings import other_spelling
from .syntax import And, Not, Query, QueryPhrase, phrases

# The endings that the English stemmer removes. A prefix may stop anywhere inside one.
_SUFFIXES = """s es ies ed ing ly edly ingly e y al ally ance ancy ence ency er ic ical ically able ably ible
    ability ibility ant ement ment ent ism ist ate ation ational ator ative ity ality ivity ous ously ousness
    ive iveness ize izer ization ion tional ful fulness ness alism alize icate icity""".split()
_TAILS = sorted({suffix[i:] for suffix in _SUFFIXES for i in range(len(suffix) + 1)})
RESPELT_SINCE = 2
"""The first version of the index whose text is `respelt`."""
MOST_SPELLINGS = 16
"""Of one phrase, searched one by one. More become a pattern, which is slower and weighs its words less well."""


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
    return _query_words(phrase.words, phrase.prefix)


def _query_words(spelt: Sequence[str], prefix: bool, *, is_respelt: bool = True) -> tuple[QueryWord, ...]:
    words: list[QueryWord] = []
    for word in spelt:
        if RUN.match(word) and (is_respelt or not is_southeast_asian(word[0])):
            words += _run_words(word, whole=len(spelt) == 1 and not prefix and word in hidden_words())
        else:
            forms = filter(None, (word, other_spelling(word), ORDINARY.get(word)))
            words.append(QueryWord(frozenset(analyzer().analyze(" ".join(forms)))))
    if prefix and words and not RUN.match(spelt[-1]):
        # The index holds stems, and "electricit*" is longer than "electr", the stem of what it means.
        beginning = spelt[-1].lower()
        stems = analyzer().analyze(" ".join(beginning + tail for tail in _TAILS))
        shorter = {stem for stem in stems if len(stem) > 3 and not stem.startswith(beginning)}
        words[-1] = QueryWord(words[-1].stems | shorter, beginning)
    return tuple(words)


def _run_words(run: str, *, whole: bool = False) -> list[QueryWord]:
    """A `whole` word is not found where it stands by chance. Any other run is found wherever it stands."""
    marked = () if whole else hosts_by_pair()
    return [QueryWord(frozenset([term, term + HIDDEN] if term in marked else [term])) for term in plain_terms(run)]


def to_tantivy(query: Query, index: SearchIndex, fields: Sequence[str]) -> tantivy.Query:
    """Each phrase may be in any of `fields`. Tantivy's own parser raises on ordinary punctuation."""
    if isinstance(query, QueryPhrase):
        words = words_of(query)
        if index.version < RESPELT_SINCE and query.typed:
            words = _query_words(unstemmed_words(query.typed, respell=False), query.prefix, is_respelt=False)
        clauses = [(Occur.Should, _phrase_query(words, index.schema, field)) for field in fields if words]
    elif isinstance(query, Not):
        everything = tantivy.Query.const_score_query(tantivy.Query.all_query(), 0)
        clauses = [(Occur.Must, everything), (Occur.MustNot, to_tantivy(query.part, index, fields))]
    else:
        occur = Occur.Must if isinstance(query, And) else Occur.Should
        clauses = [(occur, to_tantivy(part, index, fields)) for part in query.parts]
    # Without clauses, Tantivy would match whatever a filter that is added later does.
    return tantivy.Query.boolean_query(clauses) if clauses else tantivy.Query.empty_query()


def term_query(term: str, schema: tantivy.Schema, field: str) -> tantivy.Query:
    """A query for a word that is stemmed already, or is in unspaced script and so several index terms."""
    words = _query_words(unstemmed_words(term), False) if has_run(term) else [QueryWord(frozenset([term]))]
    return _phrase_query(words, schema, field)


def _phrase_query(words: Sequence[QueryWord], schema: tantivy.Schema, field: str) -> tantivy.Query:
    places, telling = zip(*_telling(words), strict=True)
    if words[-1].beginning or prod(len(word.stems) for word in telling) > MOST_SPELLINGS:
        if len(telling) == 1:
            return tantivy.Query.regex_query(schema, field, telling[0].pattern())
        return tantivy.Query.regex_phrase_query(
            schema, field, [*zip(places, map(QueryWord.pattern, telling), strict=True)]
        )
    forms = [
        tantivy.Query.phrase_query(schema, field, [*zip(places, terms, strict=True)])
        if len(terms) > 1
        else tantivy.Query.term_query(schema, field, terms[0], index_option="freq")
        for terms in product(*(sorted(word.stems) for word in telling))
    ]
    return tantivy.Query.disjunction_max_query(forms) if len(forms) > 1 else forms[0]


def _telling(words: Sequence[QueryWord]) -> list[tuple[int, QueryWord]]:
    """Positions and words, without the single characters that a pair implies: they are in most articles."""
    pairs = {at for at, word in enumerate(words) if len(term := min(word.stems)) == 2 and RUN.match(term)}
    return [(at, word) for at, word in enumerate(words) if pairs.isdisjoint((at - 1, at + 1))]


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
