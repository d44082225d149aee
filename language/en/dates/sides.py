"""Whether a weekday, month or season without a year lies ahead of publication or behind it, by learned weights.

One logistic regression reads the words around the date. A second weighs that against how near each occurrence is,
and whether the article has named one already. `training/date_sides.py` fits both.
"""

import json
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from math import log
from operator import mul
from pathlib import Path
from typing import Literal, NamedTuple

from ....core.records import Direction
from ...calendar.units import Reading, doubtful, leaning
from .rules import ENDS_PHRASE
from .scene import EnScene
from .tense import look_ahead, words_of
from .verbs import FUTURE_AUXILIARIES, IRREGULAR_PAST, PRONOUNS, SPEECH

MODEL = Path(__file__).parents[1] / "models" / "date-sides.json"

# Log odds that a choice needs to be shown as a period: 0.82 ahead and 0.69 behind. A false date ahead makes a false
# prediction, so it needs more.
SURE_AHEAD = 1.5
SURE_BEHIND = -0.8

Cycle = Literal["week", "year"]

_PLAIN_PAST = (IRREGULAR_PAST | SPEECH) - {"been", "given", "held", "led", "made", "seen", "taken"}
_GOVERNS = FUTURE_AUXILIARIES | {"to"}
_WHEN = frozenset("in on from by until".split())
_SIGNS = {"past": -1, "present": 0, "future": 1}
_SLACK = {"week": 0, "year": 10}
"""Days added to both distances, since a few more or less say little about which year is meant."""


class SideWeights(NamedTuple):
    words: dict[str, float]
    before: dict[str, float]
    after: dict[str, float]
    cycles: dict[str, list[float]]
    """For each cycle, the weights of what `side_evidence` gives."""


@cache
def shipped_side_weights() -> SideWeights:
    return SideWeights(**json.loads(MODEL.read_text(encoding="utf-8")))


def context_features(scene: EnScene) -> tuple[list[str], list[str], list[str]]:
    """What the candidate's context shows: its tense and neighbours, then the looser words before it and after it."""
    tense = scene.tense()
    before = words_of(scene.lower[max(scene.sentence_start, scene.start - 70) : scene.start])
    after = words_of(scene.rest(60))
    third, second, first = ("", "", "", *before)[-3:]
    following, beyond = (*after, "", "")[:2]
    way = f"{tense.direction}{'?' * tense.tentative}"
    features = [
        f"tense {way} {min(tense.distance, 9)}",
        f"tense {way} {first}",
        f"verb {way} {tense.verb}",
        f"next verb {look_ahead(after, scene.headline)[1]} {way} {len(before) < 4}",
        f"-1 {first}",
        f"-2 {second} {first}",
        f"-3 {third} {second}",
        f"+1 {following}",
        f"+2 {following} {beyond}",
    ]
    return features, before, after


def side_evidence(scene: EnScene, cycle: Cycle, behind: Reading, ahead: Reading, weights: SideWeights) -> list[float]:
    """A constant, the context's log odds, how much nearer `ahead` is, which has been named, and the tense."""
    assert behind.period and ahead.period
    features, before, after = context_features(scene)
    context = _sum(weights.words, features) + _sum(weights.before, before) + _sum(weights.after, after)
    slack = _SLACK[cycle] + (ahead.period.last_day - ahead.period.first_day).days / 2
    since, until = (scene.today - behind.period.last_day).days, (ahead.period.first_day - scene.today).days
    size = 10 if cycle == "week" else 7
    named = (ahead.value[:size] in scene.named) - (behind.value[:size] in scene.named)
    return [1, context, log((since + slack) / (until + slack)), named, _SIGNS[scene.direction()]]


def _sum(weights: dict[str, float], keys: Sequence[str]) -> float:
    return sum(map(weights.get, keys, repeat(0.0)))


def stated_side(scene: EnScene) -> Direction | None:
    """The side of a date that plainly tells when its verb happens, as in "nominated him in". Nothing overrules it."""
    if scene.previous == "since" or (scene.before[-2:] == ["back", "in"] and scene.direction() == "past"):
        return "past"
    tense = scene.tense()
    if scene.previous not in _WHEN or scene.following() not in ENDS_PHRASE or scene.rest(1) == "'":
        return None
    if tense.direction == "past" and len(scene.before) == 1:  # "On Monday, the mayor said"
        return "past" if scene.previous in ("in", "on") and tense.verb in _PLAIN_PAST else None
    if tense.direction == "past":
        return (
            "past"
            if tense.distance <= 3 and scene.previous in ("in", "on") and _GOVERNS.isdisjoint(scene.before[-5:])
            else None
        )
    reach = 7 if scene.following() in PRONOUNS else 4  # "in the fall she will"
    return "future" if tense.distance <= reach and tense.verb in FUTURE_AUXILIARIES else None


def likelier_side(scene: EnScene, cycle: Cycle, behind: Reading, ahead: Reading, odds: float = 0) -> Reading:
    """The likelier of two occurrences. Where the choice is close, it has a value and no period.

    `odds` are the log odds for `ahead` that the date's own words give.
    """
    weights = shipped_side_weights()
    odds += sum(map(mul, weights.cycles[cycle], side_evidence(scene, cycle, behind, ahead, weights)))
    if odds > 0:
        return leaning(ahead, "future") if odds >= SURE_AHEAD else doubtful(ahead)
    return behind if odds <= SURE_BEHIND else doubtful(behind)
