"""The two simple ways to find predictions that Kanazawa's section II argues against. BM25 ranks them."""

import re

from ...language.characteristic import TermWeight
from ...language.registry import package, supported
from .topic import Ranking, Shown, Topic

TYPICAL_TERMS = "|".join(package(code).TYPICAL_TERMS for code in supported())
"""The paper's "will", "future" and "plan", in every language."""

_MATCHES = "SELECT id, round(relevance, 4) AS score, false AS in_context FROM topic"


def keywords(topic: Topic) -> Ranking:
    topic.define_sentences()
    sql = f"{_MATCHES} JOIN sentences USING (id) WHERE regexp_matches(lower(text), '{TYPICAL_TERMS}')"
    return Ranking(sql, _typical_terms)


def _typical_terms(shown: Shown) -> dict[int, list[TermWeight]]:
    return {
        identifier: [TermWeight(term, 1) for term in set(re.findall(TYPICAL_TERMS, text.lower()))]
        for identifier, (_, text) in shown.items()
    }


def dated(topic: Topic) -> Ranking:
    topic.define_sentences()
    return Ranking(f"{_MATCHES} WHERE collection = 'future'", _future_dates)


def _future_dates(shown: Shown) -> dict[int, list[TermWeight]]:
    return {
        identifier: [TermWeight(time.value, 1) for time in sentence.times if time.is_ahead]
        for identifier, (sentence, _) in shown.items()
    }
