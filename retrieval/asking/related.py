"""The archive's own words for the parts of a query: synonyms that it uses on the same subject, and its aliases."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...language.en.synonyms import synonyms
from ..query.matching import matches_text
from ..query.syntax import And, Not, Or, Query, QueryPhrase, parse, written
from .aliases import aliases
from .counting import Counts

LONGEST_NAME, MOST_OTHERS = 4, 4
SURE = 0.7
"""A synonym of less weight must also share articles with the word."""
FEWEST_SHARED, LEAST_LIFT, LEAST_SHARE = 2, 3, 0.15
"""Of the articles with a word: how many have the other, how many times more than by chance, and what share."""
MOST_PAIRED = 0.05
"""Of the articles with both words. Those that more often write "China and Taiwan" mean two things."""
_EVERYTHING = Not(Or(()))


class Related(NamedTuple):
    """Some words of a query, and what the archive has for them."""

    words: Query
    others: tuple[Query, ...]


def related_words(query: Query, articles: Counts, sentences: Counts | None) -> list[Related]:
    """Longer names go before their words. Aliases take reading, and are looked for only in the `sentences` given."""
    found: dict[Query, Related] = {}

    def look_up(words: Sequence[QueryPhrase]) -> Query | None:
        own = words[0] if len(words) == 1 else And(tuple(words))
        name = " ".join(word for phrase in words for word in phrase.words).lower()
        others = [*(aliases(name, sentences) if sentences else ()), *_synonyms(name, own, articles)]
        new: list[Query] = []
        for other in others:
            if not any(matches_text(known, other) for known in (own, *new)):
                new.append(parse(f'"{other}"'))
        if new:
            found[own] = Related(own, tuple(new[:MOST_OTHERS]))
        return own if new else None

    _rewritten(query, look_up)
    return list(found.values())


def with_others(query: Query, related: Sequence[Related], *, instead: bool = False) -> Query:
    """The query with the other words as alternatives to its own, or `instead` of them."""
    wider = {words: others if instead else (words, *others) for words, others in related}

    def widened(words: Sequence[QueryPhrase]) -> Query | None:
        parts = wider.get(words[0] if len(words) == 1 else And(tuple(words)), ())
        return Or(parts) if len(parts) > 1 else next(iter(parts), None)

    return _rewritten(query, widened)


def _rewritten(query: Query, change: Callable[[Sequence[QueryPhrase]], Query | None]) -> Query:
    """Offer `change` each stretch of words, the longest first. What is excluded or has a star is left alone."""
    if isinstance(query, Not):
        return query
    if isinstance(query, Or):
        return Or(tuple(_rewritten(part, change) for part in query.parts))
    waiting, done = list(query.parts if isinstance(query, And) else [query]), []
    while waiting:
        words = []
        for part in waiting[:LONGEST_NAME]:
            if not isinstance(part, QueryPhrase) or part.prefix:
                break
            words.append(part)
        changes = ((n, changed) for n in range(len(words), 0, -1) if (changed := change(words[:n])))
        taken, part = next(changes, (1, waiting[0]))
        done.append(_rewritten(part, change) if not words and not isinstance(part, QueryPhrase) else part)
        del waiting[:taken]
    return And(tuple(done)) if len(done) > 1 else done[0]


def _synonyms(name: str, own: Query, articles: Counts) -> list[str]:
    kept = []
    for other, weight in synonyms(name).items():
        if held := articles(phrase := parse(f'"{other}"')):
            shared, mine = articles(And((own, phrase))), articles(own)
            is_near = shared * articles(_EVERYTHING) >= LEAST_LIFT * mine * held and shared >= FEWEST_SHARED
            pairs = (f'"{a} {word} {b}"' for a, b in ((name, other), (other, name)) for word in ("and", "or"))
            is_another = weight < 1 and articles(parse(" OR ".join(pairs))) > max(MOST_PAIRED * shared, 1)
            if not is_another and (weight >= SURE or (is_near and shared >= LEAST_SHARE * min(mine, held))):
                kept.append((-weight, other))
    return [other for _, other in sorted(kept)]


def quoted(query: Query) -> str:
    """For a message, which must show where a query ends."""
    return f"“{query.typed if isinstance(query, QueryPhrase) and query.typed else written(query)}”"
