"""Lengths of time, and the days they span when they start or end at publication."""

import re

from ...calendar.lengths import length_value
from ...calendar.units import Reading
from .numerals import COUNT, NUMERALS, amount
from .rules import JaRule
from .scene import JaScene

UNITS = {
    "年": "year",
    "月": "month",
    "週": "week",
    "日": "day",
    "時": "hour",
    "分": "minute",
    "秒": "second",
    "世": "century",
}
"""By the first character of each, once a counter such as the か of か月 is taken off."""

COUNTERS = "かヶカヵケ箇"
LENGTH = (
    rf"(?:(?P<low>{COUNT})[~\-、])?(?P<count>{COUNT}|半(?=[年月日世]))"
    rf"(?P<unit>[{COUNTERS}][年月]|(?<=半)月|年|週間?|日|時間|分|秒|世紀)(?P<half>半(?![ば導数分額減期]))?"
)
_SMALLER = rf"(?P<smaller>(?<=年)[0-9]{{1,2}}[{COUNTERS}]月|(?:(?<=時間)[0-9]{{1,2}}分)?(?:(?<=分)[0-9]{{1,2}}秒)?)"
_LETTERS = {"月": "M", "分": "M", "秒": "S"}
_ONLY_AFTER_LENGTHS = (
    r"間|(?=[目分強弱余越]|以[上内下]|未満|連続|[ぶ振]り|[あ当]たり|おき|ごと|程度|ほど|[くぐ]らい|近[くい]|あまり|足らず|来(?![日場])"
    r"|かか|かけ|掛|[を]?経[っつち過て]|が[経過た]|た[っつち]|続[くいけき]|に(?:わた|渡|亘|[あ当]た[るり]|及|およ|[0-9一][度回])|も(?:の|前|経|かか|続|待)|の(?:歴史|歳月|間|時を))"
)
_INITIALS = NUMERALS + "数何半"
_NO_LENGTH_BEFORE = re.compile(r"(?:[第割度統唯同]|[A-Z][+-]|[小中高]学?校?|大学|[0-9]{2}[:.])$")
_NO_LENGTH_AFTER = re.compile(
    r"の[0-9一二三]|(?<=分)(?:[咲袖丈野類割裂布析譲冊]|され|する|し[、てた])|生(?![きま活])|[0-9一二三A-F]*[厘組]|[市町坊]|五分"
)
_FROM_AN_EVENT = re.compile(r"(?:から|[後の]|[てた]、?)$")


def length_of(match: re.Match[str]) -> tuple[float | None, str]:
    """The count and unit of a `LENGTH`. The count is None where it is vague."""
    count = 0.5 if match["count"] == "半" else amount(match["count"])
    return count and count + 0.5 * bool(match["half"]), UNITS[match["unit"].lstrip(COUNTERS)[0]]


def _length(match: re.Match[str], scene: JaScene) -> Reading | None:
    count, unit = length_of(match)
    is_marked = match[0].endswith("間")
    if unit == "minute" and not is_marked and match["count"] in ("十", "一", "五", "何", "十二"):
        return None  # 十分 is "enough"
    if not is_marked and (scene.follows(_NO_LENGTH_BEFORE) or scene.precedes(_NO_LENGTH_AFTER)):
        return None
    if match[0] in ("三日", "半月") and scene.text.startswith(("月", "板"), scene.end):
        return None
    is_deadline = scene.text.startswith("以内", scene.end) and not scene.follows(_FROM_AN_EVENT)
    # Days in the plain form are mostly a standing rule: 7日以内に届ける.
    if is_deadline and (scene.tense().planned or (unit in ("month", "year") and scene.direction() == "future")):
        return scene.reaching(count, unit, 1)
    smaller = "".join(number + _LETTERS[sign] for number, sign in re.findall("([0-9]+).?(月|分|秒)", match["smaller"]))
    return Reading(length_value(count, unit) + smaller, type="DURATION")


def _marked_length(match: re.Match[str], scene: JaScene) -> Reading | None:
    count, unit = length_of(match)
    is_year = unit == "year" and 1900 < (count or 0) < 2100 and count != 2000
    return None if is_year else _length(match, scene)


def _adjacent_length(match: re.Match[str], scene: JaScene) -> Reading:
    return scene.reaching(*length_of(match), 1 if match["way"] in ("今後", "向こう", "この先", "これから") else -1)


MARKED = JaRule(
    "marked length of time",
    _INITIALS,
    rf"{LENGTH}{_SMALLER}(?:{_ONLY_AFTER_LENGTHS})(?!(?<=[年日])(?:目[標指処途]|分[野析か]|強[制化行盗]|余震))",
    _marked_length,
    {
        "10年間": "P10Y",
        "3日連続": "P3D",
        "十年ぶり": "P10Y",
        "2、3日かかる。": "P3D",
        "5年以内に実用化する方針だ。": "P5Y",
    },
    ["2020年目標", "5日強制捜査に入った。"],
)
"""Goes before the rules for years and days, which would take its number for a date."""

RULES = (
    JaRule(
        "the next or past N units",
        "今向こ過直最",
        rf"(?P<way>今後|向こう|この先|これから|過去|ここ|直近|最近|この)の?約?{LENGTH}(?:間|(?<!この[0-9]日)(?<!この[0-9]{{2}}日)(?![前後]))",
        _adjacent_length,
        {"今後10年間で倍にする。": "P10Y", "過去3か月": "P3M", "ここ数年": "PXY"},
    ),
    JaRule(
        "length of time",
        _INITIALS,
        rf"{LENGTH}{_SMALLER}間?",
        _length,
        {
            "3ヶ月の休み": "P3M",
            "1時間半": "PT90M",
            "2時間5分30秒": "PT2H5M30S",
            "1年2カ月": "P1Y2M",
            "懲役15年": "P15Y",
            "半年": "P6M",
            "二十分で着く。": "PT20M",
        },
        ["十分な説明", "3分の1", "三日月", "四日市", "3年生", "打率3割2分", "五分五分"],
    ),
)
