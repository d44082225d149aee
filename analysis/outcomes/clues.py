"""The words by which later reports of a claim are found: those of its core, of its opposite and of its story."""

from collections.abc import Iterable
from typing import NamedTuple

from ...index.analyzer import index_terms
from ...index.cjk import has_run
from ...language.acts import Acts
from ...language.cores import Core
from ...language.statements import Statement, reading
from ...retrieval.query.weighted import IndexAsOf, Weighted

Forms = frozenset[str]
"""The index terms of one word."""
Weights = dict[Forms, float]

STORY_WEIGHT = 0.35
"""Of a word that is in the claim's sentence or headline but not in its core."""
ACT_WEIGHT, RELATED_WEIGHT = 1.2, 2.0
"""The act's own verb earns the first, besides its rarity. Any word for its outcome earns the second."""
MOST_STORY_WORDS = 12


class Clues(NamedTuple):
    """Each word is weighted by its rarity."""

    subject: Weights
    rest: Weights
    names: Weights
    act: Weights
    done: Forms
    """Other words that report the act done."""
    undone: Forms
    """Words that report the contrary, or that undo any act."""
    story: Weights
    fewest: int
    """The number of articles that have the core's rarest word."""
    articles: int
    """The number in the archive."""

    @property
    def core(self) -> Weights:
        return self.subject | self.rest

    def of_sentences(self) -> Weighted:
        story = [(forms, STORY_WEIGHT * weight) for forms, weight in self.story.items()]
        act = [(forms, ACT_WEIGHT + weight / 2) for forms, weight in self.act.items()]
        return [*_evened(self.subject).items(), *_evened(self.rest).items(), *act, *story]

    def of_articles(self) -> Weighted:
        return list((self.story | self.core).items())


def _evened(weights: Weights) -> Weights:
    """A party with a long title counts for little more than one with a short name."""
    return {forms: weight * min(1, (3 / len(weights)) ** 0.5) for forms, weight in weights.items()}


def clues_of(core: Core | None, claim: Statement, headline: Statement, articles: IndexAsOf) -> Clues:
    """Without a core, as in a language that is not read closely, the statement's own parts serve."""
    acts = claim.acts

    def weighted(lemmas: Iterable[str]) -> Weights:
        forms = [acts.spellings(lemma) for lemma in sorted(set(lemmas))]
        return {own: round(min(map(articles.rarity, own)), 4) for own in forms}

    if core:
        subject, rest, names = (_lemmas(words, acts) for words in (core.subject, core.rest, core.names))
        act = _lemmas([core.act], acts)
    else:
        subject, rest, names = set(claim.subject()), set(claim.object()), set(claim.names)
        act = set() if claim.act is None else {claim.lemmas[claim.act]}
    # The noun of "hold a vote" or "make a visit" is as much the act as its verb.
    related = [acts.related(lemma) for lemma in act | (rest - names if act <= acts.lemmas(acts.light) else set())]
    done, undone = ({lemma for pair in related for lemma in pair[side]} for side in (0, 1))
    own = subject | rest | act
    story = weighted((claim.terms | headline.terms) - own)
    return Clues(
        weighted(subject),
        weighted(rest - subject),
        weighted(names & own),
        weighted(act),
        frozenset(form for lemma in done - own for form in acts.spellings(lemma)),
        frozenset(form for lemma in (undone | acts.lemmas(acts.undoing)) - own for form in acts.spellings(lemma)),
        dict(sorted(story.items(), key=lambda pair: (-pair[1], min(pair[0])))[:MOST_STORY_WORDS]),
        min((max(map(articles.holders, acts.spellings(lemma))) for lemma in subject | rest), default=articles.size),
        articles.size,
    )


def _lemmas(words: Iterable[str], acts: Acts) -> set[str]:
    """A word such as "re-elect" or "1,000" is several index terms."""
    english = reading("en")(" ".join(words).replace("-", " "))
    return {lemma for lemma in english.terms if len(lemma) > 1} or {
        acts.lemma(word) for word in words if word.isalpha()
    }


class Words:
    """Which clues a text holds."""

    def __init__(self, text: str) -> None:
        self._text, self._terms = text, frozenset(index_terms(text))
        self._is_unspaced = has_run(text)

    def __len__(self) -> int:
        return len(self._terms)

    def has(self, forms: Forms) -> bool:
        return not self._terms.isdisjoint(forms) or (self._is_unspaced and any(form in self._text for form in forms))
