"""The figures that a Japanese sentence forecasts: 1兆2000億円, 3〜4%, 2割増, 100万台以上."""

import re
from collections.abc import Sequence

from ...core.records import Figure, TimeExpression
from .dates.numerals import KANJI, amount, fold

UNITS = {"%": "percent", "パーセント": "percent", "割": "percent", "ポイント": "percentage points", "倍": "times"}
UNITS |= {"円": "yen", "ドル": "dollars", "ユーロ": "euros", "元": "yuan", "ウォン": "won", "トン": "tonnes"}
COUNTERS = (
    "人 名 台 件 社 戸 本 個 店舗 店 機 隻 基 枚 冊 世帯 議席 カ所 か所 ヵ所 キロワット バレル ミリ センチ".split()
)

_PART = r"(?:[0-9]{1,12}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,6})?|[〇一二三四五六七八九十百千]{1,7})"
_NUMBER = rf"{_PART}(?:[千百]?[兆億万千](?:{_PART}[千百]?[億万千]?){{0,3}})?"
_UNIT = "|".join([*UNITS, *COUNTERS])
_AMOUNT = re.compile(
    rf"(?<![0-9A-Za-z.,第数何同唯統〇一二三四五六七八九十百千万億兆])(?P<minus>マイナス)?"
    rf"(?:(?P<first>{_NUMBER})(?:{_UNIT})?[~\-])?(?P<last>{_NUMBER})(?P<unit>{_UNIT})(?![目気間類格]|当たり|あたり)"
)
_FLOOR = re.compile("以上|超|を(?:超え|上回|突破)")
_CAP = re.compile("以下|未満|以内|を(?:下回|割)")
_CHANGE = re.compile(
    r"(?:程度|前後|以上|ほど|近く)?[のを]?(?:(?P<up>増|上昇|成長|引き上げ|値上|拡大|高)|減|下落|低下|削減|引き下げ|値下|縮小|安)"
)
_BASE = re.compile(r"(?:程度|前後)?(?:から|より|に比べ|と比べ|に対し|だった|であった|のうち)")
_EARLIER = re.compile(r"(?:現在|現行|従来|前年|昨年|前期|前回|当初)(?:度|同期)?[のは]約?$")
_REPORTED = re.compile(r"[^、。]*?(?:した|った|れた|ている|ており)(?:が|ものの|ため)?、")
_NOUNS = rf"[{KANJI}ァ-ヺーA-Za-z]{{2,20}}"
_TOPIC = re.compile(rf"((?:{_NOUNS}の)?{_NOUNS}(?:げ)?)(?:[はがをも]|について)")
_NAMED_AFTER = re.compile(rf"の({_NOUNS})")


def forecast_figures(text: str, offset: int, times: Sequence[TimeExpression]) -> tuple[Figure, ...]:
    """The figures of a sentence that starts at `offset`, from which its dates and the figures count too."""
    plain = fold(text)
    for time in times:
        plain = f"{plain[: time.start - offset]}{' ' * (time.end - time.start)}{plain[time.end - offset :]}"
    matches = (match for match in _AMOUNT.finditer(plain) if _is_forecast(match, text))
    return tuple(_figure(match, text, offset, times) for match in matches)


def _is_forecast(match: re.Match[str], text: str) -> bool:
    if len(match["last"]) == 1 and not match["last"].isdigit() and match["unit"] not in UNITS:
        return False  # 一人 and 一本 are seldom counts
    is_base = _BASE.match(match.string, match.end()) or _EARLIER.search(text[: match.start()])
    return not is_base and not _REPORTED.match(match.string, match.end())


def _value(number: str) -> float:
    trillions, found, rest = number.rpartition("兆")
    return (amount(trillions) or 0) * 10**12 + (amount(rest or "0") or 0) if found else amount(number) or 0


def _ends(match: re.Match[str]) -> list[float]:
    """In 3〜4万 the scale is that of both ends."""
    first, last = match["first"] or match["last"], match["last"]
    if last[-1] in "兆億万" and first[-1] not in "兆億万" and _value(first) <= _value(last[:-1]):
        first += last[-1]
    scale = (10 if match["unit"] == "割" else 1) * (-1 if match["minus"] else 1)
    return sorted(float(f"{_value(number) * scale:.12g}") for number in (first, last))


def _figure(match: re.Match[str], text: str, offset: int, times: Sequence[TimeExpression]) -> Figure:
    plain, (start, end) = match.string, match.span()
    least, most = _ends(match)
    low = None if _CAP.match(plain, end) or plain.endswith(("最大", "最大で"), 0, start) else least
    high = None if _FLOOR.match(plain, end) else most
    change = _CHANGE.match(plain, end) if match["unit"] != "倍" else None
    if change and not change["up"]:
        low, high = high and -high, low and -low
    topics, named = _TOPIC.findall(plain, 0, start), None if change else _NAMED_AFTER.match(plain, end)
    quantity = named[1] if named and not named[1].startswith(("見", "予")) else topics[-1] if topics else match["unit"]
    ahead = [time for time in times if time.is_ahead]
    time = next((time for time in reversed(ahead) if time.end <= start + offset), ahead[0] if ahead else None)
    earliest, latest, _ = (time and time.period) or (None, None, None)
    date_text = time and text[time.start - offset : time.end - offset]
    unit = UNITS.get(match["unit"], match["unit"])
    return Figure(quantity, low, high, unit, start + offset, end + offset, bool(change), earliest, latest, date_text)
