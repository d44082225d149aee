"""What the calendar says of a later report. The model reads words; dates are compared here."""

import re
from datetime import date, timedelta
from typing import Literal

from ...core.records import Period
from ...language.cores import Core
from .claims import Claim
from .shortlist import LaterSentence

Timing = Literal["early", "on_time", "late"]

SLACK = timedelta(days=1)
"""Midnight, time zones and misdated articles make a difference of one day no proof of either."""
REPORTING_LAG = timedelta(days=3)
LAST_MINUTE = timedelta(days=14)
SHORT = timedelta(days=92)
"""A postponement that names no new date misses a deadline that is this narrow, or is LAST_MINUTE away."""
SAME_OCCASION = timedelta(days=60)
LONGEST_SLIP = 2.5
"""A report tells of the same occasion until a deadline is overdue by this many times the notice that was given."""
_CONTESTS = frozenset("win lose prevail fail succeed".split())
_NEW_DATE = re.compile(r"(?i)\b(?:until|till|to)(?: at least)?(?: the)?\s+$")
_NOT_YET = re.compile(r"(?i)\b(?:(?:few|no|little) (?:signs?|progress)|not yet|yet to|so far|still ha(?:s|ve) not)\b")
_LATENESS = re.compile(
    r"""(?ix) ,\s+ (?:[\w-]+\s+){0,4}? (?:(?:day|week|month|year|decade)s?|long|well|far) \s+
    (?: (?:later|earlier|sooner) \s+ than | (?:ahead\s+of|behind) \s+ (?:schedule|time)
      | (?:late|early|overdue) (?=[,.]|\s+and\b) ) [^,.;]*
    | ,\s+ (?:after|despite|following) \s+ (?:[\w-]+\s+){0,4}? (?:delays?|postponements?) (?=[,.])"""
)


def without_lateness(report: str) -> str:
    """Without an aside such as "two years behind schedule", which the model would take for news of a delay."""
    return _LATENESS.sub("", report)


def due(claim: Claim, core: Core) -> Period | None:
    """The days on which the core is due. "Before 1990" ends with 1989, and "after 1990" never does."""
    if not (claim.target and core.has_deadline):
        return None
    first, last, modifier = claim.target
    if modifier == "before":
        return Period(date.min, max(first, date.min + SLACK) - SLACK)
    return Period(min(last, date.max - SLACK) + SLACK, date.max) if modifier == "after" else claim.target


def timing(deadline: Period, event: Period) -> Timing | None:
    """None where the event's date is too coarse, or too close, to tell."""
    if deadline.first_day <= event.first_day and event.last_day <= deadline.last_day:
        return "on_time"
    if deadline.modifier == "around":
        return None
    if deadline.first_day - event.last_day > SLACK:
        return "early"
    return "late" if event.first_day - deadline.last_day > SLACK else None


def misses(deadline: Period, later: LaterSentence) -> bool:
    """Whether a report of a delay puts the event past this deadline, and does not retell how the deadline was set."""
    for time in later.sentence.times:
        is_new_date = _NEW_DATE.search(later.text[: time.start - later.sentence.start])
        if time.period and time.role == "content" and (is_new_date or time.is_ahead):
            if time.period.first_day > deadline.last_day:
                return True
            if is_new_date and time.period.overlaps(deadline):
                return False
    is_near = deadline.last_day - later.first_day <= LAST_MINUTE
    return is_near or (deadline.last_day - deadline.first_day <= SHORT and deadline.modifier not in ("by", "within"))


def is_timely(claim: Claim, core: Core, later: LaterSentence, event: Period | None) -> bool:
    """Fairs, votes and monthly figures recur, and "Smith will win" does not say which contest."""
    made = claim.published.last_day
    if core.act in _CONTESTS and not core.rest:
        return later.first_day - made <= 2 * SAME_OCCASION
    deadline = due(claim, core)
    if core.is_repeatable and not core.is_lasting and not (deadline and core.is_negative):
        return _is_same_edition(claim, deadline, later)
    if not deadline or (event and event.overlaps(deadline)):
        return True
    allowed = max(SAME_OCCASION.days, LONGEST_SLIP * (deadline.last_day - made).days)
    return (later.first_day - deadline.last_day).days <= allowed


def _is_same_edition(claim: Claim, deadline: Period | None, later: LaterSentence) -> bool:
    """A report of what recurs has to name the time that was foreseen, or to be printed soon after it."""
    dated = [
        time.period for time in later.sentence.times if time.period and time.role == "content" and not time.is_ahead
    ]
    if claim.target and any(
        period.overlaps(claim.target) and period.last_day >= claim.published.first_day for period in dated
    ):
        return True
    if deadline:
        return later.first_day - deadline.last_day <= (LAST_MINUTE if dated else SAME_OCCASION)
    return later.first_day - claim.published.last_day <= SHORT


def can_confirm(claim: Claim, core: Core, later: LaterSentence) -> bool:
    """That something will last, or will not happen in some period, is known only when the period is over.

    What was foreseen on a condition is not borne out by a report that is silent on the condition.
    """
    if core.is_lasting or core.is_negative:
        return claim.target is not None and later.first_day >= claim.target.last_day
    return not core.condition


def can_refute(claim: Claim, core: Core, later: LaterSentence, event: Period | None) -> bool:
    """What was ruled out for one year is not refuted by the next, nor "until 1997" by an end in 1997."""
    if core.is_hypothetical or (not core.has_deadline and _NOT_YET.search(later.text)):
        return False
    past = [
        time.period for time in later.sentence.times if time.period and time.role == "content" and not time.is_ahead
    ]
    is_of_target = claim.target is not None and any(period[:2] == claim.target[:2] for period in past)
    if past and not is_of_target and all(period.first_day <= claim.published.last_day for period in past):
        return False  # it may tell of a setback that the prediction already knew of
    if claim.target and (core.is_lasting or core.is_negative):
        is_until = core.is_lasting and re.search(r"\b(?:until|till)\b", claim.text)
        end = claim.target.first_day if is_until else claim.target.last_day
        return (event.first_day if event else later.first_day - REPORTING_LAG) <= end
    return True
