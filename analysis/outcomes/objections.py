"""Reasons why a sentence cannot be evidence, however like the claim it is."""

from collections.abc import Iterator
from itertools import pairwise
from math import log1p

from ...language.en import acts
from ...language.en.statements import Statement
from .comparison import STRENGTH, Features
from .model import Decided
from .reports import Report

LEAST_SHARED = 0.3
"""Of the claim's subject, act and object, by rarity."""
GRACE_DAYS = 3
DOUBTING = frozenset("false untrue rumour rumours rumor rumors".split())
OPPOSITE_THINGS = ("profit loss", "surplus deficit", "rise fall", "increase decrease", "guilty innocent")


def is_on_the_matter(features: Features) -> bool:
    """Whether a sentence itself names enough of the claim for a reader to see the link.

    Without a word for the act or for its undoing, it must name most of the claim or fall on its date.
    """
    has_act = any(features[name] for name in ("act", "act done", "contrary", "undoing", "phrase undoing"))
    enough = LEAST_SHARED if has_act or features["dates target"] > 0 else 2 * LEAST_SHARED
    parties = features["subject with headline"], features["object with headline"]
    names_a_party = max(parties) != 0  # -1 if the claim has neither
    return features["all"] > 0 and names_a_party and features["core with headline"] >= enough


def objections(verdict: Decided, claim: Statement, report: Report, features: Features) -> Iterator[str]:
    """The cheapest come first."""
    if not is_on_the_matter(features):
        yield "about something else"
    if not _tells_of_an_act(features) and not _is_timely(features):
        yield "only the same topic"
    states_outcome = STRENGTH["fact"] in (features[name] for name in ("act", "act done", "contrary", "undoing"))
    if report.sentence.prediction and not states_outcome and not features["phrase undoing"]:
        yield "another forecast"
    if features["dates before claim"] and not features["dates since"] and features["past verbs"] <= 1:
        yield "older than the claim"
    said = report.statement
    if "?" in said.words[-2:] or not DOUBTING.isdisjoint(said.words):
        yield "not asserted"
    if _names_another(claim, said, report.headline):
        yield "another of the same kind"
    if verdict == "happened":
        yield from _to_happening(claim, said)
        if features["act"] == STRENGTH["denied"] and features["act done"] < STRENGTH["fact"]:
            yield "denied"
        if features["contrary"] == STRENGTH["fact"] and not (features["act"] or features["act done"]):
            yield "only the contrary is reported"
    elif claim.denies and features["days after target"] > log1p(GRACE_DAYS):
        yield "after the time that was ruled out"


def _tells_of_an_act(features: Features) -> bool:
    kinds = ("act", "act done", "other act", "contrary", "undoing", "completing")
    return max(features[kind] for kind in kinds) >= STRENGTH["noun"] or bool(features["phrase undoing"])


def _is_timely(features: Features) -> bool:
    """Whether it names the claim's date, or was printed in the week after."""
    return features["dates target"] > 0 or (
        not features["days before target"] and features["days after target"] <= log1p(7)
    )


def _names_another(claim: Statement, said: Statement, headline: Statement) -> bool:
    """The Onyx Street clinic is not the Marble Street clinic, and neither is the Marble Street bakery."""
    subject, present = claim.subject(), said.terms | headline.terms
    if len(subject) > 3:  # its other words are then titles, which may rightly differ
        return False
    own = [(name, thing) for name, thing in _named_things(claim) if thing in subject]
    return any(
        (thing == other_thing and name not in present and other_name not in claim.terms)
        or (name == other_name and thing not in present | claim.names and other_thing not in claim.terms | said.names)
        for name, thing in own
        for other_name, other_thing in _named_things(said)
    )


def _named_things(said: Statement) -> list[tuple[str, str]]:
    """Each name with the noun that follows it."""
    pairs = pairwise(zip(said.lemmas, said.parts, strict=True))
    return [(name, thing) for (name, part), (thing, then) in pairs if part == "N" and then in "Nnb" and name and thing]


def _to_happening(claim: Statement, said: Statement) -> Iterator[str]:
    for pair in map(acts.lemmas, OPPOSITE_THINGS):
        if len(own := pair & claim.terms) == 1 and pair & said.terms == pair - own:
            yield "the opposite result"
    if claim.act is None or claim.denies:
        return
    act = claim.lemmas[claim.act]
    if any(said.lemmas[at] == act and said.words[at - 1] in ("will", "would") for at in said.foreseen):
        yield "still foreseen"
    doers = claim.subject() & claim.names
    if act in said.terms and doers and act not in acts.lemmas(acts.MUTUAL):
        at = said.lemmas.index(act)
        before, after = set(said.lemmas[:at]), set(said.lemmas[at:])
        is_active = said.standing(at) == "fact" and not said.is_suffered(at)
        if is_active and doers & after and not doers & before and said.parts[at - 1] == "N":
            yield "done by someone else"
