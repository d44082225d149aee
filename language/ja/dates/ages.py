"""Decades, centuries and whole eras."""

import re
from datetime import date

from ....core.records import Period
from ...calendar.occurrences import nearest_year
from ...calendar.units import Reading, unit_at
from .numerals import NUMBER, NUMERALS, RANGE_MARK, SMALL, whole
from .rules import JaRule
from .scene import JaScene
from .years import ERAS

_NAMES = re.compile(r"フォックス|FOX|少年|梨|枠|美術館")
_PAST_ERAS = {"江戸": (1603, 1868), "明治": (1868, 1912), "大正": (1912, 1926), "昭和": (1926, 1989)}


def _decade(match: re.Match[str], scene: JaScene) -> Reading | None:
    year = whole(match["year"])
    if year % 10 or not (year < 100 or 1000 <= year < 3000):
        return None
    if match["era"]:
        first = ERAS[match["era"]] + year
        return Reading(f"{first // 10:03}", Period(date(first, 1, 1), date(first + 9, 12, 31)), "decade")
    if year < 100:
        ahead = 30 if year < 50 and scene.direction() == "future" else 0
        year = nearest_year(year, scene.today.year, ahead=ahead)
    return unit_at("century" if year % 100 == 0 and year < 1900 else "decade", date(year, 1, 1))


def _century(match: re.Match[str], scene: JaScene) -> Reading | None:
    number = whole(match["nth"])
    if match["before"]:
        return Reading(f"BC{number - 1:02}", unit="century", lean="past")
    if not 2 <= number <= 30 or scene.precedes(_NAMES):
        return None
    return unit_at("century", date((number - 1) * 100, 1, 1))


def _era(match: re.Match[str], scene: JaScene) -> Reading:
    """Read an era. It has a period only once it is over, as its end was unknown to those who wrote in it."""
    first, last = _PAST_ERAS[match["era"]]
    if scene.today.year <= last:
        return Reading("PRESENT_REF")
    return Reading(f"{first}/{last}", Period(date(first, 1, 1), date(last, 12, 31)), "era")


RULES = (
    JaRule(
        "whole era",
        "".join(era[0] for era in _PAST_ERAS),
        rf"(?P<era>{'|'.join(_PAST_ERAS)})(?:時代|期|年間|(?=[初中後末]期))",
        _era,
        {"明治時代の校舎": "1868/1912"},
        ["明治大学", "江戸川"],
    ),
    JaRule(
        "decade",
        NUMERALS + "'" + "".join(era[0] for era in ERAS),
        rf"'?(?P<era>{'|'.join(ERAS)})?(?P<year>{NUMBER})(?:年代(?!表)|(?={RANGE_MARK}{NUMBER}年代))",
        _decade,
        {"2020年代には": "202", "80年代の音楽": "198", "昭和30年代": "195", "60〜70年代": "196"},
        ["2010年代表の選手"],
    ),
    JaRule(
        "century",
        NUMERALS + "紀",
        rf"(?P<before>紀元前)?(?P<nth>{SMALL})(?:世紀|(?={RANGE_MARK}{SMALL}世紀))",
        _century,
        {"19世紀の建物": "18", "二十一世紀": "20"},
        ["20世紀フォックス", "1世紀にわたる"],
    ),
)
