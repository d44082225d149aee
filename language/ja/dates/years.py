"""Years: Western, of an era, of two digits, and fiscal."""

import re
from datetime import date

from ....core.records import Period
from ...calendar.occurrences import nearest_year
from ...calendar.units import Reading, whole_year
from .numerals import NUMBER, NUMERALS, SMALL, whole
from .rules import JaRule
from .scene import JaScene

FISCAL = "fiscal year"
YEARS = ("year", FISCAL)

ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
"""For each era, the year before its first."""
ERA_LETTERS = dict(zip("MTSHR", ERAS.values(), strict=True))
_ERA_SIGNS = ERAS | ERA_LETTERS | dict(zip("㍾㍽㍼㍻㋿", ERAS.values(), strict=True))
# Plans made under an era count on in it after it has ended: 平成42年 is 2030.
LAST_YEARS = dict(zip(ERAS.values(), (45, 15, 99, 99, 99), strict=True))

FARTHEST_SHORT_YEAR = 45
"""Years ahead that two digits can mean: 50年までに was already written in 2005."""
NEAREST_GOALS = 15
"""Years ahead within which the 15年 of 15年をめどに is a year rather than a length."""
OLDEST_SHORT_YEAR = 66
"""Years back. Beyond this, two digits are more likely a year of an era."""

MILESTONES = "開[業通港館]|完[成了]|[実商]用化|稼働|着工|就航|発売|導入|打ち上げ|運[転用]開始"
"""What happens once, at a date."""

_ERA = f"(?:{'|'.join(ERAS)}|[㍾㍽㍼㍻㋿]|(?<![A-Za-z0-9-])[MTSHR]\\.?)"
_GLOSS = rf"\((?:{_ERA}|西暦|同)? ?(?:{NUMBER}|元)(?:年度?)?\)"
_YEAR_SIGN = rf"(?:{_GLOSS})? ?年(?:{_GLOSS})?(?P<fiscal>度(?!重))?(?:{_GLOSS})?"
_OPENS_RANGE = rf"(?=[~\-・、/]{NUMBER}年(?P<both_fiscal>度)?)"
_DATE_FOLLOWS = re.compile(
    rf" ?(?:{SMALL}月|の?[春夏秋冬]|[上下]半?期|第[1-4]四半期|末|初頭|初め|版|以[降来]|当時|生まれ|ごろ|頃)"
)
_PARTICLE_FOLLOWS = re.compile(
    r"まで|から|に(?![わ渡亘及満近な0-9一つ]|およ|[あ当]た|[しすさ][たてるれ]|[延短縮])|時点|現在"
)
_GOAL_FOLLOWS = re.compile(rf"を(?:[めメ][どド]|目[途処標])|中?の(?:{MILESTONES}|開[催始])")
_LOOSELY_FOLLOWS = re.compile(r"[のは、()A-Zァ-ヶ]")
_LENGTH_BEFORE = re.compile(
    r"(?:約|およそ|懲役|禁[錮固]|猶予|過去|今後|[こそ]の|ここ|あと|丸|創[業立]|任期|期間|寿命|[をが]|歴|[0-9]期|[小中高学校])$"
)
_OLD_ERA = re.compile(
    "(?:天平|延暦|貞観|延喜|建久|応永|文明|永正|天文|永禄|天正|慶長|元和|寛永|寛文|元禄|享保|宝暦|安永|寛政|文化|文政|天保|民国|主体)$"
)
"""The older and foreign eras that lasted into two digits."""
_FOREIGN = re.compile(
    r"(?:米国?|アメリカ|中国|韓国|ドイツ|フランス|豪州|EU)(?:政府|議会|[国連]防総?省|企業)?[のは]、?$"
)
_OTHER_CLOSING = re.compile(r"(?<=年)(?:[124-9]|1[0-2])月期(?!の?(?:中間|第|四半))")
_COUNTED_FROM = re.compile(r"(?:後|から)、?$")


def fiscal_year(year: int) -> Reading:
    """April of this year to March of the next."""
    return Reading(f"FY{year:04}", Period(date(year, 4, 1), date(year + 1, 3, 31)), FISCAL)


def _is_fiscal(match: re.Match[str]) -> bool:
    is_season = "シーズン" in match.string[match.end() : match.end() + 10]  # 2006-07年度シーズン
    return bool(match["fiscal"] or match["both_fiscal"]) and not is_season


def _year(year: int | None, match: re.Match[str]) -> Reading:
    if year is None:
        return Reading("FYXXXX", unit=FISCAL) if _is_fiscal(match) else Reading("XXXX", unit="year")
    return fiscal_year(year) if _is_fiscal(match) else whole_year(year)


def _era_year(match: re.Match[str], scene: JaScene) -> Reading | None:
    era, number = _ERA_SIGNS[match["era"].rstrip(".")], whole(match["year"])
    if not 1 <= number <= LAST_YEARS[era]:
        return None
    scene.era = era
    return _year(era + number, match)


def _western_year(match: re.Match[str], scene: JaScene) -> Reading | None:
    year = whole(match["year"])
    if match["mark"] == "紀元前":
        return Reading(f"BC{year:04}", unit="year", lean="past")
    if not match["mark"]:
        is_round = year % (10 if year < 1000 else 100) == 0 and not 1900 <= year <= 2100
        if not 300 <= year <= 2999 or scene.text.endswith(("皇紀", "紀元", "仏暦", "暦", "約"), 0, scene.start):
            return None
        if is_round and not scene.precedes(_DATE_FOLLOWS) and not scene.precedes(_PARTICLE_FOLLOWS):
            return None
    scene.era = None
    return _year(None if scene.in_named_work() else year, match)


def _is_short_year(match: re.Match[str], scene: JaScene) -> bool:
    """Whether two digits are a year, as in 10年に発売, and not a length, as in 10年の歴史."""
    digits = match["year"]
    if match["mark"] == "同" and not scene.precedes(_DATE_FOLLOWS) and scene.recall("year") is None:
        return False  # 執行猶予3年(同5年)
    if match["mark"] or digits[0] in "0〇" or (len(digits) > 1 and _is_fiscal(match)):
        return True
    if scene.anchor and scene.anchor.unit in YEARS and scene.link() == "range" and match.end() > match.end("year"):
        return len(digits) > 1 or scene.era is not None
    if scene.precedes(_DATE_FOLLOWS):
        return len(digits) > 1 or scene.era is not None
    if whole(digits) < 10 or "十" in digits or scene.follows(_LENGTH_BEFORE):
        return False
    if scene.precedes(_GOAL_FOLLOWS) and 0 < (whole(digits) - scene.today.year) % 100 <= NEAREST_GOALS:
        return scene.direction() == "future" and not scene.follows(_COUNTED_FROM)
    recent = whole(digits) > 60 and whole(digits) % 10 != 0
    return scene.precedes(_PARTICLE_FOLLOWS) or (
        recent and (match.end() == match.end("year") or scene.precedes(_LOOSELY_FOLLOWS))
    )


def _full_year(match: re.Match[str], scene: JaScene) -> int | None:
    """The year that two digits stand for. None where they could as well count an era's years."""
    number, today = whole(match["year"]), scene.today.year
    era = None if match["mark"] == "'" or match["year"][0] == "0" else scene.era
    if era and era + number <= today + 20 and number <= LAST_YEARS[era]:
        return era + number
    if len(match["year"]) == 1:
        return None
    if (match["mark"] == "同" or scene.link() == "range") and scene.anchor and scene.anchor.period:
        return nearest_year(number, scene.anchor.period.first_day.year, ahead=60)
    earlier = scene.earlier_in_sentence(*YEARS)
    goes_on = earlier is not None and today < earlier.first_day.year < today // 100 * 100 + number
    is_target = goes_on or scene.text.startswith("まで", scene.end) or scene.direction() == "future"
    year = nearest_year(number, today, ahead=FARTHEST_SHORT_YEAR if is_target else 9)
    in_era = max((era for era in ERAS.values() if era < today), default=0) + number
    ambiguous = abs(in_era - today) <= 1 < abs(year - today) and not (is_target and number % 5 == 0)
    return None if year < today - OLDEST_SHORT_YEAR or (ambiguous and match["year"][0] != "0") else year


def _short_year(match: re.Match[str], scene: JaScene) -> Reading | None:
    if not _is_short_year(match, scene):
        return None
    return _year(None if scene.follows(_OLD_ERA) else _full_year(match, scene), match)


def is_other_fiscal_year(scene: JaScene) -> bool:
    """Whether a 年度 may not begin in April: it is a foreign one, or the article's company closes in another month."""
    if scene.has_own_fiscal_year is None:
        scene.has_own_fiscal_year = "月期" in scene.text and _OTHER_CLOSING.search(scene.text) is not None
    return scene.has_own_fiscal_year or scene.follows(_FOREIGN)


RULES = (
    JaRule(
        "year of an era",
        "".join(sign[0] for sign in _ERA_SIGNS),
        rf"(?P<era>{_ERA}) ?(?P<year>{SMALL}|元)(?:{_YEAR_SIGN}|{_OPENS_RANGE})",
        _era_year,
        {
            "昭和三十九年に開通した。": "1964",
            "令和元年": "2019",
            "平成25(2013)年に完成する。": "2013",
            "Ｈ２５年度の予算": "FY2013",
        },
        ["大正99年", "型番はSH25年式", "H25型"],
    ),
    JaRule(
        "Western year",
        NUMERALS + "西紀",
        rf"(?P<mark>西暦|紀元前)?(?P<year>{NUMBER})(?:{_YEAR_SIGN}|(?<=[0-9]{{4}}){_OPENS_RANGE})",
        _western_year,
        {
            "２０３０年度までに半減させる。": "FY2030",
            "二〇二〇年の五輪": "2020",
            "2013年（平成25年）に": "2013",
            "2008〜2012年": "2008",
            "794年に都を移した。": "0794",
            "紀元前660年": "BC0660",
            "映画「2001年宇宙の旅」": "XXXX",
        },
        ["2030人", "1000年の都", "皇紀2600年", "12030年"],
    ),
    JaRule(
        "year of two digits",
        NUMERALS + "'同翌",
        rf"(?P<mark>['同翌])?(?P<year>{SMALL})(?:{_YEAR_SIGN}|{_OPENS_RANGE})",
        _short_year,
        {
            "10年に発売した。": "2010",
            "05年の総選挙": "2005",
            "98年の大会": "1998",
            "50年までに半減する。": "2050",
            "平成20年に着工し、25年に完成する。": "2013",
            "2008〜12年": "2012",
            "25~30年ごろの実用化を目指す。": "2030",
            "2020年に無人で、25~30年ごろに有人で探査をする案を示した。": "2030",
            "15年をめどに量産する。": "2015",
            "14年の開業を目指す。": "2014",
            "天保12年に建てた。": "XXXX",
            "23年度の予算を組む。": "FYXXXX",
        },
        [
            "10年の歴史",
            "10年に一度",
            "懲役15年に処した。",
            "中学3年の生徒",
            "終戦から60年にあたる。",
            "懲役1年6月",
            "施行後15年をめどに見直す。",
        ],
    ),
)
