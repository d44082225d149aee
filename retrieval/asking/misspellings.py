"""The archive's words that are spelt nearly like one that it seldom or never has."""

import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

from ...index.analyzer import analyzer, index_terms
from ..query.matching import term_query
from .counting import Counts

COMMONER = 20
"""Times as many articles must have a word, for it to be offered in place of one that the archive does have."""
SHORTEST, LONGEST = 4, 30
TWO_SLIPS = 7
"""The length from which a word may have two letters wrong."""
SLIP_ODDS = 100
"""How much less likely each further slip makes a spelling."""
STEMS_READ, ARTICLES_READ = 3, 5

_DOUBLED = re.compile(r"(.)(?=\1)")


def spellings(word: str, articles: Counts) -> dict[str, int]:
    """For a folded word, the nearest as the archive writes them, each with its number of slips."""
    if not (word.isalpha() and SHORTEST <= len(word) <= LONGEST):
        return {}
    # Either the first letter is right, or the two after it are.
    beginnings = {word[0], word[1], *(letter + word[at : at + 2] for letter in ascii_lowercase for at in (0, 1))}
    held = {term: count for beginning in beginnings for term, count in articles.terms(beginning).items()}
    [own] = analyzer().analyze(word)
    slips, least = 1 + (len(word) >= TWO_SLIPS and own not in held), COMMONER * held.get(own, 0)
    # The index holds stems, and a slip in an ending gives quite another stem: so mend first, then stem.
    mended, letters = set(analyzer().analyze(" ".join(_one_slip_away(word)))), set(own)
    near = {
        term: 1 if term in mended else _slips(own, term)
        for term, count in held.items()
        if count >= least and term != own and term.isalpha()
        if term in mended or (abs(len(term) - len(own)) <= 2 and len(letters ^ set(term)) <= 2 * slips)
    }
    likeliest = sorted((t for t in near if near[t] <= slips), key=lambda t: (-held[t] / SLIP_ODDS ** near[t], t))
    found = {}
    for stem in likeliest[:STEMS_READ]:
        forms = _forms(stem, articles)
        form = min(forms, key=lambda form: (distance(word, form.lower()), -forms[form], form), default=stem)
        # A long word's own form may be missing from the few articles read.
        is_cut = stem in mended and word.startswith(stem) and len(word) >= TWO_SLIPS
        if (away := min(_slips(word, form.lower()), 2 if is_cut else LONGEST)) <= slips:
            found[form.lower() if form.lower() in forms else form] = away
    return found


def _slips(one: str, other: str) -> int:
    """Doubling the wrong letter, as in "tarrif", is one slip."""
    return 1 if _DOUBLED.sub("", one) == _DOUBLED.sub("", other) else distance(one, other)


def distance(one: str, other: str) -> int:
    """The letters to add, drop, change or swap with a neighbour."""
    before: list[int] = []
    previous = list(range(len(other) + 1))
    for i, a in enumerate(one, 1):
        row = [i]
        for j, b in enumerate(other, 1):
            cost = min(previous[j] + 1, row[-1] + 1, previous[j - 1] + (a != b))
            is_swap = i > 1 and j > 1 and (a, b) == (other[j - 2], one[i - 2])
            row.append(min(cost, before[j - 2] + 1) if is_swap else cost)
        before, previous = previous, row
    return previous[-1]


def _one_slip_away(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield from (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
        yield from (head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:]))


def _forms(stem: str, articles: Counts) -> Counter[str]:
    """How a few articles write the words that have this stem."""
    texts = articles.texts(term_query(stem, articles.snapshot.indexes["articles"].schema, "text"), ARTICLES_READ)
    words = Counter(word for text in texts for word in re.findall(r"[\w\u0300-\u036f]+", text))
    return Counter({word: n for word, n in words.items() if index_terms(word) == [stem]})
