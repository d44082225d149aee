"""Days named by their weekday, or by their distance from today."""

from datetime import date, timedelta
from re import Match

from ....core.records import Period
from ...calendar.occurrences import next_weekday
from ...calendar.units import Reading, doubtful, leaning, unit_at, unknown
from .rules import ENDS_PHRASE, GAP, EnRule, any_of
from .scene import EnScene
from .sides import likelier_side, stated_side
from .units import STEPS
from .yearless import QUALIFIER, TRAILING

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
_BEFORE_ANY_DAY = frozenset("a one any first second third fourth final the".split())
_OF_AN_AGE = frozenset(
    """world society economy generation youth young children kids students workers leaders jobs standards dollars
    prices technology technologies climate environment culture politics america problems challenges""".split()
)
_LIMITS = frozenset("until till through by for before of a the".split())
_SPEAKER = frozenset(["i", "we"])
_BEFORE_AN_AGE = frozenset("of no a better brighter even than unlike".split())
_OFFSETS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}


def at_part_of_day(reading: Reading, part: str | None) -> Reading:
    return reading._replace(value=f"{reading.value}T{DAY_PARTS[part]}", type="TIME") if part else reading


def _is_name(scene: EnScene) -> bool:
    if scene.previous in _BEFORE_NAMES or " ".join(scene.before[-2:]).endswith("fox news"):
        return True
    following = scene.following()
    return following[:1].isupper() and following.lower() in _AFTER_NAMES


def _weekday(match: Match[str], scene: EnScene) -> Reading | None:
    if _is_name(scene):
        return None
    number = WEEKDAY_NUMBERS[match["weekday"]]
    reading = _day_of(number, match, scene) if scene.knows("day") else None
    return at_part_of_day(reading or Reading(f"XXXX-WXX-{number + 1}"), match["part"])


def _day_of(number: int, match: Match[str], scene: EnScene) -> Reading | None:
    today = scene.today
    if week := match["week"] or match["week_first"]:
        return unit_at("day", today, number - today.weekday() + 7 * STEPS[week])
    if beyond := match["beyond"]:
        ahead = beyond.startswith("after")
        return unit_at("day", next_weekday(today, number, ahead=ahead), 7 if ahead else -7)
    which = match["which"] or match["last"]
    word = which.split()[-1] if which else ""
    if word in ("following", "previous") or (word == "next" and which != word and scene.direction() == "past"):
        anchor = scene.anchor_day("day")
        if anchor is None and word == "previous":
            return doubtful(unit_at("day", today, number - today.weekday() - 7))
        day = anchor and next_weekday(anchor, number, ahead=word != "previous")
        return unit_at("day", day) if day and (day <= today or scene.direction() == "future") else None
    if word in ("last", "past", "next", "coming"):
        return (
            unit_at("day", next_weekday(today, number, ahead=word == "next"))
            if match["last"]
            else _qualified(number, word, today)
        )
    if _is_any_such_day(scene):
        return None
    first = scene.anchor_day("day") if (link := scene.link()) else None
    if first and (0 < (number - first.weekday()) % 7 <= 2 or (link == "range" and abs((first - today).days) < 14)):
        return unit_at("day", next_weekday(first, number))
    return _nearest(number, word, scene)


def _qualified(number: int, word: str, today: date) -> Reading:
    day = next_weekday(today, number, ahead=word in ("next", "coming"))
    days = (day - today).days
    if abs(days) == 1 and word in ("last", "next"):  # nobody calls tomorrow "next Thursday"
        return unit_at("day", day, 7 * days)
    if word == "next" and today.weekday() < number:  # writers mean this week's as often as next week's
        return Reading(day.isoformat(), Period(day, day + timedelta(7), "around"))
    return unit_at("day", day)


def _is_any_such_day(scene: EnScene) -> bool:
    """Whether a weekday is not counted from publication: "on a Monday", "the Monday after the vote"."""
    if scene.previous in _BEFORE_ANY_DAY and scene.following() in ("", "in", "of", "after", "before", "or", "that"):
        return scene.previous != "the" or scene.following() in ("of", "after", "before")
    listed = "every" in scene.before and scene.previous.endswith((",", "and"))
    return listed or (scene.story.is_settled and scene.start - scene.story.end < 600)


def _nearest(number: int, word: str, scene: EnScene) -> Reading | None:
    until = (number - scene.today.weekday()) % 7
    if until == 0:
        return unit_at("day", scene.today)
    behind, direction = unit_at("day", scene.today, until - 7), scene.direction()
    if until == 6 and not (direction == "future" and scene.tense().firm):
        return behind  # six days ahead is also yesterday, which news names far more often
    if scene.previous == "since":
        return behind
    ahead = unit_at("day", scene.today, until)
    is_recent = until >= 4 and scene.previous not in _LIMITS and scene.rest(1) != "'"
    stated = "past" if direction == "past" and (is_recent or scene.tense().distance == 1) else stated_side(scene)
    if stated == "future" or (word == "this" and direction != "past") or (direction != "past" and until == 1):
        return ahead
    reading = behind if stated else likelier_side(scene, "week", behind, ahead)
    # Tomorrow's weekday in the past tense more often means that the publication date is a day early than
    # that the event is six days old, so neither day can be shown as a fact.
    if until == 1 and (reading.value == behind.value or (direction == "past" and scene.previous in ("on", "of"))):
        return doubtful(behind)
    return reading


def _is_an_age(word: str, scene: EnScene) -> bool:
    """Whether "today" is nowadays, or "tomorrow" the future: "today's youth", "a better tomorrow"."""
    if scene.rest(2) == "'s":
        return not _OF_AN_AGE.isdisjoint(scene.bare[scene.end + 2 : scene.end + 32].split()[:2]) and (
            word == "tomorrow" or "prices" not in scene.rest()
        )
    if scene.previous in _BEFORE_AN_AGE:
        return scene.before[-2:][0] not in ("as", "ahead", "end", "close", "instead", "later", "earlier", "rest")
    if word == "tomorrow":
        return False
    opens = scene.start - scene.sentence_start < 6 and scene.rest(1) == ","
    return (
        opens
        and scene.tense().verb in ("is", "are")
        and scene.direction() == "present"
        and not scene.mentions(_SPEAKER, 30)
    )


def _near_day(match: Match[str], scene: EnScene) -> Reading | None:
    word = match["day"].replace("-", "").replace(" ", "")
    if scene.previous in _BEFORE_TODAY_IN_NAMES or (word != "yesterday" and scene.in_title(match.start("day"))):
        return None
    if word in ("today", "tomorrow") and not match["part"] and _is_an_age(word, scene):
        return Reading("PRESENT_REF", lean="present") if word == "today" else Reading("FUTURE_REF", lean="future")
    reading = scene.from_today("day", _OFFSETS[word])
    return at_part_of_day(reading, "night" if word == "tonight" else match["part"])


def _part_of_near_day(match: Match[str], scene: EnScene) -> Reading | None:
    if match["which"] == "last" and (match["part"] != "night" or scene.previous in ("the", "his", "her")):
        return None
    reading = scene.from_today("day", -1 if match["which"] == "last" else 0)
    return at_part_of_day(reading, match["part"])


def _part_of_some_day(match: Match[str], scene: EnScene) -> Reading | None:
    """Read "in the morning" as part of the day last named, or of today. That is too unsure for a period."""
    if scene.following() in ("of", "before", "after") or scene.in_title(match.start()):
        return None
    if match["part"] is None:
        day = scene.from_today("day", 0 if scene.direction() == "future" else -1)
        return at_part_of_day(Reading(day.value), "night") if scene.following() in ENDS_PHRASE else None
    if match["that"]:
        named = scene.anchor_day("day")
        return at_part_of_day(unit_at("day", named) if named else unknown("day"), match["part"])
    if match["part"] == "night" or (scene.previous not in ("in", "by", "during", "until", "into") and not scene.part):
        return None
    return at_part_of_day(Reading(str(scene.anchor_day("day") or scene.from_today("day", 0).value)), match["part"])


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
        rf"(?:(?P<week_first>last|this|next) week,? (?:on )?|(?P<which>(?!that){QUALIFIER}) )?"
        rf"(?P<weekday>{WEEKDAY})"
        rf"(?: (?P<part>{DAY_PART}))?"
        rf"(?: (?:of )?(?P<week>last|this|next) week| (?P<beyond>after next|before last)(?! \w+day| week| month| year)"
        rf"|{TRAILING})?",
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
            "It will be sold on the Friday after next.": "2011-03-18",
            "It will be sold next Thursday.": "2011-03-17",
            "It will be sold on the Monday after the vote.": "XXXX-WXX-1",
        },
        ["the Sunday Times", "Saturday Night Live", "Black Friday sales", "The Sun reported it."],
        needs=WEEKDAYS,
    ),
    EnRule(
        "today, yesterday or tomorrow",
        [*_OFFSETS, "day", "morrow", "night"],
        r"(?P<day>yesterday|today|tomorrow|tonight"
        rf"|(?<!-)(?<!day\s)to- ?(?:day|morrow|night))(?: (?P<part>{DAY_PART}))?",
        _near_day,
        {
            "It opens to-morrow.": "2011-03-10",
            "It fell yesterday morning.": "2011-03-08TMO",
            "It trains tomorrow's leaders.": "FUTURE_REF",
            "Today, the mill is a museum.": "PRESENT_REF",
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
        "part of the day last named",
        [*DAY_PARTS, "overnight"],
        rf"(?:the |(?P<that>that) |(?<=mid.))(?P<part>{DAY_PART})|overnight",
        _part_of_some_day,
        {"It sank on Monday. Divers came in the evening.": "2011-03-07TEV", "It froze overnight.": "2011-03-08TNI"},
        ["the morning paper", "overnight loans"],
    ),
    EnRule(
        "weekend",
        ["weekend", "week"],
        rf"(?P<which>this past|this coming|the past|the coming|this|last|next|the) (?:weekend|week{GAP}end)",
        _weekend,
        {"It flooded over the weekend.": "2011-W09-WE", "It will rain this weekend.": "2011-W10-WE"},
        ["the weekend of the wedding"],
        needs=["weekend", "end"],
    ),
)
