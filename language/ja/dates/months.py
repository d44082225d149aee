"""Months, and days that are written with their month."""

import re
from calendar import isleap
from datetime import date
from functools import partial

from ...calendar.occurrences import InYear
from ...calendar.units import Reading, unit_at
from .numerals import NUMERALS, RANGE_MARK, SMALL, whole
from .rules import JaRule
from .scene import JaScene
from .weekdays import weekday_after
from .yearless import choose_year
from .years import ERA_LETTERS, YEARS

_OTHER_CALENDAR = re.compile(r"(?:旧暦|陰暦|閏)の?$|(?:[0-9元一二三四五六七八九十]年|毎年|[例平]年)[の(]?$")
_ONE_MONTH = re.compile("を経|ほど|以上|余|あまり|足らず|近く|[前後](?!半)")
_SENTENCE_TERM = re.compile(r"(?:懲役|禁[錮固])(?:[0-9]+年)?$")


def _in_year(month: int, day: int | None, year: int) -> Reading:
    if day is None:
        return unit_at("month", date(year, month, 1))
    return unit_at("day", date(year, month, 28 if (month, day) == (2, 29) and not isleap(year) else day))


def _on_its_weekday(in_year: InYear, scene: JaScene) -> Reading | None:
    """The occurrence that falls on the weekday written after it, as in 4月1日(金)."""
    weekday = weekday_after(scene)
    if weekday is None or scene.outer or scene.link() or not scene.knows("month"):
        return None
    readings = (in_year(scene.today.year + step) for step in (0, 1, -1))
    near = (r for r in readings if r.period and abs((r.period.first_day - scene.today).days) < 350)
    return next((r for r in near if r.period and r.period.first_day.weekday() == weekday), None)


def _dated(month: int, day: int | None, scene: JaScene) -> Reading | None:
    date(2000, month, 1 if day is None else day)  # refuses a day that no year has
    if scene.follows(_SENTENCE_TERM):
        return None
    undecided = Reading(f"XXXX-{month:02}" + (f"-{day:02}" if day else ""), unit="day" if day else "month")
    if not scene.outer and scene.follows(_OTHER_CALENDAR):
        return undecided
    in_year = partial(_in_year, month, day)
    reading = _on_its_weekday(in_year, scene) or choose_year(in_year, scene)
    return reading if reading and reading.value[4:] == undecided.value[4:] else undecided


def _month(match: re.Match[str], scene: JaScene) -> Reading | None:
    month, day = whole(match["month"]), whole(match["day"]) if match["day"] else None
    if match[0] == "一月" and not scene.outer and scene.precedes(_ONE_MONTH):
        return None
    if not match["mark"]:
        return _dated(month, day, scene)
    anchor = scene.recall("year")
    if anchor is None:
        scene.outer = Reading("XXXX", unit="year")
    else:
        turns_year = match["mark"] == "翌" and (month < anchor.month or scene.recall("month") is None)
        scene.outer = unit_at("year", anchor, int(turns_year))
    return _dated(month, day, scene)


def _feast(match: re.Match[str], scene: JaScene) -> Reading | None:
    month, day = (1, 1) if match[0].startswith("元") else (12, 31)
    is_dated = scene.outer or scene.tense().planned or scene.tense().is_over
    return _dated(month, day, scene) if is_dated else Reading(f"XXXX-{month:02}-{day:02}")


def _slashed(match: re.Match[str], scene: JaScene) -> Reading | None:
    return _dated(int(match["month"]), int(match["day"]), scene)


def _in_digits(match: re.Match[str], scene: JaScene) -> Reading | None:
    year = int(match["year"]) if match["year"] else ERA_LETTERS[match["era"]] + int(match["nth"])
    return unit_at("day", date(year, int(match["month"]), int(match["day"])))


RULES = (
    JaRule(
        "month",
        NUMERALS + "同翌",
        rf"(?P<mark>[同翌])?(?P<month>{SMALL})(?: ?月(?![雨曜給額間齢]|病|蠅|人形)"
        rf"(?: ?(?P<day>{SMALL})(?: ?日(?!間)|(?=[~\-・、,]{SMALL}日)))?|(?={RANGE_MARK}{SMALL}月))",
        _month,
        {
            "新駅は来年4月に開業する。": "2012-04",
            "総会は十月五日に開く予定だ。": "2011-10-05",
            "10月5日に開かれた総会": "2010-10-05",
            "2011年度の2月": "2012-02",
            "11月から2月まで休む予定だ。": "2012-02",
            "2010年4〜6月": "2010-06",
            "来年の大会は2月に開く。": "2012-02",
            "2005年4月に着工し、10月に完成した。": "2005-10",
            "1月19日に消え、翌1月20日に見つかった。": "2011-01-20",
            "試合は4月3日に延期された。": "2011-04-03",
            "3月11日に事故が起きた。": "XXXX-03-11",
            "また11月には客を乗せる船の事故があった。": "XXXX-11",
            "4〜6月期は増益だった。": "2010-06",
            "同年4月に": "XXXX-04",
            "来年2月29日に開く。": "2012-02-29",
        },
        ["五月雨", "五月病", "13月", "2月30日", "懲役1年6月", "一月ほど前"],
        narrows=(*YEARS, "season"),
    ),
    JaRule(
        "first or last day of the year",
        "元大",
        r"(?<![地復還次])元[日旦](?![本銀産テ米教立])|大晦日|大みそか",
        _feast,
        {"来年の元日": "2012-01-01", "大みそかに火事があった。": "2010-12-31"},
        ["元日本代表"],
        narrows=("year",),
    ),
    JaRule(
        "date in digits",
        "12MTSHR",
        r"(?<![0-9A-Za-z./=_-])(?:(?P<year>(?:1[89]|2[01])[0-9]{2})|(?P<era>[MTSHR])(?P<nth>[1-6]?[0-9]))"
        r"[./-](?P<month>[01]?[0-9])[./-](?P<day>[0-3]?[0-9])(?![0-9A-Za-z]|[./-][0-9A-Za-z]{3}|\.[0-9])",
        _in_digits,
        {"2012/03/15に": "2012-03-15", "H25.4.1施行": "2013-04-01"},
        ["example.jp/2012/03/15/a", "03-2012-1-15"],
    ),
    JaRule(
        "month and day with a slash",
        NUMERALS[:10],
        r"(?<![0-9./])(?P<month>[01]?[0-9])/(?P<day>[0-3]?[0-9])(?= ?\([月火水木金土日祝]|発売|公開)",
        _slashed,
        {"4/1発売": "2011-04-01"},
        ["1/3の人"],
        narrows=YEARS,
    ),
)
