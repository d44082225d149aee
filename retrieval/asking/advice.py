"""Why a query finds little, and what to try instead. Nothing here changes what is searched."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ...index.cjk import hidden_words
from ...language.en.spellings import other_spelling
from ...language.en.stems import stem
from ...language.en.synonyms import synonyms
from ..query.matching import term_query
from ..query.scope import Scope
from ..query.syntax import And, Not, Query, QueryPhrase, parse, phrases, written
from ..results import Suggestion
from .counting import Counts
from .misspellings import SLIP_ODDS, spellings
from .related import Related, quoted, with_others

FEW = 10
"""Fewer results than this are explained."""
MUCH_MORE = 5
"""Times the results. A change that gains less is not worth a word."""
MOST_SUGGESTIONS = 3

_OPERATOR = re.compile(r'("[^"]*"?)|(?<=\S )(?:or|not|and not)(?= \S)')


def variants_searched(query: Query, articles: Counts) -> Iterator[str]:
    """Remarks on the words that find more, or less, than their own letters."""
    schema = articles.snapshot.indexes["articles"].schema
    for phrase in dict.fromkeys(phrase for phrase, _ in phrases(query)):
        for word in phrase.words:
            other = other_spelling(word) or word
            if stem(other) != stem(word) and articles(term_query(stem(other), schema, "text")):
                yield f"“{word}” also finds the spelling “{other}”."
        is_hidden = (word := " ".join(phrase.words)) in hidden_words()
        if is_hidden and (more := articles(replace(phrase, prefix=True)) - articles(phrase)):
            yield f"“{word}” is not matched inside other words. “{word}*” is, and adds {articles.in_words(more)}."


def operator_hint(topic: str, counts: Counts) -> Iterator[Suggestion]:
    meant = _OPERATOR.sub(lambda found: found[1] or found[0].upper(), topic)
    if meant != topic:
        yield from suggested("Only in capitals are OR and NOT operators:", parse(meant), counts)


def suggested(reason: str, query: Query, counts: Counts, *, is_related: bool = False) -> Iterator[Suggestion]:
    """The query with the length of its list, unless that is empty."""
    count, finds = counts.listed(query)
    if count:
        yield Suggestion(written(query), count, f"{reason} {quoted(query)} finds {finds}.", is_related)


def absent_words(query: Query, articles: Counts) -> list[QueryPhrase]:
    """The wanted words and phrases that no article has."""
    return [own for own in dict.fromkeys(own for own, negated in phrases(query) if not negated) if not articles(own)]


def respellings(query: Query, counts: Counts, articles: Counts) -> Iterator[Suggestion]:
    """The query with its rare words mended, in the ways that find most for the fewest slips."""
    words = {word for own, negated in phrases(query) if not (negated or own.prefix) for word in own.words}
    held = {word: articles(QueryPhrase((word,))) for word in sorted(words)}
    rare = [word for word in sorted(held, key=held.__getitem__) if held[word] < FEW and not synonyms(word)]
    choices = {word: found for word in rare[:MOST_SUGGESTIONS] if (found := spellings(word, articles))}
    odds: dict[Query, float] = {}
    for chosen in product(*([*found.items(), *[(word, 0)] * bool(held[word])] for word, found in choices.items())):
        changed = _respelt(query, {word: new for word, (new, _) in zip(choices, chosen, strict=True) if new != word})
        # A word that the archive does have is doubted only if another finds much more.
        is_doubted = any(held[word] and slips for word, (_, slips) in zip(choices, chosen, strict=True))
        if changed != query and counts(changed) >= max(FEW * is_doubted, MUCH_MORE * counts(query)):
            odds[changed] = (counts(changed) + 1 / SLIP_ODDS**2) / SLIP_ODDS ** sum(slips for _, slips in chosen)
    for changed in sorted(odds, key=odds.__getitem__, reverse=True)[:2]:
        if odds[changed] * MUCH_MORE >= max(odds.values()):
            count, finds = counts.listed(changed)
            finds = finds if count else "nothing here either"
            yield Suggestion(written(changed), count, f"Did you mean {quoted(changed)}? It finds {finds}.")


def fewer_words(query: Query, counts: Counts) -> Iterator[Suggestion]:
    """Which part is to blame: without it, or with a phrase's words apart, much more is found."""
    parts = query.parts if isinstance(query, And) else (query,)
    tried: list[tuple[str, Query]] = []
    for at, part in enumerate(parts):
        rest = (*parts[:at], *parts[at + 1 :])
        if any(not negated for other in rest for _, negated in phrases(other)):
            tried.append((f"Without {quoted(part)}", And(rest) if len(rest) > 1 else rest[0]))
        if isinstance(part, QueryPhrase) and len(apart := part.typed.split()) > 1:
            tried.append(("With the words apart", And((*parts[:at], *map(parse, apart), *parts[at + 1 :]))))
    enough = max(MUCH_MORE * counts(query), 1)
    for how, other in sorted(tried, key=lambda pair: -counts(pair[1]))[:MOST_SUGGESTIONS]:
        if counts(other) >= enough:
            yield from suggested(f"{how},", other, counts)


def other_words(query: Query, related: Sequence[Related], counts: Counts) -> Iterator[Suggestion]:
    """The related words that would find more than the query's own."""
    tried = [
        (words, other, with_others(query, [Related(words, (other,))], instead=True))
        for words, others in related
        for other in others
    ]
    for words, other, changed in sorted(tried, key=lambda own: -counts(own[2]))[:MOST_SUGGESTIONS]:
        if counts(changed) > counts(query) * (1 if counts(query) < FEW else 2):
            says = f"For {quoted(words)} the archive also says {quoted(other)}:"
            yield from suggested(says, changed, counts, is_related=True)


def related_searched(related: Sequence[Related], articles: Counts) -> str:
    def counted(other: Query) -> str:
        return f"{quoted(other)} ({articles.in_words(articles(other))})"

    each = (f"for {quoted(words)}, {', '.join(map(counted, others))}" for words, others in related)
    return f"Also searched: {'; '.join(each)}." if related else "The archive has no other words for this topic."


def outside_scope(query: Query, counts: Counts) -> Iterator[str]:
    anywhere = Counts(counts.snapshot, counts.counted, replace(counts.where, scope=Scope(counts.scope.as_of)))
    if counts.scope != anywhere.scope and anywhere(query) >= max(MUCH_MORE * counts(query), 1):
        yield from (own.text for own in suggested("With any date of publication and any source,", query, anywhere))


def _respelt(query: Query, mended: dict[str, str]) -> Query:
    if isinstance(query, QueryPhrase):
        text = " ".join(mended.get(word, word) for word in query.words)
        return query if mended.keys().isdisjoint(query.words) else parse(f'"{text}"')
    return (
        query if isinstance(query, Not) else replace(query, parts=tuple(_respelt(own, mended) for own in query.parts))
    )
