"""What the event network learns from: labelled triples, and a parser-based model's opinion of many more."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from dated import dated_article
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import LogisticRegression
from sources import Place, articles, is_held_out

from chronoseek.index.cache import cached, version_of
from chronoseek.language.en.events import GRAMMAR
from chronoseek.language.en.events.syntax import Tree, path_features
from chronoseek.language.en.reading.parsing import LONGEST, parsed
from chronoseek.language.marked import QUERY, Mark
from chronoseek.language.passages import passages
from chronoseek.retrieval.events.candidates import Candidate, Quoted, candidates, year_mentions
from chronoseek.retrieval.events.triples import Triple

ARTICLES = {"allsides": 3000, "reuters21578": 2500, "whitehouse": 400}
"""Drawn at random, for their dated sentences."""
NOUNS = 8
"""Of a sentence, the most that are asked about."""


class Lesson(NamedTuple):
    """A sentence and a year, with a probability for each place that is marked as the query."""

    sentence: str
    marks: list[Mark]
    is_ahead: bool
    targets: list[float]


def trees(found: Sequence[Candidate], folder: Path) -> list[Tree]:
    """The parses are kept in `folder`."""
    return list(map(Tree, cached(folder, version_of(*GRAMMAR.parser), [c.sentence for c in found], parsed)))


class Teacher:
    """A logistic regression over the paths through spaCy's parse."""

    def __init__(self, triples: Sequence[Triple], folder: Path) -> None:
        found = [triple.candidate for triple in triples]
        self.hasher, self.folder = FeatureHasher(2**19, input_type="string", alternate_sign=False), folder
        features = self.hasher.transform(map(self._features, trees(found, folder), found))
        self.model = LogisticRegression(C=0.1, solver="liblinear").fit(features, [triple.label for triple in triples])

    @staticmethod
    def _features(tree: Tree, candidate: Candidate) -> set[str]:
        return {f"query {candidate.topic.lower()}", *path_features(tree, candidate.marks)}

    def probabilities(self, found: Sequence[Candidate], parses: Sequence[Tree] = ()) -> np.ndarray:
        features = self.hasher.transform(map(self._features, parses or trees(found, self.folder), found))
        return self.model.predict_proba(features)[:, 1]

    def lessons(self, found: Sequence[Candidate]) -> list[Lesson]:
        """Each sentence, with some of its nouns in turn taken for the query."""
        chance, asked, parses, lessons = random.Random(0), [], [], []
        for candidate, tree in zip(found, trees(found, self.folder), strict=True):
            dates = [mark for mark in candidate.marks if mark[2] != QUERY]
            nouns = [
                (start, end, QUERY)
                for start, end, word, tag in zip(tree.starts, tree.ends, tree.words, tree.tags, strict=True)
                if tag.startswith("NN") and word.isalpha() and not any(s < end and start < e for s, e, _ in dates)
            ]
            if nouns := sorted(chance.sample(nouns, min(len(nouns), NOUNS))):
                text = candidate.sentence
                asked += [candidate._replace(topic=text[noun[0] : noun[1]], marks=[noun, *dates]) for noun in nouns]
                parses += [tree] * len(nouns)
                lessons.append(Lesson(text, sorted(dates + nouns), candidate.mention.is_ahead, [0.0] * len(nouns)))
        said = iter(self.probabilities(asked, parses).tolist())
        return [lesson._replace(targets=[next(said) for _ in lesson.targets]) for lesson in lessons]


def unlabelled(data: Path) -> Iterator[Candidate]:
    """Dated sentences, once for each year, from no article that is held out."""
    for corpus, size in ARTICLES.items():
        known = articles(data, corpus)
        usable = [key for key in sorted(known) if not is_held_out(Place(corpus, key, "text", 0, 0))]
        for article in (dated_article(known[key]) for key in random.Random(0).sample(usable, size)):
            for field, start, end, times, _ in passages(article, "en"):
                if end - start < LONGEST / 2:
                    quoted = Quoted(getattr(article, field)[start:end], article.title, "en")
                    yield from candidates(quoted, "", [], year_mentions(times, start))
