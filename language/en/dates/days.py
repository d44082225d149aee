"""Days of a month: single, in ranges and lists, and in old usage ("the 14th inst.")."""

import re
from datetime import date
from functools import partial
from re import Match

from ....core.records import Period
from ...calendar.units import Reading, day_of, doubtful, shift, unit_at, unknown
from .months import ALSO_WORDS, DAY_DIGITS, LINK, MONTH, MONTH_NUMBERS, month_number, written_year
from .numerals import ORDINAL_WORD, whole
from .roles import is_dateline
from .rules import AFTER_DAY, ANY_NUMBER, COMMA, ENDS_PHRASE, NTH, EnRule
from .scene import EnScene
from .units import UNIT_WORDS
from .weekdays import ANY_WEEKDAY, DAY_PART, WEEKDAY, WEEKDAY_NUMBERS, WEEKDAYS
from .yearless import NEAR, QUALIFIER, TRAILING, choose_year
from .years import ANY_YEAR, LABELS, MEASURES, YEAR, counts_after_date

_DAY = rf"(?:{DAY_DIGITS}|{ORDINAL_WORD}\b|(?:one|two|three|four|five|six|seven|eight|nine)\b(?!-))"
_WEEKDAY_FIRST = rf"(?:(?P<which>{QUALIFIER}) )?(?:(?P<weekday>{ANY_WEEKDAY})\.?(?: {DAY_PART})?{COMMA})?"
_YEAR_LAST = rf"(?:(?: ?, ?| of | in | |-)(?P<year>{ANY_YEAR})|{TRAILING})?"
_DAY_TRIGGERS = [*MONTH_NUMBERS, *WEEKDAY_NUMBERS]
_OLD_MONTHS = "inst instant ult ultimo prox proximo".split()
# Wire style spells out the small numbers, even of days: "Pay May one".
_AFTER_SPELLED_DAYS = frozenset(["", *"record reuter note pay to and at in for with when".split()])


def _day_of_month(match: Match[str], scene: EnScene) -> Reading | None:
    month, day = month_number(match["month"]), whole(match["day"])
    if not _is_day(match, scene):
        return None
    if counts_after_date(match, scene):
        scene.end = max(match.end("day"), match.end("month"))
    elif year := written_year(match["year"], month, scene):
        scene.years[f"{month}-{day}"] = year
        return unit_at("day", date(year, month, day))
    undecided = Reading(f"XXXX-{month:02}-{day:02}")
    is_unplaced = match["year"] and scene.end == match.end()
    if is_unplaced or (month, day) == (2, 29) or _names_an_event(month, day, scene):
        leap = (month, day) == (2, 29) and scene.today.year % 4 == 0 and scene.knows("month")
        return unit_at("day", date(scene.today.year, 2, 29)) if leap and not is_unplaced else undecided
    if scene.knows("month") and (near := _settled_nearby(month, day, match["weekday"], scene)):
        # What is told as past on a later day was added to the page after its date.
        is_added = (near - scene.today).days > 7 and scene.direction() == "past" and near.year > scene.today.year
        return doubtful(unit_at("day", near)) if is_added else unit_at("day", near)
    which = match["which"] or match["last"]
    if (
        which in (None, "that")
        and (year := scene.years.get(f"{month}-{day}"))
        and _is_same_day(date(year, month, day), scene)
    ):
        return unit_at("day", date(year, month, day))
    return choose_year(partial(day_of, month, day), scene, which) or undecided


def _is_same_day(written: date, scene: EnScene) -> bool:
    """Whether a past day that the article has given with its year is meant again, and not its anniversary."""
    is_in_season = (scene.today - written).days % 365 <= 2 * NEAR
    return written < scene.today and scene.direction() == "past" and not is_in_season and not scene.link()


def _is_day(match: Match[str], scene: EnScene) -> bool:
    name = match["month"].rstrip(". ")
    if name in ALSO_WORDS and not scene.is_capitalized(match.start("month")) and not match["year"]:
        return False
    if match["year"] or match.end("day") < match.end():
        return scene.previous not in LABELS
    following = scene.following().lower()
    if not match["day"][0].isdigit():
        if match["day"].endswith(("st", "nd", "rd", "th")):
            return following not in UNIT_WORDS and following != "half"
        return following in _AFTER_SPELLED_DAYS and scene.previous not in ("", "in")
    return following not in MEASURES or scene.previous == "on"


def _names_an_event(month: int, day: int, scene: EnScene) -> bool:
    """Whether a day has become a name, as in "the Sept. 11 attacks", whose year is not the nearest one."""
    return (month, day) == (9, 11) and scene.today > date(2002, 9, 11) and scene.previous != "on"


def _settled_nearby(month: int, day: int, weekday: str | None, scene: EnScene) -> date | None:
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


def _earlier_member(match: Match[str], scene: EnScene) -> Reading | None:
    month, day = month_number(match["month"]), whole(match["span"])
    if day >= whole(match["final"]) or not scene.is_capitalized(match.start("month")):
        return None
    if match["year"]:
        return unit_at("day", date(int(match["year"]), month, day))
    return choose_year(partial(day_of, month, day), scene)


def _later_member(match: Match[str], scene: EnScene) -> Reading | None:
    first, day = scene.anchor_day("day"), whole(match["span"].split(",")[0].split()[0])
    following = scene.following().lower()
    if first is None or day <= first.day or following in MEASURES or following in MONTH_NUMBERS:
        return None
    if following in ("a.m", "p.m", "am", "pm") or (match[0].lstrip()[0] == "," and following not in ("and", "or")):
        return None
    if match[0].split()[0] == "and" and following.endswith("s"):
        return None
    return unit_at("day", first.replace(day=day))


def _day_of_relative_month(match: Match[str], scene: EnScene) -> Reading:
    which = match["which"]
    count = -1 if "ult" in which or "last" in which else 1 if "prox" in which or "next" in which else 0
    if not scene.knows("month"):
        return unknown("day")
    day = shift(scene.today, "month", count).replace(day=whole(match["day"]))
    reprinted = day > scene.published.last_day and scene.direction() == "past"  # from an earlier month's paper
    return unknown("day") if reprinted and not count else unit_at("day", day)


def _weekday_and_day(match: Match[str], scene: EnScene) -> Reading | None:
    """The day of a month near publication that falls on this weekday. If none does, the month is unknown."""
    number, following = whole(match["day"]), scene.following().lower()
    if following not in ENDS_PHRASE:
        return None
    is_name = number == 13 and match["weekday"] == "friday" and scene.previous not in ("on", "until", "by")
    steps = (0, -1) if scene.direction() == "past" else (0, 1) if scene.direction() == "future" else (0, 1, -1)
    for step in steps if scene.knows("month") and not is_name else ():
        first, last, _ = Period.of_month(*shift(scene.today, "month", step).timetuple()[:2])
        if number <= last.day and first.replace(day=number).weekday() == WEEKDAY_NUMBERS[match["weekday"]]:
            day = first.replace(day=number)
            is_contrary = scene.knows("day") and day != scene.today and (day > scene.today) == (steps[1] < 0)
            if not (is_contrary and scene.tense().firm):
                return unit_at("day", day)
    return Reading(f"XXXX-XX-{number:02}", unit="day")


RULES = (
    EnRule(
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
            "He lied to them about a March 29 call.": "2010-03-29",
            "He was held on May 2, 1994. He was tried on June 6.": "1994-06-06",
            "Pay May one Record April 15": "2011-05-01",
            "The lease will end on June 24 next.": "2011-06-24",
            "It sank on May 4, 1998. Few forget the May 4 storm.": "1998-05-04",
            "It was signed on May 4, 18S9.": "XXXX-05-04",
            "On December 18, 2200 soldiers marched.": "2010-12-18",
            "the Sept. 11 attacks": "XXXX-09-11",
        },
        ["They march 20 miles a day.", "Prices rose in May 3.5 pct.", "February 31, 2010"],
        needs=MONTH_NUMBERS,
    ),
    EnRule(
        "first of several days",
        _DAY_TRIGGERS,
        rf"(?:{ANY_WEEKDAY} )?(?<![\d:.,/-])(?P<span>{DAY_DIGITS})(?=(?:{LINK}(?:{ANY_WEEKDAY} )?"
        rf"(?P<final>{DAY_DIGITS})){{1,3}} (?:of )?(?P<month>{MONTH})(?!\w)(?:{COMMA}(?P<year>{YEAR}))?)",
        _earlier_member,
        {"The show will run 3-5 June.": "2011-06-03", "on 12 and 13 May 1998": "1998-05-12"},
        needs=[ANY_NUMBER],
    ),
    EnRule(
        "day and month",
        _DAY_TRIGGERS,
        rf"{_WEEKDAY_FIRST}(?:the )?(?<![\d$£][.,:/])(?P<day>{DAY_DIGITS}|{ORDINAL_WORD}(?= (?:day )?of))"
        rf"(?: day of | of | |-)(?P<month>{MONTH})(?! ?{DAY_DIGITS}){_YEAR_LAST}",
        _day_of_month,
        {"She left on 4 October 2002.": "2002-10-04", "It will sail on the third of May.": "2011-05-03"},
        ["Up to 20 may lose their jobs."],
        needs=MONTH_NUMBERS,
    ),
    EnRule(
        "later day of the same month",
        [AFTER_DAY],
        rf"(?:(?<=\d)|(?<=\d\w\w)){LINK}(?P<span>{DAY_DIGITS}(?: ?, ?{YEAR})?)",
        _later_member,
        {"Talks are set for March 14-16.": "2011-03-16", "on May 3 and 4, 1990": "1990-05-04"},
        ["On May 3, 12 people died.", "It rose on March 2 to 15 pct."],
    ),
    EnRule(
        "day of this, last or next month",
        [NTH, *WEEKDAYS, *_OLD_MONTHS],
        rf"(?:{ANY_WEEKDAY},? )?(?:the )?(?!\d+ instant)(?P<day>{DAY_DIGITS}) ?"
        r"(?P<which>instant|inst|ultimo|ult|proximo|prox|(?:day )?of (?:this|last|next) month)",
        _day_of_relative_month,
        {"on the 14th inst.": "2011-03-14", "the 2d ult.": "2011-02-02", "the 1st prox.": "2011-04-01"},
        ["They sold 12 instant meals."],
        needs=["month", *_OLD_MONTHS],
    ),
    EnRule(
        "weekday and day of the month",
        WEEKDAYS,
        rf"(?:(?:this|next|last) )?(?P<weekday>{WEEKDAY}),? (?:the )?"
        rf"(?P<day>{DAY_DIGITS}(?<=[a-z])|(?<=the\s){ORDINAL_WORD})",
        _weekday_and_day,
        {
            "The pool will open on Monday the 28th.": "2011-03-28",
            "The pool will open on Tuesday 5th.": "2011-04-05",
            "It shut on Friday, the 18th.": "2011-02-18",
            "It will shut on Sunday the 2nd.": "XXXX-XX-02",
        },
        ["On Monday, the 5th Circuit ruled.", "He spoke on Tuesday, the third day of talks."],
        needs=[ANY_NUMBER, *re.findall("[a-z]+", ORDINAL_WORD)],
    ),
)
