"""Times that come round: 毎年, 毎週月曜, 4年ごと."""

import re

from ...calendar.lengths import length_value
from ...calendar.units import Reading
from .durations import LENGTH, UNITS, length_of
from .numerals import NUMERALS, SMALL, whole
from .rules import JaRule
from .scene import JaScene
from .weekdays import WEEKDAYS


def _every(match: re.Match[str], _: JaScene) -> Reading:
    if match["weekday"]:
        return Reading(f"XXXX-WXX-{WEEKDAYS.index(match['weekday']) + 1}", type="SET")
    if match["month"] or match["day"]:
        month = f"{whole(match['month']):02}" if match["month"] else "XX"
        return Reading(f"XXXX-{month}" + (f"-{whole(match['day']):02}" if match["day"] else ""), type="SET")
    return Reading(length_value(1 + (match[0][0] == "隔"), UNITS.get(match["unit"], "day")), type="SET")


RULES = (
    JaRule(
        "every unit",
        "毎隔",
        r"[毎隔](?P<unit>[年月週日朝晩夜])(?!新聞|放送|jp|\.jp|JP|コミュ|映画|に?よ[るれ]|[・、]?(?:朝日|読売|産経|日経))"
        r"(?!(?<=毎日)[はがもの、][^。]{0,12}(?:報[じ道]|伝え(?:た|てい)|社説|[朝夕]刊))"
        rf"(?:の?(?:(?P<month>{SMALL})月)?(?:(?P<day>{SMALL})日|(?:第{SMALL})?(?P<weekday>[{WEEKDAYS}])曜日?)?(?<!の))",
        _every,
        {"毎年4月に開く。": "XXXX-04", "毎月25日": "XXXX-XX-25", "毎週金曜日": "XXXX-WXX-5", "毎日歩く。": "P1D"},
        ["毎日新聞によると", "毎日は社説で批判した。", "毎日が報じた。"],
    ),
    JaRule(
        "every N units",
        NUMERALS + "数半",
        rf"{LENGTH}(?:ごと|毎|おき|に[1一][度回])",
        lambda match, _: Reading(length_value(*length_of(match)), type="SET"),
        {"4年に一度": "P4Y", "10分おき": "PT10M"},
    ),
)
