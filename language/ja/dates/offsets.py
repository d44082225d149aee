"""Dates that lie a number of units before or after another: 3年後, 2週間前."""

import re

from ...calendar.lengths import in_whole_units
from ...calendar.units import UNKNOWN_VALUES, Reading, approximate, lean_of, leaning
from .durations import COUNTERS, LENGTH, length_of
from .numerals import NUMERALS, SMALL, whole
from .relative import OF_AN_EVENT, OF_THE_ANCHOR, counted, from_today
from .rules import JaRule
from .scene import JaScene

LARGEST_COUNT = 1000
PLOT_REACH = 400
"""Characters searched, each way, for a sign that the text retells a work of fiction."""

_OF_NOW = re.compile(r"(?:今日?|いま|現在)(?:から|より)(?:約|およそ|ちょうど)?$")
_ROUGHLY = re.compile(r"(?:^|[はがもを、])約$")
_SCENE_CHANGE = re.compile(r"[。…―—]|$|でも|と[いはか]|の|くらい|ぐらい|も(?!の)")
_THEN = re.compile(r"(?:それから|そして|そうして)、?$|[っし]て$")
_OWN_DATE = re.compile("の[0-9同]")
_WHEN = re.compile("に|まで")
_GUESS = re.compile("だろう|でしょう|かもしれ|はず")
_SUPPOSING = re.compile("[えけせてめれ]ば|たら、|[うるす]と、|たとえ|例えば")
"""A condition makes the count start whenever it is met: 続ければ1年後には."""
_PLOT = re.compile("映画|物語|ストーリー|主人公|あらすじ|本作|小説|占い|暗示")


def _counts_from_now(sign: int, unit: str, scene: JaScene) -> bool:
    if scene.follows(_OF_NOW):
        return True
    if scene.in_title() or (scene.follows(OF_AN_EVENT) and not scene.follows(_ROUGHLY)):
        return False
    if sign < 0:
        return unit != "day" or not scene.headline
    if scene.follows(_THEN) or scene.precedes(_OWN_DATE):
        return False
    if scene.precedes(_SCENE_CHANGE) or scene.sentence_has(_SUPPOSING) or _tells_a_plot(scene):
        return scene.tense().planned
    if scene.text.startswith("、", scene.end):  # 7年後、その時が来る is a story's present tense
        return scene.tense().planned or scene.sentence_has(_GUESS)
    return scene.direction() == "future" or (
        unit == "year" and scene.direction() == "present" and scene.precedes(_WHEN)
    )


def _tells_a_plot(scene: JaScene) -> bool:
    return _PLOT.search(scene.text, max(scene.start - PLOT_REACH, 0), scene.end + PLOT_REACH) is not None


def _before_or_after(match: re.Match[str], scene: JaScene) -> Reading | None:
    count, unit = length_of(match)
    if unit not in UNKNOWN_VALUES or (count and 1900 < count < 2100 and count != 2000):
        return None
    sign = -1 if match["way"] == "前" else 1
    from_now = _counts_from_now(sign, unit, scene)
    if count is None or match["low"] or count > LARGEST_COUNT or match["rough"] == "以上":
        is_sure = from_now and (sign < 0 or scene.direction() == "future")
        return leaning(counted(unit, None, 0), lean_of(sign) if is_sure else None)
    steps, unit = in_whole_units(count, unit)
    if match["months"]:
        steps, unit = 12 * steps + whole(match["months"]), "month"
    if from_now:
        reading = from_today(unit, sign * steps, scene)
    else:
        told = scene.follows(OF_THE_ANCHOR) or scene.link() == "range"
        reading = counted(unit, scene.anchor_day(unit) if told else None, sign * steps)
    return approximate(reading) if match["rough"] else reading


RULES = (
    JaRule(
        "units before or after",
        NUMERALS + "数何半",
        rf"{LENGTH}(?:(?<=年)と?(?P<months>{SMALL})[{COUNTERS}]月)?(?P<rough>ほど|程|くらい|ぐらい|近く|余り|あまり|以上)?も?"
        r"(?P<way>前(?![後半期])|後(?![半期])|先(?![輩生発行取]))",
        _before_or_after,
        {
            "3年後の黒字化を目指す。": "2014",
            "今から12年前": "1999",
            "半年後に開く。": "2011-09",
            "1990年に着工し、その5年後に完成した。": "1995",
            "20年後、車は空を飛ぶだろう。": "2031",
            "1年6カ月後に開業する予定だ。": "2012-09",
            "二年と三か月前に閉じた。": "2008-12",
            "毎日続ければ1年後には走れる。": "XXXX",
            "7年後、姫は塔を出る。": "XXXX",
            "主人公は10年後に町へ戻る。": "XXXX",
            "3か月後。": "XXXX-XX",
            "事故の3日後に退院した。": "XXXX-XX-XX",
        },
        ["2010年前半", "10年前後", "2年先輩"],
    ),
)
