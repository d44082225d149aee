"""Parts of a larger unit: halves, quarters, thirds of a month, beginnings and ends."""

import re
from datetime import timedelta

from ....core.records import Modifier, Period
from ...calendar.units import Reading, leaning, shift, unit_at
from .numerals import KANJI, whole
from .relative import UNIT_WORDS, counted, from_today
from .rules import JaRule
from .scene import JaScene
from .years import YEARS

PARTS: dict[str, Modifier] = {
    **dict.fromkeys(["初め", "はじめ", "始め", "初頭", "初期", "前半", "当初", "早々", "明け"], "early"),
    **dict.fromkeys(["半ば", "中頃", "中ごろ", "中盤", "中期"], "mid"),
    **dict.fromkeys(["末期", "末", "後半", "後期", "終わり", "終盤", "暮れ"], "late"),
}
_THIRDS = {"上": (1, 10), "初": (1, 10), "中": (11, 20), "下": (21, 0)}
_OWN_UNIT = rf"(?<![{KANJI}0-9])(?P<unit>年度|[年月週])"
_ANY_YEARS = re.compile(r"年始|商戦|調整|ジャンボ|の?恒例")

TURN = 0.05
"""The share of a unit within which its beginning or end is still going on."""


def _with_modifier(reading: Reading, modifier: Modifier) -> Reading:
    return reading._replace(period=reading.period and reading.period._replace(modifier=modifier))


def _part(match: re.Match[str], scene: JaScene) -> Reading | None:
    outer = scene.outer
    if outer is None or outer.period is None:
        return outer
    if outer.unit == "week" and match["part"] == "末":
        return unit_at("weekend", outer.period.first_day)
    return _with_modifier(outer, PARTS[match["part"]])


def _third_of_month(match: re.Match[str], scene: JaScene) -> Reading | None:
    outer = scene.outer
    if outer is None or outer.period is None:
        return outer
    first, last = _THIRDS[match["third"]]
    start, end, _ = outer.period
    return Reading(outer.value, Period(start.replace(day=first), end.replace(day=last or end.day)), "ten days")


def _last_day(_: re.Match[str], scene: JaScene) -> Reading | None:
    outer = scene.outer
    return unit_at("day", outer.period.last_day) if outer and outer.period else outer


def _half_or_quarter(match: re.Match[str], scene: JaScene) -> Reading:
    """Read a half or quarter. Alone it gets no period, as a company's year may begin in any month."""
    number = whole(match["nth"]) if match["nth"] else 1 + (match["half"] == "下")
    unit, letter, months = ("quarter", "Q", 3) if match["nth"] else ("half", "H", 6)
    outer = scene.outer
    if outer is None or outer.period is None or outer.unit not in YEARS:
        return Reading(f"XXXX-{letter}{number}", unit=unit)
    first = shift(outer.period.first_day, "month", months * (number - 1))
    period = Period(first, shift(first, "month", months) - timedelta(1))
    return Reading(f"{outer.value}-{letter}{number}", period, unit)


def _within_own_unit(match: re.Match[str], scene: JaScene) -> Reading:
    reading = from_today(UNIT_WORDS[match["unit"]], 0, scene)
    return leaning(_with_modifier(reading, "within"), None if scene.direction() == "past" else "future")


def _turn_of_unit(match: re.Match[str], scene: JaScene) -> Reading:
    """年末 or 週明け alone is the coming one in a plan, the last one in a report, and otherwise any."""
    unit, is_end, tense = UNIT_WORDS[match["unit"]], match["part"] == "末", scene.tense()
    own = from_today(unit, 0, scene)
    if own.period is None or scene.precedes(_ANY_YEARS):
        return Reading(counted(unit, None, 0).value)
    elapsed = (scene.today - own.period.first_day) / (own.period.last_day - own.period.first_day)
    # Habits are told of 週末 and 年末, but hardly of a 週明け that is near.
    is_near = match["part"] == "明け" and elapsed >= 0.5 and tense.direction == "future" and tense.firm
    if tense.planned or is_near:
        step = 0 if is_end or elapsed < TURN else 1
    elif not tense.is_over or (elapsed >= 0.5 and not (is_end and elapsed > 1 - TURN)):
        return Reading(counted(unit, None, 0).value)  # any one, or the coming one is nearer than the tense's
    else:
        step = -1 if is_end and elapsed < 0.5 else 0
    reading = from_today(unit, step, scene)
    if unit == "week" and is_end and reading.period:
        return unit_at("weekend", reading.period.first_day)
    return _with_modifier(reading, "late" if is_end else "early")


RULES = (
    JaRule(
        "rest of the unit",
        "年月週",
        rf"{_OWN_UNIT}内(?![容閣部])",
        _within_own_unit,
        {"年内に決める。": "2011", "年度内": "FY2010"},
        ["青年内閣"],
    ),
    JaRule(
        "turn of the unit",
        "年月週",
        rf"{_OWN_UNIT}(?P<part>末|明け|初め|[初始頭](?![{KANJI}]))",
        _turn_of_unit,
        {"年末に火事があった。": "2010", "年明けに発売する予定だ。": "2012", "週末は家にいる。": "XXXX-WXX"},
    ),
    JaRule(
        "half or quarter",
        "上下第",
        r"(?<![以向史途])(?P<half>[上下])半?期(?![待間限])|第(?P<nth>[1-4一二三四])・?四半期",
        _half_or_quarter,
        {
            "2012年上半期": "2012-H1",
            "2011年度下期": "FY2011-H2",
            "来年の第3四半期": "2012-Q3",
            "第1四半期の利益": "XXXX-Q1",
        },
        ["これ以上期待しない。"],
        narrows=YEARS,
    ),
    JaRule(
        "third of a month", "", r"(?P<third>[上初中下])旬", _third_of_month, {"4月下旬": "2011-04"}, narrows=("month",)
    ),
    JaRule("last day", "", "末日", _last_day, {"4月末日まで": "2011-04-30"}, narrows=("month",)),
    JaRule(
        "beginning, middle or end",
        "",
        rf"(?P<part>{'|'.join(PARTS)})(?![てたるら])",
        _part,
        {"2012年末": "2012", "今世紀半ば": "20", "来週末": "2011-W11-WE"},
        ["昨年はじめて会った。"],
        narrows=(*YEARS, "month", "week", "season", "decade", "century", "era"),
    ),
)
