"""Years in digits and words, and the numbers that only look like years."""

import re
from re import Match

from ...calendar.occurrences import nearest_year
from ...calendar.units import Reading, unit_at, whole_year
from .numerals import BELOW_HUNDRED, whole
from .rules import AFTER_YEAR, ENDS_PHRASE, FOUR_DIGITS, GAP, SET_OFF_PAIR, EnRule
from .scene import EnScene
from .setting import in_table
from .units import UNIT_WORDS

MEASURES = frozenset(
    """tonnes tons ton tonne mln billion million bln thousand dlrs dlr dollars dollar cts cents pence pounds
    stg yen marks francs lire euros rupees pesos pct percent per points point pts shares barrels bpd bushels
    bales bags acres hectares ounces lbs kg kilos grams feet foot ft metres meters metre meter miles mile km
    kilometres kilometers yards square cubic mw megawatts watts rpm cc calories degrees gmt hrs est edt bst
    cst pst utc people persons men women children workers employees jobs troops soldiers passengers students
    members others residents homes houses units lots contracts copies pages words times vehicles
    deaths cases patients votes bc b.c""".split()
) | {word for word in UNIT_WORDS if word.endswith("s")}
LABELS = frozenset(
    """flight no. no number room suite box route highway bill h.r. hr s. sb ab hb resolution section rule act
    order form model page ext. extension fortune russell windows nasdaq index formula dlrs stg rs yen
    proposition article chapter local unit boeing""".split()
)
STREETS = frozenset("street st avenue ave road rd boulevard blvd drive broadway block".split())
TIME_PREPOSITIONS = frozenset("in since until till during year circa ad a.d. before after through".split())
_QUANTITY_WORDS = frozenset("at about nearly almost some than approximately roughly least over only".split())
_LEAD_INS = TIME_PREPOSITIONS | frozenset("the a by for from of to and between on its his her".split())
_DESCRIBING = frozenset("the a its his her their our due".split())
_NO_NOUNS = ENDS_PHRASE | frozenset("has its his this of from than which would could".split())

# Without a preposition to vouch for it, a number is a year only this near to publication.
YEARS_BACK = 150
YEARS_AHEAD = 40

YEAR = r"(?:1\d|2[0-4])\d\d(?![.,:]\d|%)"
SHORT_YEAR = r"'\d\d"
SPOKEN_YEAR = rf"(?:(?:eighteen|nineteen){GAP}(?:hundred|{BELOW_HUNDRED})|two thousand(?: (?:and )?{BELOW_HUNDRED})?)"
RELATIVE_YEAR = r"(?:this|last|next|that|the same|the following|the previous|the current) (?:fiscal )?year"
ANY_YEAR = rf"(?:{YEAR}|{SHORT_YEAR}|{RELATIVE_YEAR}|{SPOKEN_YEAR})"
"""A year that completes a month, season or quarter."""


def year_named(words: str, scene: EnScene) -> int | None:
    """The year of anything that ANY_YEAR matches, or None if it refers to a date never given."""
    if words.isdigit() and len(words) == 4:
        return int(words)
    if words[-1].isdigit():
        return nearest_year(int(words[-2:]), scene.today.year, ahead=10)
    first, *others = words.replace("-", " ").split()
    if first == "two":
        return whole(words)
    if first in ("eighteen", "nineteen"):
        return whole(first) * 100 + whole(" ".join(others)) % 100
    if first in ("this", "last", "next") or "current" in others:
        return scene.today.year + (first == "next") - (first == "last")
    anchor = scene.anchor_day("year")
    return anchor.year + ("following" in others) - ("previous" in others) if anchor else None


def counts_after_date(match: Match[str], scene: EnScene) -> bool:
    """Whether the number after a month or day counts something, as in "On May 3, 2200 soldiers left"."""
    if not (match["year"] or "").isdigit() or int(match["year"]) - scene.today.year <= YEARS_AHEAD:
        return False
    return (
        scene.rest(2)[1:].isalpha() and scene.direction() != "future" and scene.previous not in ("by", "until", "due")
    )


def _counts_things(scene: EnScene) -> bool:
    """Whether a plural comes soon after a number that nothing introduces as a year: "and 1923 speaking pipes"."""
    if scene.previous in _DESCRIBING or scene.previous.endswith("'s") or not scene.following():
        return False
    if scene.following().istitle():
        return False  # "and 2016 Olympic Games"
    for word in scene.rest().split()[:3]:
        if word.rstrip(".,;") in _NO_NOUNS or word.endswith(("ed", "ly")):
            return False
        if word.rstrip(".,;").endswith("s") and not word.endswith("ss"):
            return True
        if not word.isalpha():
            return False
    return False


def _is_part_of_code(match: Match[str], scene: EnScene) -> bool:
    """Whether digits belong to a price, decimal, telephone number, file number or web address."""
    if scene.previous.isalpha() and scene.lower[match.start() - 1] == " ":
        return False
    left = scene.lower[max(match.start() - 6, 0) : match.start()]
    if left[-1:] in ("", " "):
        return left.rstrip()[-1:] in ("$", "£", "#")
    if left[-1] in "-/":
        follows_date = scene.read_to == match.start() - 1 > 0
        return not (scene.part or follows_date or left.endswith(("pre-", "post-", " -", "--")))
    return left[-1] in "$£#+=_@" or (left[-1] in ".,:" and left[-2:-1].isdigit())


def _is_address(scene: EnScene) -> bool:
    is_name = scene.following()[:1].isupper()
    return is_name and not STREETS.isdisjoint(scene.bare[scene.end : scene.end + 32].split()[:3])


def _ends_damaged_date(scene: EnScene) -> bool:
    """Whether a day of no readable month comes first, as in "Augnft 8, 1880". The year is no more to be trusted."""
    return scene.previous[-1:] == "," and scene.previous[:-1].rstrip("stndrh").isdigit() and len(scene.previous) < 6


def _year(match: Match[str], scene: EnScene) -> Reading | None:
    year, previous, following = int(match["year"]), scene.previous, scene.following().lower()
    distance = year - scene.today.year
    if following in MEASURES and not (previous in TIME_PREPOSITIONS and -30 <= distance <= 0 and year % 100):
        return None
    if previous in LABELS or _is_part_of_code(match, scene):
        return None
    vouched = (
        previous in TIME_PREPOSITIONS or scene.part or (scene.link() and scene.anchor and scene.anchor.unit != "day")
    )
    counts = following.endswith("s") and following not in ("as", "is", "was", "has", "its", "his", "this")
    if vouched or previous == "by":
        plausible = -YEARS_BACK <= distance <= YEARS_AHEAD or not (counts or (distance < 0 and not vouched))
        return whole_year(year) if plausible else None
    if distance < -YEARS_BACK or previous in ("from", "between"):
        last = re.match(r"\s*(?:to|and|until|-)\s*([12]\d\d\d)\b", scene.rest())
        if last and (previous in ("from", "between") or (previous.endswith("(") and 0 < int(last[1]) - year < 100)):
            return whole_year(year)
    if not -YEARS_BACK <= distance <= (100 if previous in _LEAD_INS and not counts else YEARS_AHEAD):
        return None
    if (previous in _QUANTITY_WORDS and (counts or previous == "at")) or _is_address(scene):
        return None
    if distance > 4 and (_counts_things(scene) or _ends_damaged_date(scene)):
        return None
    if previous not in _LEAD_INS and previous != "due" and in_table(scene):
        return None
    named = previous not in _LEAD_INS and abs(distance) > 4 and scene.follows_name()
    return None if named or (counts and year % 100 == 0 and previous != "the") else whole_year(year)


def _range_end(match: Match[str], scene: EnScene) -> Reading | None:
    first = scene.anchor_day("year")
    if first is None or scene.following().lower() in MEASURES:
        return None
    year = nearest_year(int(match["span"]), first.year, ahead=99)
    return whole_year(year) if 0 < year - first.year <= 30 else None


def _spoken_year(match: Match[str], scene: EnScene) -> Reading | None:
    year = year_named(match["year"], scene)
    vouched = match[0].startswith("the") or scene.previous in TIME_PREPOSITIONS or match[0][0] in "en"
    return whole_year(year) if year and vouched and scene.following().lower() not in MEASURES else None


def _short_year(match: Match[str], scene: EnScene) -> Reading | None:
    if scene.rest(1) == "'":  # a quoted number
        return None
    vouched = not _LEAD_INS.isdisjoint(scene.before[-2:])
    return whole_year(nearest_year(int(match[0]), scene.today.year, ahead=10)) if vouched else None


def _year_end(match: Match[str], scene: EnScene) -> Reading:
    """Read "year-end": the last one in a report of results, and the coming one in a plan."""
    if match["year"]:
        reading = whole_year(int(match["year"]))
    elif scene.previous in ("by", "before", "until") or scene.direction() == "future":
        reading = unit_at("year", scene.today)._replace(lean="future")
    else:
        is_over = scene.today.month <= 6 or scene.previous in ("since", "from")
        reading = unit_at("year", scene.today, -is_over)
    period = reading.period and reading.period._replace(modifier="late")
    return reading._replace(value=f"{reading.value}-12-31", period=period)


def _before_christ(match: Match[str], scene: EnScene) -> Reading:
    scene.story.leave_calendar(scene.end)
    return Reading(f"BC{int(match['year']):04}", unit="year", lean="past")


RULES = (
    EnRule(
        "year BC",
        ["bc", "bce", "b c"],
        r"(?<![,.])(?P<year>\d{1,4}) b\.?c(?:\.?e)?",
        _before_christ,
        {"The wall fell in 480 BC.": "BC0480", "It dates from 2050 B.C.": "BC2050"},
    ),
    EnRule(
        "year without its century",
        [SET_OFF_PAIR],
        r"(?<=\s')\d\d",
        _short_year,
        {"the flood of '82": "1982"},
        ["He wore the '23' shirt."],
    ),
    EnRule(
        "end of year",
        ["year", "yearend"],
        rf"(?:the )?year(?:'s)?{GAP}?end(?: (?P<year>{YEAR}))?",
        _year_end,
        {"It will be ready by year-end.": "2011-12-31", "Debt stood at 4 mln at year end.": "2010-12-31"},
        needs=["end", "yearend"],
    ),
    EnRule(
        "year",
        [FOUR_DIGITS],
        rf"(?:the year )?(?P<year>{YEAR})(?![-/]\d\d\d\b|-\d{{5}}| b\.?c| ?'s\b(?<=0's))",
        _year,
        {
            "The dam opens in 2014.": "2014",
            "The abbey was founded in 1132.": "1132",
            "Seas may rise a metre by 2300.": "2300",
            "the 2012 elections": "2012",
            "It ran from 1642 to 1651.": "1651",
            "the long war (1618-1648)": "1648",
            "notes due 2021": "2021",
        },
        [
            "2030 passengers",
            "Flight 1549",
            "It cost $1999.",
            "Call 555-2010.",
            "He voted for H.R. 1984.",
            "a fleet of Boeing 2707 jets",
            "the Fortune 2000",
            "She lives at 1990 Mill Road.",
            "The index closed at 2015.",
            "Output fell by 1200.",
            "a ratio of 0.2012",
            "The organ has forty stops and 2023 speaking pipes.",
            "Sold on Wedncsday, Augnft 8, 2031, at noon.",
            "MAY7 1918 OFF 16 JUL7 2050 OFF 17 SEP7 2075 OFF 14",
        ],
    ),
    EnRule(
        "end of a range of years",
        [AFTER_YEAR],
        r"(?<=\d{4})[-/](?P<span>\d\d)(?![-/.,]\d)",
        _range_end,
        {"the 2011/12 harvest": "2012", "the 1998-02 slump": "2002"},
        ["report 2010-07"],
    ),
    EnRule(
        "year in words",
        ["eighteen", "nineteen", "thousand"],
        rf"(?:the year )?(?P<year>{SPOKEN_YEAR})",
        _spoken_year,
        {"born in nineteen sixty-two": "1962", "by the year two thousand twenty": "2020"},
        ["Two thousand came.", "nineteen hundred men"],
    ),
)
