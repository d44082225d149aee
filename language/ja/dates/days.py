"""Days of the month that are written without their month."""

import re
from contextlib import suppress
from datetime import date

from ...calendar.units import Reading, shift, unit_at
from .numerals import NUMERALS, RANGE_MARK, SMALL, whole
from .rules import JaRule
from .scene import JaScene
from .weekdays import weekday_after

NEAR_DAYS = 7
"""A predicate that may belong to another date is overruled by a day this near in the other direction."""
NEAR_DESPITE_FIRM_TENSE = 3
OTHER_MONTH_DAYS = 18
"""A day of another month that is farther off than this is written with 先月 or 来月."""
ELSEWHEN = 45
"""Days from publication beyond which a date lends its month to the bare days of its sentence."""

_SURELY_A_DAY = re.compile(
    r"[、,]|から|より|まで|付|午[前後]|未明|早朝|深夜|夕|[朝昼夜](?![0-9])|以降|現在|時点| ?\(|[0-9]{1,2}(?:時(?!間)|:)"
)
_FREQUENCY = re.compile(
    rf"[にではの]?[、 ]?(?:[{NUMERALS}数何約]|平均|最[大高]|うち|中|大半|始|終|疲れ|[利使]用|[摂生売乗運来])"
)
_LENGTH_AFTER = re.compile(
    r"[0-9市坊天酔早遅長短多少]|延[期長]|順延|無料|保証|コース|前倒|繰り|ずら|[かと]か|だけ|しか|です|だ[。っと]"
    r"|で(?!終了|閉|期限|満|廃止|打ち切|任期|退|[^、。]{0,8}から|丸|[0-9])"
)
_LENGTH_BEFORE = re.compile(
    r"(?:[約第丸中泊歳]|(?<![先今来])週|およそ|わずか|たった|あと|残り|最[大長短低]|平均|年間|過去|ここ|生後|全治|その"
    r"|[0-9]年と?|[かヶカヵケ]月と?|(?:[平例昨去前]年|予定)より|[平例]年\(|[A-Z][+-])$"
)
_ZONE = re.compile("(?:日本|現地|[東西]部|標準)時間の?$")
_SET_OFF = re.compile("[、,]")
_LIMIT = re.compile("まで(?!に)|に向け")


def _is_day(match: re.Match[str], scene: JaScene) -> bool:
    """Whether 5日 is the fifth, and not five days. Kanji numerals and 1日 need more to vouch for them."""
    number = match["day"]
    if scene.follows(_LENGTH_BEFORE):
        return False
    if scene.precedes(_SURELY_A_DAY):
        return number != "一" or not scene.precedes(_SET_OFF) or scene.text.endswith("は", 0, scene.start)
    if scene.precedes(_LENGTH_AFTER):
        return False
    if match["mark"] or scene.follows(_ZONE) or (scene.link() and scene.earlier_in_sentence("day")):
        return True
    has_particle = scene.text.startswith(("に", "の", "は"), scene.end)
    if number == "1":
        is_near = not NEAR_DAYS < scene.today.day < 31 - NEAR_DAYS
        is_told = scene.tense().is_over or scene.tense().planned
        return not scene.precedes(_FREQUENCY) and sum((is_near, has_particle, is_told)) >= 2
    return number.isascii() or (has_particle and number != "一")


def _occurrences(number: int, near: date) -> tuple[date, date]:
    """The latest day with this number that is not after `near`, and the first that is not before it."""
    days = []
    for step in range(-2, 3):
        with suppress(ValueError):
            days.append(shift(near, "month", step).replace(day=number))
    return max(day for day in days if day <= near), min(day for day in days if day >= near)


def _from_publication(number: int, scene: JaScene) -> date | None:
    behind, ahead = _occurrences(number, scene.today)
    if behind == ahead:
        return behind
    weekday = weekday_after(scene)
    if (behind.weekday() == weekday) != (ahead.weekday() == weekday):
        return behind if behind.weekday() == weekday else ahead
    since, until = (scene.today - behind).days, (ahead - scene.today).days
    direction, firm, planned = scene.tense()
    if direction == "future":
        is_stretched = until > OTHER_MONTH_DAYS and ahead.month != scene.today.month and not planned
        return behind if is_stretched or since <= (NEAR_DESPITE_FIRM_TENSE if firm else NEAR_DAYS) else ahead
    if scene.precedes(_LIMIT) and until < since and not scene.tense().is_over:
        return ahead
    if direction == "past":
        # A past event a few days ahead suggests an early publication date, or a verb that is another date's.
        if until <= (NEAR_DESPITE_FIRM_TENSE if firm else NEAR_DAYS):
            return None if firm else ahead
        is_stretched = behind.month != scene.today.month and since > (OTHER_MONTH_DAYS if firm else until)
        return None if is_stretched else behind
    return ahead if until < since and (ahead.month == scene.today.month or until <= NEAR_DAYS) else behind


def _nearest(number: int, near: date) -> date:
    return min(_occurrences(number, near), key=lambda day: abs(day - near))


def _from_context(number: int, mark: str | None, scene: JaScene) -> date | None:
    if mark:
        same = scene.recall("month")
        return same and (same.replace(day=number) if mark == "同" else _occurrences(number, same)[1])
    link, told = scene.link(), scene.earlier_in_sentence("day")
    if told is None:
        is_adrift = link and scene.anchor and scene.anchor.unit == "day"
        return _from_publication(number, scene) if scene.knows("day") and not is_adrift else None
    anchor, ahead_by = told.first_day, (told.first_day - scene.today).days
    if link == "range" or (link and 0 < number - anchor.day <= 2):
        return _occurrences(number, anchor)[1]
    if scene.start - scene.anchor_end < 16 and scene.follows(_ZONE):  # 31日(日本時間1日)
        return _nearest(number, anchor)
    goes_on = (ahead_by > 0 and not scene.tense().is_over) or (ahead_by < -ELSEWHEN and scene.direction() != "future")
    is_news = (scene.today - _occurrences(number, scene.today)[0]).days <= 1
    if goes_on and (link or not (is_news or scene.precedes(_SET_OFF))):
        if number >= anchor.day:
            return anchor.replace(day=number)
        if abs(ahead_by) > ELSEWHEN:
            return None
    return _from_publication(number, scene) if scene.knows("day") else None


def _day(match: re.Match[str], scene: JaScene) -> Reading | None:
    number = whole(match["day"])
    if not 1 <= number <= 31:
        return None
    if scene.outer and scene.outer.unit != "month":  # 明日10日, 来週15日
        if not scene.text.endswith(("日", "週"), 0, match.start()) or not _is_day(match, scene):
            return None
        day = scene.outer.period and _nearest(number, scene.outer.period.first_day)
    elif scene.outer:
        day = scene.outer.period and scene.outer.period.first_day.replace(day=number)
    elif _is_day(match, scene):
        day = _from_context(number, match["mark"], scene)
    else:
        return None
    return unit_at("day", day) if day else Reading(f"XXXX-XX-{number:02}", unit="day")


RULES = (
    JaRule(
        "day of the month",
        NUMERALS + "同翌",
        rf"(?P<mark>[同翌])?(?P<day>{SMALL})(?:日(?!間|目(?![標指処途])|本(?:[人代]|時間))|(?={RANGE_MARK}{SMALL}日))",
        _day,
        {
            "政府は25日、増税する方針を決めた。": "2011-02-25",
            "25日に会談する予定だ。": "2011-03-25",
            "来月10日に": "2011-04-10",
            "10〜12日に開かれる。": "2011-03-12",
            "4月29日から3日まで休む。": "2011-05-03",
            "1月20日に届き、同27日に返した。": "2011-01-27",
            "明日10日": "2011-03-10",
            "1日に会見した。": "2011-03-01",
            "10日に事故が起きた。": "XXXX-XX-10",
        },
        [
            "一日中",
            "三日月",
            "四日市",
            "1日当たり",
            "1日3回",
            "1日に5本",
            "三日坊主",
            "あと5日",
            "3日で飽きる。",
            "30日無料",
            "平年より6日早い。",
            "U-22日本代表",
            "期限は4-5日である。",
            "2泊3日の旅",
        ],
        narrows=("month", "week", "day"),
    ),
)
