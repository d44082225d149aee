"""Years and quarters that follow a company's or a government's own calendar."""

from datetime import date, timedelta
from re import Match

from ....core.records import Period
from ...calendar.units import Reading, approximate, shift, unit_at, unknown, whole_year
from .months import DAY_DIGITS, MONTH, MONTH_NUMBERS, month_number
from .numerals import whole
from .rules import COMMA, FOUR_DIGITS, GAP, GLUED_YEAR, EnRule
from .scene import EnScene
from .years import SHORT_YEAR, YEAR, year_named

# The end is only looked at, so that it is also read as a date of its own.
_STATED_END = (
    r"(?=,? (?:(?:which|that) )?(?P<verb>ended|ending|ends|to)(?: on| in)?(?: (?P<which>last|next))?"
    rf" (?:(?P<day_first>{DAY_DIGITS}) )?(?P<month>{MONTH})(?![a-z])"
    rf"(?: ?(?P<day>{DAY_DIGITS}))?(?:{COMMA}(?P<end_year>{YEAR}))?)"
)


def _last_day(match: Match[str], scene: EnScene) -> date | None:
    month, day = month_number(match["month"]), match["day"] or match["day_first"]

    def in_year(year: int) -> date:
        return date(year, month, whole(day)) if day else Period.of_month(year, month).last_day

    if year := match["end_year"] or match["second_year"] or match["year"]:
        return in_year(int(year) if len(year) == 4 else int(match["year"]) + 1)
    if not scene.knows("month"):
        return None
    over = match["which"] == "last" or match["verb"] == "ended"
    if match["verb"] in ("to", "ending") and not match["which"] and "current" not in match[0]:
        over = scene.direction() != "future" and match["verb"] == "to"
        if abs((in_year(scene.today.year) - scene.today).days) < 75:
            return in_year(scene.today.year)
    this_year = in_year(scene.today.year)
    if over:
        return in_year(scene.today.year - (this_year > scene.today))
    return in_year(scene.today.year + (this_year < scene.today))


def _ending_on(match: Match[str], scene: EnScene) -> Reading | None:
    unit = "year" if match["unit"] in (None, "year") else "quarter"
    last = _last_day(match, scene)
    if last is None or (match["verb"] == "to" and scene.previous in ("this", "last", "next", "a", "per")):
        return None
    period = Period(shift(last + timedelta(1), unit, -1), last)
    if unit == "year":
        return Reading(f"{last.year:04}", period, unit)
    # Business names a quarter by its place in the fiscal year, whatever months it covers.
    nearest = unit_at(unit, last - timedelta(44))
    value = f"{nearest.value[:-1]}{whole(match['nth'])}" if match["nth"] else nearest.value
    reading = Reading(value, period, unit)
    if last < scene.today and not (scene.quarter and scene.quarter.period):
        scene.quarter = reading._replace(value=(scene.quarter or reading).value)
    return reading


def _fiscal_year(match: Match[str], scene: EnScene) -> Reading:
    year = year_named(match["year"] or match["leading"], scene)
    return approximate(whole_year(year)) if year else unknown("year")


RULES = (
    EnRule(
        "year or quarter with its end",
        [FOUR_DIGITS, "fiscal", "year", "quarter", "qtr"],
        rf"(?:the )?(?:current |latest )?(?:fiscal{GAP})?"
        rf"(?:(?P<year>{YEAR})(?:[-/](?P<second_year>\d\d))?(?: (?!end|to|which|that))?)?"
        rf"(?:(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th){GAP})?(?:fiscal |financial )?"
        rf"(?:(?<!-)(?P<unit>year|quarter|qtr)|(?<=fiscal\s\d{{4}})){_STATED_END}",
        _ending_on,
        {
            "It lost money in the year ended June 30.": "2010",
            "in fiscal 2012, which ends March 31": "2012",
            "Sales rose in the quarter ended Dec. 31.": "2010-Q4",
        },
        ["The year ended badly."],
        needs=MONTH_NUMBERS,
    ),
    EnRule(
        "fiscal year",
        [FOUR_DIGITS, "fiscal", "fy"],
        rf"(?:the )?(?:(?:fiscal|financial year|fy)(?: year)? ?(?P<year>{YEAR}|{SHORT_YEAR})"
        rf"|(?P<leading>{YEAR}) (?:fiscal|financial|crop|marketing|budget) year)",
        _fiscal_year,
        {
            "Sales doubled in fiscal 2010.": "2010",
            "its 2012 fiscal year": "2012",
        },
        needs="fiscal financial fy crop marketing budget".split(),
    ),
    EnRule(
        "abbreviated fiscal year",
        [GLUED_YEAR],
        rf"(?:the )?fy(?P<year>{YEAR})",
        _fiscal_year,
        {"The FY2013 budget": "2013"},
    ),
)
