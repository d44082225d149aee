"""Seasons, taken as the meteorological ones: spring is March to May."""

import re
from datetime import date
from functools import partial

from ...calendar.occurrences import dated_season, season_of, years_around
from ...calendar.units import Reading
from .numerals import KANJI
from .rules import JaRule
from .scene import JaScene
from .yearless import choose_year
from .years import FISCAL, MILESTONES, YEARS

SEASONS = {"春": "SP", "夏": "SU", "秋": "FA", "冬": "WI"}

_SEASON = rf"[初晩]?(?P<season>[{''.join(SEASONS)}])"
_APART = rf"(?:(?![{KANJI}])|(?=[頃以公発開放完商]|モデル))"
_EVERY_YEAR = re.compile("[毎例]年[の、]?$")
_DATING = re.compile(r"(?:頃|ごろ)?(?:に(?!な|は)|まで|から|以降|を[めメ目]|[公発開放完])")
_MILESTONE = re.compile(rf"に(?:{MILESTONES})(?:する|される)")


def _this_winter(day: date, scene: JaScene) -> Reading:
    is_behind = day.month < 5 or (day.month < 9 and scene.direction() == "past")
    return season_of("WI", day.year - is_behind)


def _season(match: re.Match[str], scene: JaScene) -> Reading:
    code, outer = SEASONS[match["season"]], scene.outer
    undecided = Reading(f"XXXX-{code}", unit="season")
    if outer and outer.period:
        if code == "WI" and scene.text.startswith(("今年", "ことし"), scene.start):
            return _this_winter(scene.today, scene)
        year = outer.period.first_day.year
        return season_of(code, year) if outer.unit == FISCAL else dated_season(code, year)
    # Alone, a season is mostly any year's.
    is_planned = (scene.precedes(_DATING) and scene.tense().planned) or scene.precedes(_MILESTONE)
    dates = (scene.link() == "range" or is_planned) and not scene.follows(_EVERY_YEAR)
    return (choose_year(partial(season_of, code), scene) if dates else None) or undecided


def _adjacent_season(match: re.Match[str], scene: JaScene) -> Reading:
    code, which = SEASONS[match["season"]], match["which"]
    in_year = partial(season_of, code)
    day = scene.recall("year") if which in "同翌" else scene.today if scene.knows("month") else None
    if day is None:
        return Reading(f"XXXX-{code}", unit="season")
    behind, ahead = years_around(in_year, day)
    if code != "WI":
        return in_year(day.year + {"来": 1, "翌": 1, "昨": -1, "一昨": -2}.get(which, 0))
    if which in "来翌":
        return in_year(ahead + (behind == ahead))
    if which.endswith("昨"):
        return in_year(behind - (behind == ahead) - (which == "一昨"))
    return _this_winter(day, scene)


RULES = (
    JaRule(
        "this, next or last season",
        "今来昨一同翌こ",
        rf"(?<![以従将未本出外元由共合])(?P<which>[今来昨同翌]|一昨|この){_SEASON}(?![田葉山休日樹])",
        _adjacent_season,
        {
            "来春に開業する。": "2012-SP",
            "今秋にも": "2011-FA",
            "昨夏の大会": "2010-SU",
            "この冬は寒かった。": "2010-WI",
        },
        ["以来秋田に住む。"],
    ),
    JaRule(
        "season",
        "".join(SEASONS) + "初晩",
        rf"(?:(?<![{KANJI}])|(?<=[年度])){_SEASON}{_APART}(?![めらっ]|休み)",
        _season,
        {
            "2013年春に": "2013-SP",
            "秋に発売する予定だ。": "2011-FA",
            "秋に開業する。": "2011-FA",
            "夏は暑い。": "XXXX-SU",
        },
        ["秋田県", "青春の日々", "千夏さん"],
        narrows=YEARS,
    ),
)
