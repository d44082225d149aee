"""Whether each amount of a sentence is forecast, reported, or only there for comparison. Word order decides."""

from collections.abc import Sequence
from typing import Literal

from ..pos import pos_of

AMOUNT, DATE = "\x02", "\x01"
"""What stands for each among a sentence's words."""

AmountRole = Literal["forecast", "fact", "comparison", "condition"]

MODALS = frozenset("will would could may might should shall must won't wouldn't 'll".split())
FORESEEING = frozenset(
    """expect expects expected expecting forecast forecasts forecasting forecasted predict predicts predicted predicting
    projects projected projecting projection projections prediction predictions estimate estimates estimated estimating
    sees see seen foresees anticipate anticipates anticipated plans planned planning intends aims aim aiming hopes hope
    target targets targeted targeting goal expectations expectation outlook likely promises promised pledged proposes
    proposed envisions envisages looks looking consensus budgeted scheduled""".split()
)
BEFORE_TO = frozenset(
    "set due going poised track pace course is are plan project agreed wants vowed slated need needs ready".split()
)
FINITE = frozenset("is are was were has have had did does stands totals compares owns".split())
COMPARING = frozenset("compared compares comparing against versus vs after following".split())
CONDITIONS = frozenset("if unless assuming assumes provided whether".split())
OPENERS = frozenset(", but and while although though because as when since which who where ; : — -- –".split())
SAYING = frozenset("say says said believe believes think thinks told announced reported released".split())
RELATIVES = frozenset("which who where".split())
DETERMINERS = frozenset("the its their his her this that these those our 's".split())
_NOT_A_VERB_AFTER = DETERMINERS - {"that"} | {"a", "an", "be", "been", "of", "in", "than", "as", AMOUNT}
_LEADS_TO_BASE = frozenset(("from", "than", "over", "above", "below", "on", "exceed", "beat", "approximate"))
_MOVED = frozenset("rose fell grew shrank dropped increased declined expanded contracted climbed jumped".split())
_EARLIER = frozenset(
    "current present previous previously earlier original record revised year-ago year-earlier".split()
)
_SIGNALS = frozenset((AMOUNT, "(", ")", "to", "now", "currently")).union(
    MODALS, FORESEEING, FINITE, COMPARING, CONDITIONS, OPENERS, SAYING, _LEADS_TO_BASE
)
"""The words that can change a role, besides verbs in the past tense."""


def roles(words: Sequence[str]) -> dict[int, AmountRole]:
    """By position. An amount takes the role of the verb before it, or in a clause's subject, of the verb after it."""
    found: dict[int, AmountRole] = {}
    clause: AmountRole | None = None
    outer: list[AmountRole | None] = []
    subjects: list[int] = []
    is_open, is_comparing = True, False
    padded = [*words, "", ""]
    for at, word in enumerate(words):
        if word not in _SIGNALS and not ((is_open or padded[at - 1] == "that") and pos_of(word) == "D"):
            continue
        before, after = padded[at - 1], padded[at + 1]
        if word == AMOUNT:
            found[at] = "comparison" if is_comparing else clause or "fact"
            if is_open and not is_comparing and clause != "condition" and before != "to" and padded[at - 2] != "up":
                subjects.append(at)
        elif word == "(" or (word in (",", "—", "--") and after in RELATIVES and not outer):
            outer.append(clause)
            clause, is_open, subjects = clause if word == "(" else None, True, []
        elif outer and word in (")", ",", "—", "--") and after != "or":
            clause, is_comparing, subjects = outer.pop(), False, []
            is_open = clause is None
        elif word in COMPARING or (word in _LEADS_TO_BASE and _is_base(padded, at)):
            is_comparing, is_open = word != "after" or AMOUNT in words[at : at + 6], is_open or word == "after"
        elif word in CONDITIONS:
            clause, is_open, is_comparing = "condition", False, False
        elif word in OPENERS:
            if clause == "condition" and word == ",":
                clause = "forecast" if MODALS.intersection(words[:at]) else None
            if after != "that" and not (word == "as" and {before, after} & {"much", "many", "high", "low", "well"}):
                is_open, subjects = True, subjects if clause is None and word in ",and" else []
            if word in ("but", "while", ";") or (word == "and" and _compares_again(words, at)):
                is_comparing = False
        elif word == "to" and is_comparing and before not in COMPARING and AMOUNT in words[at : at + 5]:
            is_comparing = False
        elif word in SAYING and word != "reported":
            is_open, subjects = is_open or clause == "fact", []
        elif word in ("now", "currently") and before == ",":
            clause = "fact"
        elif _looks_ahead(word, before, after, clause):
            if clause != "condition" and (word in MODALS or not is_comparing or before in ("is", "are", "it")):
                found.update(dict.fromkeys(subjects, "forecast"))
                clause, is_open, is_comparing, subjects = "forecast", False, False, []
        elif (is_open or before == "that") and clause != "condition" and _is_finite(word, before, after):
            found.update(dict.fromkeys(subjects, "fact"))
            clause, is_open, subjects = "fact", False, []
    return found


def _is_base(words: Sequence[str], at: int) -> bool:
    """Whether the amount that follows is what a change starts from: "from 123,000", "above last year's 5 pct"."""
    ahead = words[at + 1 : at + 8]
    if AMOUNT not in ahead:
        return False
    between = ahead[: ahead.index(AMOUNT)]
    if words[at] != "from":
        if "," in between or "to" in between:
            return False
        is_named = between[-1:] == ["of"] and words[at] != "on" and not {DATE, *FORESEEING}.isdisjoint(between)
        return is_named or "'s" in between[-3:] or between == ["the", DATE] or not _EARLIER.isdisjoint(between[-3:])
    is_start = between[:1] == [DATE] and "'s" not in between and "of" not in between
    return not is_start and not words[at - 1].startswith(("rang", "anywhere")) and not {"to", ",", "by"} & {*between}


def _compares_again(words: Sequence[str], at: int) -> bool:
    return any(word in COMPARING or word == "from" for word in words[at:])


def _looks_ahead(word: str, before: str, after: str, clause: AmountRole | None) -> bool:
    if word == "to":
        return (clause is None or before in BEFORE_TO) and pos_of(after or ".") == "b"
    describes_noun = after == "by" and before not in FINITE and clause == "fact"  # "the slump forecast by some"
    return word in MODALS or (word in FORESEEING and before not in ("than", "as") and not describes_noun)


def _is_finite(word: str, before: str, after: str) -> bool:
    if word in FINITE:
        if after == "for" or before in ("forecast", "target", "goal", "projection", "estimate", "expectation"):
            return False  # "the forecast is for"
        return after not in FORESEEING and after not in BEFORE_TO and after != "to"
    return before not in _NOT_A_VERB_AFTER and pos_of(word) == "D" and (after != "by" or word in _MOVED)
