"""Days of the month that are written without their month."""

import re
from contextlib import suppress
from datetime import date

from ...calendar.units import Reading, shift, unit_at
from .numerals import KANJI, NUMERALS, SMALL, whole
from .rules import Rule
from .scene import Scene
from .weekdays import weekday_after

NEAR_DAYS = 7
"""A predicate that may belong to another date is overruled by a day this near in the other direction."""
EARLY_DAYS = 3
"""A past event this few days after publication suggests a wrong publication date, not last month."""
ELSEWHEN = 45
"""Days from publication beyond which a date lends its month to the bare days of its sentence."""

_SURELY_A_DAY = re.compile(r"[、,]|から|より|まで|付|午[前後]|未明|早朝|深夜|夕|[朝昼夜](?![0-9])|以降|現在|時点| ?\(")
_FIRST_OF_MONTH = re.compile(
    rf"に[、はも]?(?![0-9{NUMERALS}数何約])(?:[{KANJI}]{{2}}(?:し|され|する)|[行開始])|の(?:[記会閣試午]|[朝夜])"
)
_IN_A_WORD = re.compile("[0-9市坊天酔]")
_LENGTH_BEFORE = re.compile(
    r"(?:[約第丸中週泊]|およそ|わずか|たった|あと|残り|最[大長短低]|平均|年間|過去|ここ|生後|全治|[こそ]の|[0-9]年と?|[かヶカヵケ]月と?)$"
)
_SET_OFF = re.compile("[、,]")
_LIMIT = re.compile("まで(?!に)|に(?:迫|控|向け)")


def _is_day(match: re.Match[str], scene: Scene) -> bool:
    if match["mark"] or (scene.link() and scene.anchor and scene.anchor.unit == "day"):
        return True
    if scene.follows(_LENGTH_BEFORE):
        return False
    if scene.precedes(_SURELY_A_DAY):
        return match["day"] != "一" or not scene.precedes(_SET_OFF) or scene.text.endswith("は", 0, scene.start)
    if match["day"] in ("1", "一"):
        return match["day"] == "1" and scene.precedes(_FIRST_OF_MONTH)
    if match["day"].isascii():
        return not scene.precedes(_IN_A_WORD)
    return scene.text.startswith(("に", "の", "は"), scene.end)


def _occurrences(number: int, near: date) -> tuple[date, date]:
    """The latest day with this number that is not after `near`, and the first that is not before it."""
    days = []
    for step in range(-2, 3):
        with suppress(ValueError):
            days.append(shift(near, "month", step).replace(day=number))
    return max(day for day in days if day <= near), min(day for day in days if day >= near)


def _from_publication(number: int, scene: Scene) -> date | None:
    behind, ahead = _occurrences(number, scene.today)
    if behind == ahead:
        return behind
    weekday = weekday_after(scene)
    if (behind.weekday() == weekday) != (ahead.weekday() == weekday):
        return behind if behind.weekday() == weekday else ahead
    since, until = (scene.today - behind).days, (ahead - scene.today).days
    direction, firm, _ = scene.tense()
    if direction == "future":
        return ahead if since > (EARLY_DAYS if firm else NEAR_DAYS) else behind
    if scene.precedes(_LIMIT) and until < since and not (firm and direction == "past"):
        return ahead
    if direction == "past":
        if until <= (EARLY_DAYS if firm else NEAR_DAYS):
            return None
        return behind
    return ahead if until * 1.5 < since else behind


def _from_context(number: int, mark: str, scene: Scene) -> date | None:
    link = scene.link()
    if mark in ("同", "翌"):
        anchor = scene.recall("month")
        return anchor and (anchor.replace(day=number) if mark == "同" else _occurrences(number, anchor)[1])
    if link and scene.anchor and scene.anchor.unit == "day":
        anchor = scene.anchor_day("day")
        if anchor is None:
            return None
        if link == "range" or 0 < number - anchor.day <= 2 or abs((anchor - scene.today).days) > NEAR_DAYS:
            return (
                _occurrences(number, anchor)[1]
                if link == "range" or number > anchor.day
                else anchor.replace(day=number)
            )
    anchor = scene.anchor_day("month") if scene.anchor_end > scene.sentence_start else None
    if anchor and scene.anchor and scene.anchor.unit == "day" and not scene.precedes(_SET_OFF):
        is_gloss = scene.start - scene.anchor_end < 12 and scene.text.endswith("時間", 0, scene.start)
        if is_gloss:  # 3月31日(日本時間1日)
            return min(_occurrences(number, anchor), key=lambda day: abs(day - anchor))
        if abs((anchor - scene.today).days) > ELSEWHEN:
            return anchor.replace(day=number) if number >= anchor.day else None
    return _from_publication(number, scene) if scene.knows("day") else None


def _day(match: re.Match[str], scene: Scene) -> Reading | None:
    number = whole(match["day"])
    if not 1 <= number <= 31:
        return None
    if scene.outer:
        day = scene.outer.period.first_day.replace(day=number) if scene.outer.period else None
    elif _is_day(match, scene):
        day = _from_context(number, match["mark"], scene)
    else:
        return None
    return unit_at("day", day) if day else Reading(f"XXXX-XX-{number:02}", unit="day")


RULES = (
    Rule(
        "day of the month",
        NUMERALS + "同翌",
        rf"(?P<mark>[同翌])?(?P<day>{SMALL})(?:日(?!間|目)|(?=[~\-・、]{SMALL}日))",
        _day,
        {
            "政府は25日、増税する方針を決めた。": "2011-02-25",
            "25日に会談する予定だ。": "2011-03-25",
            "来月10日に": "2011-04-10",
            "10〜12日に開かれる。": "2011-03-12",
            "4月29日から3日まで休む。": "2011-05-03",
            "1月20日に届き、同27日に返した。": "2011-01-27",
            "10日に事故が起きた。": "XXXX-XX-10",
        },
        ["一日中", "三日月", "四日市", "1日当たり", "1日3回", "1日に5本", "三日坊主", "あと5日", "2泊3日の旅"],
        narrows=("month",),
    ),
)
