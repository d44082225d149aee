"""What is known of a later sentence without reading it: the clues that it holds, and when it appeared."""

from functools import lru_cache
from math import fsum, log1p

from .claims import Claim
from .clues import Clues, Weights, Words
from .shortlist import LaterSentence

Signals = dict[str, float]

_headline_words = lru_cache(maxsize=4096)(Words)


def signals(claim: Claim, clues: Clues, later: LaterSentence, likeness: float) -> Signals:
    """`likeness` is the share of the claim's words that the sentence's article has."""
    return _of_words(clues, later) | _of_time(claim, later) | {"article likeness": likeness}


def repeats_the_core(own: Signals) -> float:
    """How fully a sentence has the core's subject, its verb and the rest."""
    return own["subject"] * own["act"] * (own["rest"] if own["has rest"] else 1)


def _share(weights: Weights, *texts: Words) -> float:
    """By rarity. fsum is exact, so the order of the words cannot change it."""
    found = fsum(weight for forms, weight in weights.items() if any(text.has(forms) for text in texts))
    return found / (fsum(weights.values()) or 1)


def _of_words(clues: Clues, later: LaterSentence) -> Signals:
    own, headline = later.words, _headline_words(later.title)
    return {
        "subject": _share(clues.subject, own),
        "rest": _share(clues.rest, own),
        "names": _share(clues.names, own),
        "core with headline": _share(clues.core, own, headline),
        "core found": log1p(fsum(weight for forms, weight in clues.core.items() if own.has(forms))),
        "core size": log1p(fsum(clues.core.values())),
        "articles on it": log1p(clues.fewest),
        "articles in all": log1p(clues.articles),
        "has rest": bool(clues.rest),
        "has names": bool(clues.names),
        "story": _share(clues.story, own, headline),
        "act": _share(clues.act, own),
        "act done": own.has(clues.done),
        "act undone": own.has(clues.undone),
        "looks ahead": later.sentence.score,
        "is headline": later.sentence.field == "title",
        "position": log1p(later.position),
        "length": log1p(len(own)),
    }


def _of_time(claim: Claim, later: LaterSentence) -> Signals:
    target, made = claim.target, claim.published.last_day
    dated = [(t.period, t.direction == "future") for t in later.sentence.times if t.period and t.role == "content"]
    past = [period for period, is_ahead in dated if not is_ahead]
    return {
        "days later": log1p((later.first_day - made).days),
        "dates since": any(period.last_day >= made for period in past),
        "dates before claim": any(period.last_day < made for period in past),
        "dates ahead": len(dated) > len(past),
        "has target": target is not None,
        "dates target": bool(target and any(period.overlaps(target) for period in past)),
        "days allowed": log1p(max((target.last_day - made).days, 0)) if target else 0,
        "days before target": log1p(max((target.first_day - later.first_day).days, 0)) if target else 0,
        "days after target": log1p(max((later.first_day - target.last_day).days, 0)) if target else 0,
    }
