"""Units counted from publication ("next year", "two weeks ago") or from an earlier date ("that year")."""

import re
from functools import cache
from re import Match

from ...calendar.lengths import in_whole_units
from ...calendar.units import CLOCK_UNITS, Reading, approximate, doubtful, lean_of, leaning, shift, unit_at, unknown
from .months import MONTH
from .numerals import COUNT, VAGUE_COUNT, amount, whole
from .quarters import year_before_reported
from .rules import GAP, EnRule, any_of, expanded
from .scene import EnScene
from .units import STEPS, UNIT_WORDS
from .verbs import SUBJECTS

_SINGULARS = "day week month quarter qtr year decade century".split()
_SINGULAR = any_of(_SINGULARS)
UNIT = any_of(UNIT_WORDS)
ROUGHLY = r"(?:about|around|almost|nearly|roughly|some|just over|more than|less than|at least|up to)"
_OWN_CALENDAR = "fiscal|financial|crop|marketing|school|academic|budget|tax"
_KIND_OF_YEAR = rf"(?:(?P<fiscal>{_OWN_CALENDAR}) |calendar |full |entire |whole )?"

_OWNERS = frozenset("his her their its my our your whose very".split())
_RECORDS = frozenset("first second third once only not never worst best most least high low lows highs record".split())
_SUMS = frozenset("million billion mln dlrs cts cents share".split())
_THROUGHOUT = ("for", "during", "in", "on", "through", "throughout")


def _adjacent_unit(match: Match[str], scene: EnScene) -> Reading | None:
    unit, step = UNIT_WORDS[match["unit"]], STEPS[match["which"].split()[-1]]
    if unit == "day" and step:
        return None
    if step and (scene.previous in _OWNERS or (step < 0 and scene.previous.endswith("'s") and _of(scene))):
        return None
    if unit == "week" and scene.text.startswith("This Week", match.start()) and scene.previous[-1:] in ("s", '"'):
        return None
    if unit == "day":
        return Reading("PRESENT_REF", lean="present") if scene.previous == "to" else scene.from_today(unit, 0)
    if (unit, step) == ("year", -1) and _follows_results(scene) and (quarter := year_before_reported(scene)):
        return quarter
    if match["which"].endswith("coming") and not match["fiscal"] and _is_span_ahead(unit, scene):
        return scene.reaching(1, unit, 1)
    reading = scene.from_today(unit, step)
    return approximate(reading) if match["fiscal"] else reading


def _follows_results(scene: EnScene) -> bool:
    """Whether a sum is given for comparison, as in "against 3 million last year" or "last year's $3 million"."""
    return scene.previous.rstrip(",") in _SUMS or scene.rest(4) == "'s $"


def _is_span_ahead(unit: str, scene: EnScene) -> bool:
    """Whether "the coming year" starts now, as the next calendar year is still far off."""
    return unit in ("decade", "century") or (unit == "year" and scene.today.month < 10)


def _beyond_adjacent(match: Match[str], scene: EnScene) -> Reading:
    return scene.from_today(match["unit"], 2 if match["ahead"] else -2)


def _of(scene: EnScene) -> bool:
    return scene.following() in ("of", "in", "as")


def _the_unit(match: Match[str], scene: EnScene) -> Reading | None:
    """Read a bare "the year" as the current one, where the words around it say so."""
    unit = UNIT_WORDS[match["unit"]]
    if scene.is_part_of() or scene.following() in ("before", "after", "that", "when", "he", "she", "they"):
        return None
    if scene.following() in ("ended", "ending"):  # on a day that the rule for a stated end could not read
        return doubtful(scene.from_today(unit, 0)) if scene.previous in _THROUGHOUT else None
    if unit == "year" and scene.previous == "of" and scene.before[-2:][0] in ("months", "weeks", "quarters"):
        return doubtful(scene.from_today(unit, 0))
    if unit == "day":
        return _the_day(scene)
    if unit in ("year", "week") and scene.rest(2) == "'s" and not scene.part:
        return doubtful(scene.from_today(unit, 0))
    if not scene.part and (unit not in ("year", "week") or scene.previous not in _THROUGHOUT):
        return None
    if scene.direction() == "past":
        anchor = scene.anchor_day(unit)
        if anchor and anchor < scene.today and not scene.quarter:
            return unit_at(unit, anchor)
        if scene.part not in ("earlier", "beginning", "start"):
            story = scene.story
            day = story.day if story.is_history and unit == "year" else None
            return doubtful(unit_at(unit, day) if day else scene.from_today(unit, 0))
    reading = scene.from_today(unit, 0)
    return approximate(reading) if match["fiscal"] else reading


def _end_of_unit(match: Match[str], scene: EnScene) -> Reading:
    reading = scene.from_today(match["unit"], 0)
    return leaning(reading, "future") if scene.direction() == "future" else doubtful(reading)


def _the_day(scene: EnScene) -> Reading | None:
    idiom = scene.previous in ("win", "won", "carry", "carried", "save", "saved", "to", "by")
    if idiom or scene.before[-2:] == ["back", "in"] or (scene.part == "end" and scene.previous == "at"):
        return None
    if scene.following().lower() in SUBJECTS or scene.following()[:1].isupper():  # "the day we met"
        return None
    day = scene.anchor_day("day")
    if day and scene.part in ("earlier", "later"):
        return unit_at("day", day)
    return Reading(str(day or scene.from_today("day", 0).value))


def _from_anchor(unit: str, count: int, scene: EnScene) -> Reading:
    anchor = scene.anchor_day(unit)
    if anchor is None:
        told = scene.story.day if scene.story.is_history and unit == "year" else None
        return doubtful(unit_at(unit, told, count)) if told else unknown(unit)
    reading = unit_at(unit, anchor, count)
    # A story told in the past tense cannot reach beyond today: the date just mentioned was not its anchor.
    overshot = reading.period and reading.period.first_day > scene.today and scene.direction() != "future"
    return unknown(unit) if overshot else reading


def _anchored_unit(match: Match[str], scene: EnScene) -> Reading | None:
    word = (match["which"] or match["side"]).split()[-1]
    unit = UNIT_WORDS[match["unit"] or match["unit_first"]]
    if match["side"] and scene.following():
        return None
    count = {"that": 0, "same": 0, "following": 1, "next": 1, "after": 1}.get(word, -1)
    if count < 0 and unit in ("year", "quarter") and scene.quarter and scene.quarter.period:
        return unit_at(unit, scene.quarter.period.first_day, -1)
    return _from_anchor(unit, count, scene)


@cache
def _larger() -> re.Pattern[str]:
    return re.compile(expanded(rf"\b(?P<count>{COUNT}) (?P<unit>year|week)s?,? (?:and )?$"))


def _larger_part(unit: str, scene: EnScene) -> int:
    """The months or days that the first half of "two years and three months" adds. The candidate takes it in."""
    if unit not in ("month", "day") or not scene.previous.startswith(("and", "year", "week")):
        return 0
    larger = _larger().search(scene.lower, max(scene.sentence_start, scene.start - 32), scene.start)
    if larger is None or (larger["unit"] == "year") != (unit == "month"):
        return 0
    scene.start = larger.start()
    return whole(larger["count"]) * (12 if unit == "month" else 7)


def _counted(match: Match[str], sign: int, scene: EnScene) -> Reading | None:
    unit = UNIT_WORDS[match["unit"]]
    if match["count"] is None or unit in CLOCK_UNITS:
        return Reading("FUTURE_REF" if sign > 0 else "PAST_REF", lean=lean_of(sign))
    count, small = in_whole_units(amount(match["count"]), unit)
    if count > 1000 and small == "year":
        return Reading("FUTURE_REF" if sign > 0 else "PAST_REF", lean=lean_of(sign))
    reading = scene.from_today(small, sign * (count + _larger_part(small, scene)))
    return approximate(reading) if match["roughly"] or unit in ("decade", "century") else reading


def _ago(match: Match[str], scene: EnScene) -> Reading | None:
    sign = -1 if match["way"] in ("ago", "back") else 1
    if match["count"] is None and not match["unit"].endswith("s"):
        return None
    if match["count"] == "a" and match["unit"] == "year" and sign < 0 and (quarter := year_before_reported(scene)):
        return quarter
    return _counted(match, sign, scene)


def _year_before(match: Match[str], scene: EnScene) -> Reading:
    """The comparison of a report: the same quarter or month a year before, else the year before."""
    if quarter := year_before_reported(scene):
        return quarter
    if month := scene.anchor_day("month") if scene.anchor and scene.anchor.unit == "month" else None:
        return unit_at("month", shift(month, "year", -1))._replace(unit="")
    if "month" in match[0]:
        return unknown("month", "past")
    reading = _from_anchor("year", -1, scene) if "earlier" in match[0] else scene.from_today("year", -1)
    if reading.value == "XXXX":
        reading = doubtful(scene.from_today("year", -1))
    return reading._replace(unit="")


def _later_or_earlier(match: Match[str], scene: EnScene) -> Reading | None:
    unit = UNIT_WORDS[match["unit"]]
    if unit in CLOCK_UNITS or scene.following() == "than":
        return None
    if match["count"] is None:
        return unknown(unit)
    count, unit = in_whole_units(amount(match["count"]), unit)
    count += _larger_part(unit, scene)
    return _from_anchor(unit, count if match["way"] == "later" else -count, scene)


def _in_units(match: Match[str], scene: EnScene) -> Reading | None:
    """Read "in ten years" as a date, but not a record's span ("the worst in") or a feat's ("built in")."""
    if scene.previous != "in" or match["unit"].startswith(CLOCK_UNITS):
        return None
    earlier = scene.bare[max(scene.sentence_start, scene.start - 70) : scene.start].split()
    if any(word in _RECORDS or (word.endswith("est") and word != "interest") for word in earlier):
        return None
    if "first time" in scene.bare[max(scene.sentence_start, scene.start - 200) : scene.start]:
        return None
    if not match["time"] and (scene.direction() != "future" or scene.following() in ("of", "or")):
        return None
    return _counted(match, 1, scene)


_AMOUNT = rf"(?:(?P<roughly>{ROUGHLY}) )?(?:(?P<count>{COUNT}){GAP}|{VAGUE_COUNT} )?(?P<unit>{UNIT})"

RULES = (
    EnRule(
        "a year earlier",
        ["year", "month", "period"],
        r"(?:a|the) year earlier(?! than)|(?:the |a )?year-(?:ago|earlier)"
        r"|the same (?:month|period) (?:a year (?:ago|earlier)|(?:of )?last year)"
        r"|(?<!a\s)(?<!one\s)year (?:ago|earlier)",
        _year_before,
        {
            "Fourth-quarter profit was up from a year earlier.": "2009-Q4",
            "January sales were up on a year earlier.": "2010-01",
            "Year-ago figures were restated.": "2010",
        },
        needs=["earlier", "ago", "same"],
    ),
    EnRule(
        "N units ago or from now",
        UNIT_WORDS,
        rf"{_AMOUNT}(?: or (?:so|two))? "
        r"(?P<way>ago|from now|hence|(?:(?<=[hre]s\s)|(?<=[hre]\s))from today)",
        _ago,
        {
            "It shut two years ago.": "2009",
            "It shut three weeks ago.": "2011-W07",
            "It will shut two years and three months from now.": "2013-06",
            "It shut many years ago.": "PAST_REF",
            "Half a century from now it will be gone.": "2061",
        },
        needs=["ago", "now", "hence", "today"],
    ),
    EnRule(
        "N units later or earlier",
        UNIT_WORDS,
        rf"{_AMOUNT} (?P<way>later|earlier|previously)(?! this| in the)",
        _later_or_earlier,
        {"It opened in 1990 and shut two years later.": "1992", "It shut two years later.": "XXXX"},
        ["It came two days later than planned."],
        needs=["later", "earlier", "previously"],
    ),
    EnRule(
        "in N units",
        UNIT_WORDS,
        rf"(?<=in\s|\s\s\s|n\s\s)(?:(?P<roughly>{ROUGHLY}) )?(?P<count>{COUNT}) (?P<unit>{UNIT})(?P<time>'?s? time)?",
        _in_units,
        {"The line will open in five years.": "2016", "We meet in two weeks' time.": "2011-W12"},
        ["It will be the first rise in five years.", "They built it in ten days."],
    ),
    EnRule(
        "unit after next or before last",
        [*_SINGULARS, "weekend"],
        r"(?:the )?(?P<unit>weekend|week|month|quarter|year|decade|century) (?:(?P<ahead>after next)|before last)"
        rf"(?! (?:{UNIT}|weekend|\w+day|spring|summer|fall|autumn|winter|{MONTH})\b)",
        _beyond_adjacent,
        {"It will shut the year after next.": "2013", "It rained the week before last.": "2011-W08"},
        ["in the week before last year's vote"],
        needs=["after", "before"],
    ),
    EnRule(
        "this, last or next unit",
        [*_SINGULARS, "fiscal"],
        rf"(?P<which>(?:this |the )?(?:current|coming|upcoming)|the present|this|(?<!the\s)(?:last|next)"
        rf"|the (?:last|next)(?= (?:fiscal|financial|century))) {_KIND_OF_YEAR}"
        rf"(?P<unit>{_SINGULAR})(?!-(?:long|old))",
        _adjacent_unit,
        {
            "It opens next year.": "2012",
            "It shut last week.": "2011-W09",
            "It opens later this month.": "2011-03",
            "in the current fiscal year": "2011",
            "by the end of this decade": "201",
            "It will double in the coming decade.": "P10Y",
        },
        ["in the last year of his life", "her last year at school"],
        needs=STEPS,
    ),
    EnRule(
        "unit counted from an earlier date",
        _SINGULARS,
        rf"(?P<which>that same|that|the same|the following|the previous"
        rf"|the prior|the preceding|the next(?= day))"
        rf" (?P<unit>{_SINGULAR})|the (?P<unit_first>{_SINGULAR}) (?P<side>before|after)",
        _anchored_unit,
        {
            "He won in 1996 and retired the following year.": "1997",
            "It rained on Monday and cleared the next day.": "2011-03-08",
            "He retired that year.": "XXXX",
        },
    ),
    EnRule(
        "end of the week or month",
        ["week", "month"],
        rf"(?:the )?(?P<unit>month|week(?='s))(?:'s)?{GAP}end",
        _end_of_unit,
        {"It will be signed by month's end.": "2011-03"},
        needs=["end"],
    ),
    EnRule(
        "the current unit",
        [*_SINGULARS, "fiscal"],
        rf"the {_KIND_OF_YEAR}(?P<unit>{_SINGULAR})(?!-)",
        _the_unit,
        {"It will be law by the end of the year.": "2011", "It expects a loss for the full year.": "2011"},
        ["player of the year", "at the end of the day"],
    ),
)
