"""Reasons why a sentence cannot be evidence, however like the claim it is."""

from collections.abc import Iterable, Iterator
from math import expm1, log1p

from ...language.statements import Statement
from .comparison import STRENGTH, Features
from .model import Decided
from .shortlist import Question, Report

LEAST_SHARED = 0.3
"""Of the claim's subject, act and object, by rarity."""
GRACE_DAYS = 3

PLAIN_SHARE = 0.5
"""Of each party, by rarity. This and those below were set by reading verdicts on Japanese Wikinews."""
ALL_NAMES = 0.9
SAME_STORY = 0.3
"""Of the claim's headline."""
NEAR_DAYS, LATEST_DAYS = 30, 1000
SLIP = 6
"""Times the length of its target, how late a thing may come. What was set for one day does not come a year on."""


def is_on_the_matter(features: Features) -> bool:
    """Whether a sentence itself names enough of the claim for a reader to see the link.

    Without a word for the act or for its undoing, it must name most of the claim or fall on its date.
    """
    has_act = any(features[name] for name in ("act", "act done", "contrary", "undoing", "phrase undoing"))
    enough = LEAST_SHARED if has_act or features["dates target"] > 0 else 2 * LEAST_SHARED
    parties = features["subject with headline"], features["object with headline"]
    names_a_party = max(parties) != 0  # -1 if the claim has neither
    return features["all"] > 0 and names_a_party and features["core with headline"] >= enough


def objections(verdict: Decided, question: Question, report: Report, features: Features) -> Iterator[str]:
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
    claim, said = question.statement, report.statement
    if not said.manner.is_asserted:
        yield "not asserted"
    if _names_another(claim, said, report.headline):
        yield "another of the same kind"
    if not claim.is_modelled:
        yield from _short_of_plain(verdict, features)
        if _has_other_names((claim, question.headline), (said, report.headline)):
            yield "another name"
    if verdict == "happened":
        yield from _to_happening(claim, said)
        if features["act"] == STRENGTH["denied"] and features["act done"] < STRENGTH["fact"]:
            yield "denied"
        if features["contrary"] == STRENGTH["fact"] and not (features["act"] or features["act done"]):
            yield "only the contrary is reported"
    elif claim.denies and features["days after target"] > log1p(GRACE_DAYS):
        yield "after the time that was ruled out"


def _short_of_plain(verdict: Decided, features: Features) -> Iterator[str]:
    """Where the model knows the language only by analogy, it may choose among plain reports and no others."""
    kinds = ("act", "act done") if verdict == "happened" else ("contrary", "undoing")
    stated = [kind for kind in kinds if features[kind] == STRENGTH["fact"]]
    if not any(max(features[f"subject before {kind}"], features[f"object after {kind}"]) > 0 for kind in stated):
        yield "not stated as fact"
    if any(0 <= features[f"{party} with headline"] < PLAIN_SHARE for party in ("subject", "object", "names")):
        yield "a party is missing"
    if features["named actor missing"]:
        yield "another actor"
    if features["dates before claim"] and not features["dates since"]:
        yield "an earlier occasion"
    if not _is_the_occasion(features):
        yield "another occasion"


def _is_the_occasion(features: Features) -> bool:
    """Races, funerals and lotteries recur in the same words, so only the time or the names tell one from the next."""
    names, story = features["names with headline"], features["both headlines"]
    is_same_story = story < 0 or story >= SAME_STORY
    is_undated = features["dates target"] < 0
    if features["days later"] <= log1p(NEAR_DAYS) if is_undated else _is_timely(features):
        return is_same_story or names >= PLAIN_SHARE
    waited = features["days later"] if is_undated else features["days after target"]
    longest = LATEST_DAYS if is_undated else min(2 * NEAR_DAYS + SLIP * expm1(features["target days"]), LATEST_DAYS)
    return is_same_story and names >= ALL_NAMES and waited <= log1p(longest)


def _has_other_names(claimed: Iterable[Statement], reported: Iterable[Statement]) -> bool:
    """Whether both name a thing of one kind, such as a typhoon or a manager, and never the same one."""
    own, other = ({pair for said in side for pair in said.named_things()} for side in (claimed, reported))
    kinds = {thing for _, thing in own} & {thing for _, thing in other}
    return bool(kinds - {thing for _, thing in own & other})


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
    own = [(name, thing) for name, thing in claim.named_things() if thing in subject]
    return any(
        (thing == other_thing and name not in present and other_name not in claim.terms)
        or (name == other_name and thing not in present | claim.names and other_thing not in claim.terms | said.names)
        for name, thing in own
        for other_name, other_thing in said.named_things()
    )


def _to_happening(claim: Statement, said: Statement) -> Iterator[str]:
    acts = claim.acts
    for pair in map(acts.lemmas, acts.opposite_things):
        if len(own := pair & claim.terms) == 1 and pair & said.terms == pair - own:
            yield "the opposite result"
    if claim.act is None or claim.denies:
        return
    act = claim.lemmas[claim.act]
    if said.still_foresees(act):
        yield "still foreseen"
    doers = claim.subject() & claim.names
    if act in said.terms and act not in acts.lemmas(acts.mutual) and said.is_done_to(act, doers):
        yield "done by someone else"
