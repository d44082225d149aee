"""Months, and the names and ordinary words that look like them."""

import re
from functools import cache, partial
from re import Match

from ...calendar.units import Reading, month_of
from .rules import COMMA, EnRule, any_of
from .scene import EnScene
from .setting import in_table
from .yearless import QUALIFIER, TRAILING, choose_year
from .years import ANY_YEAR, YEAR, counts_after_date, year_named

_NAMES = "january february march april may june july august september october november december".split()
MONTH_NUMBERS = {form: n for n, name in enumerate(_NAMES, 1) for form in (name, name[:3])} | {"sept": 9}
MONTH = rf"(?:{any_of(_NAMES)}|{any_of(MONTH_NUMBERS.keys() - _NAMES)}(?: ?\.)?)"

DAY_DIGITS = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th|d)?(?!\w|[.:]\d|,\d\d\d\b|%)"
LINK = r"(?: ?[-/&] ?| ?, ?(?:and |or )?| (?:and|or|to|through|until) )"
LINK_STARTS = (*"-/&,", *(f" {start}" for start in [*"-/&, ", "and", "or", "to", "through", "until"]))
"""For a quick look before `LINK` is tried."""

ALSO_WORDS = frozenset("march may april june august jan mar".split())
_BEFORE_MONTHS = frozenset(
    """in since until till through during by from of for between before after to and or on end ended ending
    due""".split()
)
_SURE_BEFORE_MONTHS = frozenset("in since until till through during".split())
_MONTHLY = frozenset("sales housing shipment delivery contract futures trade output jobs figures".split())
_MARCHERS = frozenset("women people men children".split())
_AFTER_MONTH_NAMES = frozenset("madness fools fool's day revolution".split())


def month_number(name: str) -> int:
    return MONTH_NUMBERS[name[:3]]


@cache
def _shared_year() -> re.Pattern[str]:
    member = rf"{LINK}(?:{DAY_DIGITS} )?(?P<month>{MONTH})?(?: ?{DAY_DIGITS})?"
    pattern = rf"(?:{member}){{1,3}}(?<=[\w.])(?:{COMMA}| of )(?P<year>{YEAR}|(?:this|last|next) year)\b"
    return re.compile(pattern.replace(" ?", r"\s*").replace(" ", r"\s+"))


def written_year(words: str | None, month: int, scene: EnScene) -> int | None:
    """The year written with this date, or at the end of its range: "June 3 to July 5, 1985"."""
    if words:
        return year_named(words, scene)
    if not scene.lower.startswith(LINK_STARTS, scene.end):
        return None
    later = _shared_year().match(scene.lower, scene.end, min(scene.end + 60, scene.sentence_end))
    if later is None or (year := year_named(later["year"], scene)) is None:
        return None
    return year - bool(later["month"] and month_number(later["month"]) < month)


def _month(match: Match[str], scene: EnScene) -> Reading | None:
    month = month_number(match["month"])
    if not _is_month(match, scene):
        return None
    if match["year"] and (counts_after_date(match, scene) or (match["year"].isdigit() and in_table(scene))):
        scene.end = match.end("month")
        return Reading(f"XXXX-{month:02}")
    if year := written_year(match["year"], month, scene):
        return month_of(month, year)
    which = match["last"] or match["which"]
    reading = None if match["year"] else choose_year(partial(month_of, month), scene, which)
    return reading or Reading(f"XXXX-{month:02}")


def _is_month(match: Match[str], scene: EnScene) -> bool:
    name = match["month"].rstrip(". ")
    if match["year"] and match["year"].isdigit():
        return True
    if not scene.is_capitalized(match.start("month")):
        return False
    following = scene.following()
    if following.lower() in _AFTER_MONTH_NAMES or scene.previous == "<":  # a ticker symbol
        return False
    if scene.rest(1) == "'" and scene.rest(3)[1:].isalpha():  # "Sep'rate"
        return False
    if name == "march" and scene.previous.endswith("'s") and scene.previous[:-2].strip('"') in _MARCHERS:
        return False
    if (
        name not in ALSO_WORDS
        or following in _MONTHLY
        or (following[:3].lower() in MONTH_NUMBERS and scene.rest(1) == "-")
    ):
        return True
    qualified = match["which"] not in (None, "that") or scene.part or match["year"]
    if qualified or scene.previous in _SURE_BEFORE_MONTHS or scene.link():
        return True
    described = scene.previous in ("the", "a", "an") and name not in ("march", "may")
    if (following[:1].isupper() and not (scene.headline or described)) or scene.rest(3) == "-a-":
        return False
    if name in ("jan", "mar") and scene.previous not in _BEFORE_MONTHS:
        return re.match(r"\.?\s*[-/]", scene.rest()) is not None
    if name == "may":
        return _is_may(scene)
    if name == "march" and following.lower() in ("for", "on", "against", "to"):
        return scene.previous in _BEFORE_MONTHS
    return scene.previous in _BEFORE_MONTHS or not (scene.follows_name() or scene.previous.endswith("."))


def _is_may(scene: EnScene) -> bool:
    """Whether "May" is the month, and not the verb or a surname introduced by a title or first name."""
    if scene.previous not in _BEFORE_MONTHS and scene.previous not in ("the", "a", "its"):
        return re.match(r"\s*(?:[-/]|and|to)\s*ju", scene.rest()) is not None
    earlier = scene.lower[max(scene.start - 3000, 0) : scene.start]
    named = any(name in earlier for name in ("theresa may", "mrs may", "mrs. may", "ms. may", "mr. may"))
    return not named and not scene.rest().startswith("'s")


RULES = (
    EnRule(
        "month",
        MONTH_NUMBERS,
        rf"(?:(?P<which>{QUALIFIER}) |the month of )?(?P<month>{MONTH})(?! \d\d?,? \d\d\d\d)"
        rf"(?:(?: ?,? ?| of )(?P<year>{ANY_YEAR})|{TRAILING})?",
        _month,
        {
            "It closed last April.": "2010-04",
            "He admitted lying to the police in April.": "2010-04",
            "She may be the best judge that he appointed in September.": "2010-09",
            "The rate is below the 4 pct forecast in December.": "2010-12",
            "It will close in January.": "2012-01",
            "He is due to go, as the mayor picked him to be the next head of the port in November.": "2010-11",
            "She will quit in October.": "2011-10",
            "It will have closed by September.": "2011-09",
            "It closed in June last year.": "2010-06",
            "It was built between June and August 1975.": "1975-06",
            "It will be shut from December to February.": "2012-02",
            "He left in 1990 and wed in May of that year.": "1990-05",
        },
        [
            "Theresa May spoke.",
            "April Ryan asked.",
            "the March for Life",
            "the Women's March",
            "It may rain.",
            "May I ask?",
            "at Mar-a-Lago",
        ],
    ),
)
