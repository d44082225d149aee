"""Finding the later sentences that might settle a claim."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from ...core.records import Sentence
from ...index.analyzer import indexable
from ...index.cjk import has_run
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ...retrieval.inspection import stored_sentences
from ...retrieval.lookup import articles_by_id
from ...retrieval.query.weighted import IndexAsOf
from ...retrieval.reprints.stories import is_copy, words_in
from .claims import Claim
from .clues import RELATED_WEIGHT, Clues, Words

SENTENCES, OPPOSITES, ARTICLES = 30, 20, 5
"""The best of each kind from each stretch of time."""
OPENING = 3
"""An article's headline and first sentences, where news tells what happened."""
SOON = timedelta(days=30)


@dataclass(frozen=True)
class LaterSentence:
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
    def position(self) -> int:
        return self.id % (1 << SENTENCE_BITS)

    @property
    def order(self) -> tuple[date, str, int]:
        """Oldest first, the same in every archive."""
        return self.first_day, self.key, self.position

    @cached_property
    def words(self) -> Words:
        return Words(self.text)

    @cached_property
    def wording(self) -> set[str]:
        return wording(self.text)


def wording(sentence: str) -> set[str]:
    """What tells whether one sentence copies another, in spaced or unspaced script."""
    return words_in(indexable(sentence))


def search_later(claim: Claim, clues: Clues, sentences: IndexAsOf, articles: IndexAsOf) -> dict[int, float]:
    """Sentence ids, each with the share of the claim's words, by rarity, that its article has.

    A report often names its subject only in the headline, so articles are searched as well as sentences.
    """
    weighted = clues.of_sentences()
    outcome = [(forms, RELATED_WEIGHT) for forms in (clues.done, clues.undone) if forms]
    either, alike = sentences.query([*weighted, *outcome]), articles.query(clues.of_articles(), ("title", "text"))
    # Naming a party is required, so that common words do not decide how long a search takes.
    parties = sentences.query([(forms, 0) for forms in clues.core or clues.story])
    opposite = sentences.query(weighted).and_must_match(parties, sentences.query([(clues.undone, 0)]))
    ids: set[int] = set()
    for number, stretch in enumerate(_stretches(claim)):
        ids.update(sentences.best(either.and_must_match(parties), SENTENCES, *stretch))
        ids.update(sentences.best(opposite, OPPOSITES // (number + 1), *stretch))
        ids.update((a << SENTENCE_BITS) + at for a in articles.best(alike, ARTICLES, *stretch) for at in range(OPENING))
    owners = {i >> SENTENCE_BITS for i in ids}
    held = articles.scores(alike, owners) if ids else {}
    whole = sum(weight for _, weight in clues.of_articles()) or 1
    return {i: round(held.get(i >> SENTENCE_BITS, 0) / whole, 4) for i in ids}


def _stretches(claim: Claim) -> Iterator[tuple[date, date]]:
    """All the time since, the weeks after the claim, and those after its target."""
    start = claim.published.last_day + timedelta(days=1)
    yield start, date.max
    if not claim.target or claim.target.last_day > start + SOON / 6:
        yield start, start + SOON
    if target := claim.target:
        yield max(start, target.first_day), max(start, min(target.last_day, date.max - SOON)) + SOON / 6


def fetch(snapshot: Snapshot, ids: Iterable[int]) -> dict[int, LaterSentence]:
    """One pass over the tables, however many claims asked."""
    sentences = stored_sentences(snapshot, list(set(ids)))
    owners = list({i >> SENTENCE_BITS for i in sentences})
    articles = articles_by_id(snapshot, owners, "first_day", "last_day", "language")
    return {i: LaterSentence(i, *stored, **articles[i >> SENTENCE_BITS]) for i, stored in sentences.items()}


def admissible(claim: Claim, language: str, found: Iterable[LaterSentence]) -> list[LaterSentence]:
    """Those in the claim's language that are no reprint of its own story: oldest first, and each wording once."""
    words = wording(claim.text)
    visible = sorted((later for later in found if later.language == language), key=lambda later: later.order)
    reprinted = {printing.id.partition(":")[0] for printing in claim.printings} | {
        later.key
        for later in visible
        if (later.sentence.prediction and later.position <= OPENING and is_copy(words, later.wording))
        or (later.title == claim.title and _is_telling(claim.title))
    }
    distinct = {frozenset(later.wording): later for later in reversed(visible) if later.key not in reprinted}
    return sorted((later for own, later in distinct.items() if own != words), key=lambda later: later.order)


def _is_telling(title: str) -> bool:
    """Whether two articles with this title are one story, and not two issues of a column."""
    return len(title.split()) > 3 or (has_run(title) and len(title) > 10)
