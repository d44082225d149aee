"""Months, and days of a named month."""

import re
from datetime import date
from functools import cache
from re import Match

from .numerals import ORDINAL_WORD, whole
from .roles import is_dateline
from .rules import AFTER_DAY, COMMA, NTH, Rule, any_of
from .scene import Scene
from .units import UNIT_WORDS, Reading, shift, unit_at, unknown
from .weekdays import ANY_WEEKDAY, WEEKDAY_NUMBERS
from .yearless import QUALIFIER, choose_year
from .years import ANY_YEAR, MEASURES, YEAR, year_named

_NAMES = "january february march april may june july august september october november december".split()
MONTH_NUMBERS = {form: n for n, name in enumerate(_NAMES, 1) for form in (name, name[:3])} | {"sept": 9}
MONTH = rf"(?:{any_of(_NAMES)}|{any_of(MONTH_NUMBERS.keys() - _NAMES)}(?: ?\.)?)"

_DAY_DIGITS = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th|d)?(?!\w|[.:]\d|,\d\d\d\b|%)"
_DAY = rf"(?:{_DAY_DIGITS}|{ORDINAL_WORD}\b)"
_WEEKDAY_FIRST = rf"(?:(?P<which>{QUALIFIER}) )?(?:(?P<weekday>{ANY_WEEKDAY})\.?{COMMA})?"
_YEAR_LAST = rf"(?:(?: ?, ?| of | |-)(?P<year>{ANY_YEAR}))?"
_LINK = r"(?: ?[-/&] ?| ?, ?(?:and |or )?| (?:and|or|to|through|until) )"

_ALSO_WORDS = frozenset("march may april june august jan mar".split())
_BEFORE_MONTHS = frozenset(
    """in since until till through during by from of for between before after to and or on end ended ending
    due""".split()
)
_SURE_BEFORE_MONTHS = frozenset("in since until till through during".split())
_AFTER_MONTH_NAMES = frozenset("madness fools fool's day revolution".split())


def _number(name: str) -> int:
    return MONTH_NUMBERS[name[:3]]


@cache
def _shared_year() -> re.Pattern[str]:
    member = rf"{_LINK}(?:{_DAY_DIGITS} )?(?P<month>{MONTH})?(?: ?{_DAY_DIGITS})?"
    pattern = rf"(?:{member}){{1,3}}(?<=[\w.])(?:{COMMA}| of )(?P<year>{YEAR}|(?:this|last|next) year)\b"
    return re.compile(pattern.replace(" ?", r"\s*").replace(" ", r"\s+"))


def _year_of(words: str | None, month: int, scene: Scene) -> int | None:
    """The year written with this date, or at the end of its range: "June 3 to July 5, 1985"."""
    if words:
        return year_named(words, scene)
    later = _shared_year().match(scene.lower, scene.end, min(scene.end + 60, scene.sentence_end))
    if later is None or (year := year_named(later["year"], scene)) is None:
        return None
    return year - bool(later["month"] and _number(later["month"]) < month)


def _day_of_month(match: Match[str], scene: Scene) -> Reading | None:
    month, day = _number(match["month"]), whole(match["day"])
    if not _is_day(match, scene):
        return None
    if year := _year_of(match["year"], month, scene):
        return unit_at("day", date(year, month, day))
    undecided = Reading(f"XXXX-{month:02}-{day:02}")
    if match["year"] or (month, day) == (2, 29) or _names_an_event(month, day, scene):
        leap = (month, day) == (2, 29) and scene.today.year % 4 == 0 and scene.knows("month")
        return unit_at("day", date(scene.today.year, 2, 29)) if leap and not match["year"] else undecided
    if scene.knows("month") and (near := _settled_nearby(month, day, match["weekday"], scene)):
        return unit_at("day", near)
    return choose_year(lambda y: unit_at("day", date(y, month, day)), scene, match["which"]) or undecided


def _is_day(match: Match[str], scene: Scene) -> bool:
    name = match["month"].rstrip(". ")
    if name in _ALSO_WORDS and not scene.is_capitalized(match.start("month")) and not match["year"]:
        return False
    if match["year"] or match.end("day") < match.end():
        return True
    following = scene.following().lower()
    if not match["day"][0].isdigit():
        return following not in UNIT_WORDS and following != "half"
    return following not in MEASURES or scene.previous == "on"


def _names_an_event(month: int, day: int, scene: Scene) -> bool:
    """In "the Sept. 11 attacks" the day has become a name, and its year is not the nearest one."""
    return (month, day) == (9, 11) and scene.today > date(2002, 9, 11) and scene.previous != "on"


def _settled_nearby(month: int, day: int, weekday: str | None, scene: Scene) -> date | None:
    """The year shown by a weekday or a dateline, or by the month of an article that has no day."""
    today = scene.today
    if not scene.knows("day") and month == today.month:
        return date(today.year, month, day)
    if not weekday and not is_dateline(scene):
        return None
    days = [date(today.year + step, month, day) for step in (0, -1, 1)]
    if weekday:
        return next((d for d in days if d.weekday() == WEEKDAY_NUMBERS[weekday]), None)
    return max(d for d in days if (d - today).days <= 2)


def _month(match: Match[str], scene: Scene) -> Reading | None:
    month = _number(match["month"])
    if not _is_month(match, scene):
        return None
    if year := _year_of(match["year"], month, scene):
        return unit_at("month", date(year, month, 1))
    which = "last" if match["last"] else match["which"]
    reading = (
        None if match["year"] else choose_year(lambda y: unit_at("month", date(y, month, 1)), scene, which)
    )
    return reading or Reading(f"XXXX-{month:02}")


def _is_month(match: Match[str], scene: Scene) -> bool:
    name = match["month"].rstrip(". ")
    if match["year"] and match["year"].isdigit():
        return True
    if not scene.is_capitalized(match.start("month")):
        return False
    following = scene.following()
    if following.lower() in _AFTER_MONTH_NAMES:
        return False
    if name not in _ALSO_WORDS:
        return True
    qualified = match["which"] not in (None, "that") or scene.part or match["year"]
    if qualified or scene.previous in _SURE_BEFORE_MONTHS or scene.link():
        return True
    if following.istitle() and not scene.headline:
        return False
    if name == "may":
        return _is_may(scene)
    if name == "march" and following.lower() in ("for", "on", "against", "to"):
        return scene.previous in _BEFORE_MONTHS
    return scene.previous in _BEFORE_MONTHS or not (scene.follows_name() or scene.previous.endswith("."))


def _is_may(scene: Scene) -> bool:
    """May is also a verb and a surname, which the text will have introduced with a title or first name."""
    if scene.previous not in _BEFORE_MONTHS and scene.previous not in ("the", "a", "its"):
        return re.match(r"\s*(?:[-/]|and|to)\s*ju", scene.rest()) is not None
    earlier = scene.lower[max(scene.start - 3000, 0) : scene.start]
    named = any(name in earlier for name in ("theresa may", "mrs may", "mrs. may", "ms. may", "mr. may"))
    return not named and not scene.rest().startswith("'s")


def _earlier_member(match: Match[str], scene: Scene) -> Reading | None:
    month, day = _number(match["month"]), whole(match["span"])
    if day >= whole(match["final"]) or not scene.is_capitalized(match.start("month")):
        return None
    if match["year"]:
        return unit_at("day", date(int(match["year"]), month, day))
    return choose_year(lambda year: unit_at("day", date(year, month, day)), scene)


def _later_member(match: Match[str], scene: Scene) -> Reading | None:
    first, day = scene.anchor_day("day"), whole(match["span"].split(",")[0].split()[0])
    following = scene.following().lower()
    if first is None or day <= first.day or following in MEASURES or following in MONTH_NUMBERS:
        return None
    if following in ("a.m", "p.m", "am", "pm") or (
        match[0].lstrip()[0] == "," and following not in ("and", "or")
    ):
        return None
    if match[0].split()[0] == "and" and following.endswith("s"):
        return None
    return unit_at("day", first.replace(day=day))


def _day_of_relative_month(match: Match[str], scene: Scene) -> Reading:
    which = match["which"]
    count = -1 if "ult" in which or "last" in which else 1 if "prox" in which or "next" in which else 0
    if not scene.knows("month"):
        return unknown("day")
    return unit_at("day", shift(scene.today, "month", count).replace(day=whole(match["day"])))


_DAY_TRIGGERS = [*MONTH_NUMBERS, *WEEKDAY_NUMBERS]

RULES = (
    Rule(
        "month and day",
        _DAY_TRIGGERS,
        rf"{_WEEKDAY_FIRST}(?P<month>{MONTH}) ?(?:the )?(?P<day>{_DAY}){_YEAR_LAST}",
        _day_of_month,
        {
            "It sank on Aug 17 , 2009.": "2009-08-17",
            "Voting will end on January 5.": "2012-01-05",
            "Voting ended on Nov. 2.": "2010-11-02",
            "They will appeal the March 1 ruling.": "2011-03-01",
            "Doors open Saturday, April 2.": "2011-04-02",
            "It ran from Dec. 20 to Jan. 5, 1985.": "1984-12-20",
            "Pay April 15": "2011-04-15",
            "the Sept. 11 attacks": "XXXX-09-11",
        },
        ["They march 20 miles a day.", "Prices rose in May 3.5 pct.", "February 31, 2010"],
    ),
    Rule(
        "first of several days",
        _DAY_TRIGGERS,
        rf"(?:{ANY_WEEKDAY} )?(?<![\d:.,/-])(?P<span>{_DAY_DIGITS})(?=(?:{_LINK}(?:{ANY_WEEKDAY} )?"
        rf"(?P<final>{_DAY_DIGITS})){{1,3}} (?:of )?(?P<month>{MONTH})(?!\w)(?:{COMMA}(?P<year>{YEAR}))?)",
        _earlier_member,
        {"The show will run 3-5 June.": "2011-06-03", "on 12 and 13 May 1998": "1998-05-12"},
    ),
    Rule(
        "day and month",
        _DAY_TRIGGERS,
        rf"{_WEEKDAY_FIRST}(?:the )?(?<![\d$£][.,:])(?P<day>{_DAY_DIGITS}|{ORDINAL_WORD}(?= (?:day )?of))"
        rf"(?: day of | of | |-)(?P<month>{MONTH})(?! ?{_DAY_DIGITS}){_YEAR_LAST}",
        _day_of_month,
        {"She left on 4 October 2002.": "2002-10-04", "It will sail on the third of May.": "2011-05-03"},
        ["Up to 20 may lose their jobs."],
    ),
    Rule(
        "later day of the same month",
        [AFTER_DAY],
        rf"(?:(?<=\d)|(?<=\d\w\w)){_LINK}(?P<span>{_DAY_DIGITS}(?: ?, ?{YEAR})?)",
        _later_member,
        {"Talks are set for March 14-16.": "2011-03-16", "on May 3 and 4, 1990": "1990-05-04"},
        ["On May 3, 12 people died.", "It rose on March 2 to 15 pct."],
    ),
    Rule(
        "month",
        MONTH_NUMBERS,
        rf"(?:(?P<which>{QUALIFIER}) |the month of )?(?P<month>{MONTH})(?! \d\d?,? \d\d\d\d)"
        rf"(?:(?: ?,? ?| of )(?P<year>{ANY_YEAR})| (?P<last>last)(?= ?[.,;]))?",
        _month,
        {
            "It closed last April.": "2010-04",
            "It will close in January.": "2012-01",
            "It closed in June last year.": "2010-06",
            "It was built between June and August 1975.": "1975-06",
            "It will be shut from December to February.": "2012-02",
            "He left in 1990 and wed in May of that year.": "1990-05",
        },
        ["Theresa May spoke.", "April Ryan asked.", "the March for Life", "It may rain.", "May I ask?"],
    ),
    Rule(
        "day of this, last or next month",
        [NTH, "inst", "instant", "ult", "ultimo", "prox", "proximo"],
        rf"(?:the )?(?!\d+ instant)(?P<day>{_DAY_DIGITS}) ?(?P<which>instant|inst|ultimo|ult|proximo|prox"
        r"|of (?:this|last|next) month)",
        _day_of_relative_month,
        {"on the 14th inst.": "2011-03-14", "the 2d ult.": "2011-02-02", "the 1st prox.": "2011-04-01"},
        ["They sold 12 instant meals."],
    ),
)
