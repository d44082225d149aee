"""Times of day. One has a period only when its day is written with it."""

import re

from ...calendar.units import Reading
from .numerals import NUMERALS, SMALL, whole
from .rules import JaRule
from .scene import NEIGHBOURHOOD, JaScene

DAY_PARTS = {
    "午前": "MO",
    "早朝": "MO",
    "朝": "MO",
    "未明": "DN",
    "明け方": "DN",
    "昼過ぎ": "AF",
    "昼": "MI",
    "正午": "12:00",
}
DAY_PARTS |= {"午後": "AF", "夕方": "EV", "夕刻": "EV", "夕": "EV", "深夜": "NI", "夜": "NI", "晩": "NI"}

_PART = "|".join(DAY_PARTS)
_ZONE = r"(?:\((?:UTC|GMT|JST|現地|日本)[^()]{0,20}\))?"
_LATER = ("午後", "夕方", "夕刻", "夕", "夜", "晩", "PM", "pm")
_SINCE_AFTERNOON = re.compile(
    r"(?:午後|夕方|夜)の?(?P<hour>[0-9]{1,2})時(?:半|[0-9]{1,2}分)?(?:頃|ごろ)?(?:から|より|[~-])同?$"
)
_CLOCK_WORDS = re.compile(r"頃|ごろ|から|まで|過ぎ|すぎ|に(?![0-9一])")


def _at(time: str, scene: JaScene) -> Reading:
    if scene.outer:
        return scene.outer._replace(value=f"{scene.outer.value.partition('T')[0]}T{time}", type="TIME")
    return Reading(f"XXXX-XX-XXT{time}", type="TIME")


def _goes_on_from_afternoon(hour: int, scene: JaScene) -> bool:
    """The 5時 of 午後3時から5時, but not the 2時 of 夜11時から2時."""
    since = _SINCE_AFTERNOON.search(scene.text, max(scene.start - NEIGHBOURHOOD, 0), scene.start)
    return since is not None and int(since["hour"]) % 12 <= hour


def _clock(match: re.Match[str], scene: JaScene) -> Reading | None:
    part, hour = match["part"], 0 if match["hour"] == "零" else whole(match["hour"])
    minute = 30 if match["half"] else whole(match["minute"] or match["digits"] or "0")
    if hour > 29 or minute > 59 or (match["hour"] == "一" and not (part or minute)):
        return None  # 一時 is "for a while"
    if match["digits"] and not (part or scene.outer or len(match["hour"]) == 2 or scene.precedes(_CLOCK_WORDS)):
        return None
    is_evening = scene.outer is not None and scene.outer.value.endswith("NI") and hour > 5
    is_evening |= not part and _goes_on_from_afternoon(hour, scene)
    if hour < 12 and (part in _LATER or is_evening or (part == "深夜" and hour > 8) or (part == "昼" and hour < 4)):
        hour += 12
    return _at(f"{hour:02}:{minute:02}", scene)


def _part_of_day(match: re.Match[str], scene: JaScene) -> Reading:
    return _at(DAY_PARTS[match["part"]], scene)


def _adjacent_part(match: re.Match[str], scene: JaScene) -> Reading:
    scene.outer = scene.from_today("day", {"今": 0, "昨": -1, "明": 1}[match["which"]])._replace(unit="day")
    return _part_of_day(match, scene)


RULES = (
    JaRule(
        "time of day",
        NUMERALS + "".join(part[0] for part in DAY_PARTS) + "APap",
        rf"{_ZONE}(?:(?P<part>{_PART}|[AP]M|[ap]m)の? ?)?(?<![0-9:])(?<!UTC[+-])(?<!GMT[+-])(?P<hour>{SMALL}|零)"
        rf"(?:時(?![間代期点限的価]|停止)(?:(?P<half>半)|(?P<minute>{SMALL})分(?:{SMALL}秒)?)?"
        r"|:(?P<digits>[0-5][0-9])(?::[0-5][0-9])?(?![0-9]))",
        _clock,
        {
            "2日午後4時40分頃": "2011-03-02T16:40",
            "3月1日(UTC+9)10:30": "2011-03-01T10:30",
            "今夜9時": "2011-03-09T21:00",
            "7日23時の発表": "2011-03-07T23:00",
            "午後3時から5時まで": "XXXX-XX-XXT17:00",
            "夜11時から2時まで": "XXXX-XX-XXT02:00",
            "朝七時半": "XXXX-XX-XXT07:30",
        },
        ["一時的な措置", "一時は危なかった。", "3:10で敗れた。", "(UTC+09:00)"],
        narrows=("day", "weekday"),
    ),
    JaRule(
        "part of a day",
        "",
        rf"{_ZONE}(?P<part>{_PART})(?![日鮮刊食])",
        _part_of_day,
        {"8日未明": "2011-03-08TDN"},
        ["8日朝日新聞が伝えた。"],
        narrows=("day", "weekday"),
    ),
    JaRule("noon", "正", "(?<![改修不是])(?P<part>正午)", _part_of_day, {"正午に閉まる。": "XXXX-XX-XXT12:00"}),
    JaRule(
        "this morning or last night",
        "今昨明",
        r"(?P<which>今|昨|(?<![説発証判不表])明)(?P<part>[朝夜晩夕])(?![日鮮食])",
        _adjacent_part,
        {"昨夜の地震": "2011-03-08TNI"},
    ),
)
