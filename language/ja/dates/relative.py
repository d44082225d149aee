"""Dates counted from publication, or from the date last named: 来年, 3年後, 同日."""

import re
from datetime import date

from ...calendar.lengths import in_whole_units
from ...calendar.units import UNKNOWN_VALUES, Reading, approximate, lean_of, leaning, shift, unit_at
from .durations import LENGTH, length_of
from .numerals import KANJI, NUMERALS
from .rules import Rule
from .scene import Scene
from .years import FISCAL, fiscal_year

_UNITS = {"年度": FISCAL, "年": "year", "月": "month", "週": "week", "日": "day", "世紀": "century"}
_STEPS = {
    "一昨": -2,
    "先々": -2,
    "昨": -1,
    "去": -1,
    "先": -1,
    "今": 0,
    "本": 0,
    "来": 1,
    "明": 1,
    "再来": 2,
    "明後": 2,
}
_ANCHORED_STEPS = {"前々": -2, "前": -1, "同": 0, "翌々": 2, "翌": 1}
_KANA = {"おととし": ("year", -2), "ことし": ("year", 0), "おととい": ("day", -2), "きのう": ("day", -1)}
_KANA |= {"きょう": ("day", 0), "あす": ("day", 1), "あした": ("day", 1), "あさって": ("day", 2)}

# Without word boundaries, the first character may end another word (従来, 共同), or the last begin one (年金).
_STARTS_WORD = (
    rf"(?<![以従将未本出外元由](?=来))(?<![共合協賛混](?=同))(?<![説発証判不表声透文解究照](?=明))(?<![{KANJI}0-9](?=本))"
    r"(?<![以事直午目駅手名](?=前))(?<![過死撤除消](?=去))(?<![優率宛](?=先))"
)
_ENDS_WORD = r"(?!(?<=年)(?:[金齢収俸輩]|代(?!表))|(?<=日)(?:本(?!時間)|[的常程曜])|(?<=週)刊|(?<=月)[曜額給刊])"
_COMPARED = re.compile(r"同[月期日]|比|の同|を[上下]回|より|[にと]比|並み|から[0-9]")
_OF_AN_EVENT = re.compile(rf"(?:[のたる]|から|より|[{KANJI}ァ-ー])(?:約|およそ|わずか|ちょうど)?$")
_OF_NOW = re.compile(r"(?:今|いま|現在)(?:から|より)(?:約|およそ|ちょうど)?$|(?<![の])(?:[はがもを、]|実は)約$|^約$")
_OF_THE_ANCHOR = re.compile(r"(?:その|それから|そこから)(?:約|わずか)?$")
_NOWADAYS = re.compile(r"では|まで|に至|において|の(?:よう|日本|社会)|でも")
_SEASON_OF_YEAR = re.compile(r"年始|商戦|調整|ジャンボ|の?恒例")


def _counted(unit: str, day: date | None, step: int) -> Reading:
    if day is None:
        return Reading("FYXXXX" if unit == FISCAL else UNKNOWN_VALUES[unit], unit=unit)
    return fiscal_year(day.year - (day.month < 4) + step) if unit == FISCAL else unit_at(unit, day, step)


def _from_today(unit: str, step: int, scene: Scene) -> Reading:
    known = scene.knows("month" if unit == FISCAL else unit)
    return leaning(_counted(unit, scene.today if known else None, step), lean_of(step))


def _adjacent(match: re.Match[str], scene: Scene) -> Reading | None:
    if match[0] in ("来日", "去日", "去月", "明月", "本月", "本週", "昨週"):
        return None
    if match[0] in ("先日", "先年"):
        return Reading("PAST_REF", lean="past")
    if match[0] == "今日" and scene.precedes(_NOWADAYS):
        return Reading("PRESENT_REF")
    return _from_today(_UNITS[match["unit"]], _STEPS[match["which"]], scene)


def _in_kana(match: re.Match[str], scene: Scene) -> Reading:
    return _from_today(*_KANA[match[0]], scene)


def _anchored(match: re.Match[str], scene: Scene) -> Reading:
    unit, step = _UNITS[match["unit"]], _ANCHORED_STEPS[match["which"]]
    compares = (scene.precedes(_COMPARED) and step < 0) or scene.text.endswith(("前年", "昨年"), 0, scene.start)
    if compares or (step and scene.follows(_OF_AN_EVENT) and not scene.follows(_OF_THE_ANCHOR) and not scene.link()):
        return _counted(unit, None, step)
    if unit != FISCAL:
        return _counted(unit, scene.recall(unit), step)
    named = scene.anchor.period if scene.anchor and scene.anchor.unit == FISCAL else None
    return _counted(unit, named.first_day if named else scene.recall("month"), step)


def _before_or_after(match: re.Match[str], scene: Scene) -> Reading | None:
    count, unit = length_of(match)
    if unit not in UNKNOWN_VALUES:
        return None
    sign = -1 if match["way"] == "前" else 1
    from_now = scene.follows(_OF_NOW) or not scene.follows(_OF_AN_EVENT)
    from_now = from_now and (sign < 0 or scene.direction() != "past" or scene.follows(_OF_NOW))
    if count is None or match["low"] or count > 1000 or match["rough"] == "以上":
        return leaning(_counted(unit, None, 0), lean_of(sign) if from_now else None)
    steps, unit = in_whole_units(count, unit)
    if from_now:
        reading = _from_today(unit, sign * steps, scene)
    else:
        told = scene.follows(_OF_THE_ANCHOR) or scene.link() == "range"
        reading = _counted(unit, scene.anchor_day(unit) if told else None, sign * steps)
    return approximate(reading) if match["rough"] else reading


def _own_unit(match: re.Match[str], scene: Scene) -> Reading | None:
    """年内 and 月末 are the writer's own year and month, or the one beside it that the tense asks for."""
    unit, part = _UNITS[match["unit"]], match["part"]
    if part == "内":
        reading = _from_today(unit, 0, scene)
        period = reading.period and reading.period._replace(modifier="within")
        return reading._replace(period=period, lean=None if scene.tense().is_over else "future")
    tense = scene.tense()
    if scene.precedes(_SEASON_OF_YEAR) or not scene.knows("day") or not (tense.planned or tense.is_over):
        return _counted(unit, None, 0)._replace(unit="")
    # Half a unit on, an end is the beginning of the next unit.
    ahead = tense.direction == "future"
    step = (0 if ahead else -1) if part == "末" else (1 if ahead else 0)
    margin = {"week": 1, "month": 5}.get(unit, 20) * (-1 if ahead else 1)
    reading = _counted(unit, shift(scene.today, "day", margin if (part == "末") != ahead else 0), step)
    if unit == "week" and part == "末" and reading.period:
        return unit_at("weekend", reading.period.first_day)
    return reading._replace(
        period=reading.period and reading.period._replace(modifier="late" if part == "末" else "early")
    )


RULES = (
    Rule(
        "this, next or last unit",
        "".join(word[0] for word in _STEPS),
        rf"{_STARTS_WORD}(?P<which>{'|'.join(_STEPS)})(?P<unit>{'|'.join(_UNITS)}){_ENDS_WORD}",
        _adjacent,
        {
            "再来年に": "2013",
            "来年度から": "FY2011",
            "先月": "2011-02",
            "明後日": "2011-03-11",
            "今日では": "PRESENT_REF",
        },
        ["日本年金機構", "大統領が来日した。", "将来年金が減る。", "今日的な課題", "説明日時"],
    ),
    Rule(
        "unit in kana",
        "".join(word[0] for word in _KANA),
        r"おととし|おととい|あさって|(?:(?<![ぁ-ゖ])|(?<=[はがもをにで]))"
        r"(?:ことし(?!か(?!ら)|[てた])|きのう(?!ち)|きょう(?![だみりとかしそゆふ](?<!か(?=ら)))|あす(?=[のにはも、0-9]|から|まで)|あした)",
        _in_kana,
        {"ことしの目標": "2011", "きのう届いた。": "2011-03-08"},
        ["そんなことしない。", "きょうだい", "あすなろ", "働きのうち"],
    ),
    Rule(
        "same, following or previous unit",
        "前同翌",
        rf"{_STARTS_WORD}(?P<which>{'|'.join(_ANCHORED_STEPS)})(?P<unit>年度|[年月週日]){_ENDS_WORD}(?!選)",
        _anchored,
        {
            "3月1日に着いた。同日、会見した。": "2011-03-01",
            "1998年に入社し、翌年に辞めた。": "1999",
            "同日、会見した。": "XXXX-XX-XX",
            "3月1日に聞くと、式の前日は眠れないという。": "XXXX-XX-XX",
        },
        ["同年代の人", "以前日本にいた。"],
    ),
    Rule(
        "units before or after",
        NUMERALS + "数何半",
        rf"{LENGTH}(?P<rough>ほど|程|くらい|ぐらい|近く|余り|あまり|以上)?も?(?P<way>前(?![後半期])|後(?![半期])|先(?![輩生発行]))",
        _before_or_after,
        {
            "3年後の黒字化を目指す。": "2014",
            "今から12年前": "1999",
            "半年後に開く。": "2011-09",
            "1990年に着工し、その5年後に完成した。": "1995",
            "事故の3日後に退院した。": "XXXX-XX-XX",
        },
        ["2010年前半", "10年前後", "2年先輩"],
    ),
    Rule(
        "end or rest of the unit",
        "年月週",
        rf"(?<![{KANJI}0-9])(?P<unit>年度|[年月週])(?P<part>内(?![容閣部])|末|明け|初め|[初始頭](?![{KANJI}]))",
        _own_unit,
        {
            "年内に決める。": "2011",
            "年末に火事があった。": "2010",
            "年明けに発売する予定だ。": "2012",
            "週末は家にいる。": "XXXX-WXX",
        },
        ["青年内閣"],
    ),
)
