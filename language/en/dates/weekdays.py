"""Days named by their weekday, or by their distance from today."""

from datetime import date, timedelta
from re import Match

from ...calendar.units import Reading, leaning, unit_at
from .rules import GAP, EnRule, any_of
from .scene import EnScene
from .yearless import QUALIFIER

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
WEEKDAY_NUMBERS = {form: n for n, name in enumerate(WEEKDAYS) for form in (name, name[:3])}
WEEKDAY_NUMBERS |= {"tues": 1, "thur": 3, "thurs": 3}
WEEKDAY = any_of(WEEKDAYS)
ANY_WEEKDAY = any_of(WEEKDAY_NUMBERS)
"""A weekday's name or abbreviation. The abbreviations are weekdays only beside a date."""

DAY_PARTS = {"morning": "MO", "afternoon": "AF", "evening": "EV", "night": "NI"}
DAY_PART = any_of(DAY_PARTS)

_BEFORE_NAMES = frozenset("black bloody super cyber ash palm easter good maundy shrove ruby casual".split())
_AFTER_NAMES = frozenset(
    """times telegraph mirror express herald post mail independent review magazine school live football
    massacre group fever show edition""".split()
)
_BEFORE_TODAY_IN_NAMES = frozenset("usa russia india christianity psychology nbc's abc's".split())
_OFFSETS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}


def at_part_of_day(reading: Reading, part: str | None) -> Reading:
    return reading._replace(value=f"{reading.value}T{DAY_PARTS[part]}", type="TIME") if part else reading


def _is_name(scene: EnScene) -> bool:
    if scene.previous in _BEFORE_NAMES or scene.before[-2:] == ["fox", "news"]:
        return True
    following = scene.following()
    return following[:1].isupper() and following.lower() in _AFTER_NAMES


def _weekday(match: Match[str], scene: EnScene) -> Reading | None:
    if _is_name(scene):
        return None
    number = WEEKDAY_NUMBERS[match["weekday"]]
    day = _day_of(number, match, scene) if scene.knows("day") else None
    reading = unit_at("day", day) if day else Reading(f"XXXX-WXX-{number + 1}")
    return at_part_of_day(reading, match["part"])


def _day_of(number: int, match: Match[str], scene: EnScene) -> date | None:
    today = scene.today
    if week := match["week"] or match["week_first"]:
        return today + timedelta(number - today.weekday() + {"last": -7, "this": 0, "next": 7}[week])
    which = match["which"] or match["last"]
    word = which.split()[-1] if which else ""
    if word in ("following", "previous"):
        anchor = scene.anchor_day("day")
        return anchor and _step(anchor, number, ahead=word == "following")
    if word in ("last", "past", "next", "coming"):
        return _step(today, number, ahead=word in ("next", "coming"))
    if _is_any_such_day(scene):
        return None
    first = scene.anchor_day("day") if (link := scene.link()) else None
    if first and (link == "range" or 0 < (number - first.weekday()) % 7 <= 2):
        return _step(first, number, ahead=True)
    if number == today.weekday():
        return today
    ahead = _points_ahead(number, word, scene)
    # Tomorrow's weekday in the past tense more often means that the publication date is a day early than
    # that the event is six days old, so neither day can be shown as a fact.
    unsure = not ahead and (number - today.weekday()) % 7 == 1 and scene.previous != "since"
    return None if unsure else _step(today, number, ahead=ahead)


def _is_any_such_day(scene: EnScene) -> bool:
    """Whether a weekday names no one day: "on a Monday", "every Monday and Friday", "Monday se'nnight"."""
    if scene.previous in ("a", "one", "any", "first", "second", "third") and not scene.following():
        return True
    listed = "every" in scene.before and scene.previous.endswith((",", "and"))
    return listed or scene.rest(4) == " se'"


def _points_ahead(number: int, word: str, scene: EnScene) -> bool:
    direction, firm = scene.direction(), scene.tense().firm
    until = (number - scene.today.weekday()) % 7
    if scene.before[-2:] == ["ahead", "of"] or scene.before[-2:] == ["soon", "as"]:
        return until <= (2 if direction == "past" else 5)
    if direction == "present" or (scene.previous == "after" and scene.tense().tentative):
        return until <= 2 or (word == "this" and until < 6)
    if direction == "future":
        return until < 6 or firm  # six days ahead is also yesterday, which news names far more often
    awaited = (scene.previous in ("until", "through") and not firm) or scene.following() == "deadline"
    return awaited and until <= 2


def _step(day: date, number: int, *, ahead: bool) -> date:
    """The nearest such weekday strictly after or before `day`."""
    if ahead:
        return day + timedelta((number - day.weekday() - 1) % 7 + 1)
    return day - timedelta((day.weekday() - number - 1) % 7 + 1)


def _near_day(match: Match[str], scene: EnScene) -> Reading | None:
    word = match["day"].replace("-", "").replace(" ", "")
    if scene.previous in _BEFORE_TODAY_IN_NAMES or (word != "yesterday" and scene.in_title(match.start("day"))):
        return None
    nowadays = scene.previous == "of" and scene.before[-2:][0] != "as" and not scene.rest().startswith("'")
    if word == "today" and nowadays:
        return Reading("PRESENT_REF", lean="present")
    reading = scene.from_today("day", _OFFSETS[word] * (2 if match["beyond"] else 1))
    return at_part_of_day(reading, "night" if word == "tonight" else match["part"])


def _part_of_near_day(match: Match[str], scene: EnScene) -> Reading | None:
    if match["which"] == "last" and (match["part"] != "night" or scene.previous in ("the", "his", "her")):
        return None
    reading = scene.from_today("day", -1 if match["which"] == "last" else 0)
    return at_part_of_day(reading, match["part"])


def _weekend(match: Match[str], scene: EnScene) -> Reading | None:
    which = match["which"].split()[-1]
    weekday = scene.today.weekday()
    if which == "the" and scene.following() in ("of", "before", "after"):
        return None
    if which in ("last", "past"):
        return scene.from_today("weekend", -1)
    if weekday >= 5:
        return scene.from_today("weekend", int(which in ("next", "coming")))
    direction = scene.direction()
    behind = direction == "past" or (direction == "present" and which == "the" and scene.previous == "over")
    if scene.before[-2:] == ["ahead", "of"] or scene.previous in ("before", "into"):
        behind = behind and weekday < 3
    if behind and which in ("the", "this") and not (which == "this" and weekday >= 3):
        return scene.from_today("weekend", -1)
    return leaning(scene.from_today("weekend", 0), "future")


RULES = (
    EnRule(
        "weekday",
        [*WEEKDAYS, "week"],
        rf"(?:(?P<week_first>last|this|next) week,? on |(?P<which>(?!that){QUALIFIER}) )?"
        rf"(?P<weekday>{WEEKDAY})"
        rf"(?: (?P<part>{DAY_PART}))?"
        rf"(?: (?:of )?(?P<week>last|this|next) week| (?P<last>last|next)(?= ?[.,;]))?",
        _weekday,
        {
            "The jury will return on Monday.": "2011-03-14",
            "The jury returned on Monday.": "2011-03-07",
            "She said on Wednesday that she will go.": "2011-03-09",
            "She said Monday she will go.": "2011-03-07",
            "She said the vote on Monday will go ahead.": "2011-03-14",
            "He lost, but on Saturday he will try again.": "2011-03-12",
            "The hearing was postponed until Monday.": "2011-03-14",
            "The man who may yet lead the party on Friday resigned.": "2011-03-04",
            "It snowed Sunday night.": "2011-03-06TNI",
            "We leave on Friday next week.": "2011-03-18",
            "It was sold on Saturday last.": "2011-03-05",
        },
        ["the Sunday Times", "Saturday Night Live", "Black Friday sales", "The Sun reported it."],
    ),
    EnRule(
        "today, yesterday or tomorrow",
        [*_OFFSETS, "day", "morrow", "night"],
        r"(?P<beyond>the day (?:after|before) )?(?P<day>yesterday|today|tomorrow|tonight"
        rf"|(?<!-)(?<!day\s)to- ?(?:day|morrow|night))(?: (?P<part>{DAY_PART}))?",
        _near_day,
        {
            "It opens to-morrow.": "2011-03-10",
            "It fell yesterday morning.": "2011-03-08TMO",
            "We sail the day after tomorrow.": "2011-03-11",
            "the youth of today": "PRESENT_REF",
        },
        ["He told USA Today.", "day-to-day costs", "on the Today show"],
    ),
    EnRule(
        "part of today or last night",
        DAY_PARTS,
        rf"(?P<which>this|last) (?P<part>{DAY_PART})",
        _part_of_near_day,
        {"It began this morning.": "2011-03-09TMO", "It ended last night.": "2011-03-08TNI"},
        ["on the last night of the tour"],
    ),
    EnRule(
        "weekend",
        ["weekend", "week"],
        rf"(?P<which>this past|this coming|the past|the coming|this|last|next|the) (?:weekend|week{GAP}end)",
        _weekend,
        {"It flooded over the weekend.": "2011-W09-WE", "It will rain this weekend.": "2011-W10-WE"},
        ["the weekend of the wedding"],
    ),
)
