"""Seasons, taken as the northern meteorological ones: spring is March to May. Southern ones get no period."""

from functools import partial
from re import Match

from ...calendar.occurrences import dated_season, season_of
from ...calendar.units import Reading, doubtful
from .rules import EnRule, any_of
from .scene import EnScene
from .setting import SOUTH, is_set_in
from .yearless import QUALIFIER, choose_year
from .years import ANY_YEAR, year_named

SEASONS = {"spring": "SP", "summer": "SU", "fall": "FA", "autumn": "FA", "winter": "WI"}
_BEFORE_SEASONS = frozenset("in by until till during through over since for before after into".split())


def _is_season(match: Match[str], scene: EnScene) -> bool:
    if (match["which"] and match["which"] != "that") or (
        scene.link() and scene.anchor and scene.anchor.unit == "season"
    ):
        return True
    following = scene.following()
    if following == "of" or scene.in_title(match.start("season")):
        return False
    if match["season"] == "fall" and following in ("in", "from", "was") and not scene.part:
        return False
    if match["season"] == "fall" and not scene.part and scene.previous not in ("in", "by", "until", "during"):
        return False
    return bool(scene.part or match["which"] or scene.previous in _BEFORE_SEASONS)


def _season(match: Match[str], scene: EnScene) -> Reading | None:
    reading = _northern_season(match, scene)
    return doubtful(reading) if reading and reading.period and is_set_in(SOUTH, scene) else reading


def _northern_season(match: Match[str], scene: EnScene) -> Reading | None:
    code = SEASONS[match["season"]]
    undecided = Reading(f"XXXX-{code}")
    if match["year"]:
        year = year_named(match["year"], scene)
        return dated_season(code, year) if year else undecided
    if not _is_season(match, scene):
        return None
    habitual = not (match["which"] or match["the"] or scene.part) and scene.previous in (
        "in",
        "during",
        "for",
    )
    if habitual and scene.direction() != "future":
        return undecided
    return choose_year(partial(season_of, code), scene, match["which"]) or undecided


RULES = (
    EnRule(
        "season",
        SEASONS,
        rf"(?:(?P<which>{QUALIFIER}) |(?P<the>the) )?(?P<season>{any_of(SEASONS)})"
        rf"(?: (?:of |(?=\d|')|(?<!fall\s))(?P<year>{ANY_YEAR}))?",
        _season,
        {
            "Work begins this fall.": "2011-FA",
            "It burned last summer.": "2010-SU",
            "It will be done by early autumn.": "2011-FA",
            "in the spring of 1968": "1968-SP",
            "The pass is closed in winter.": "XXXX-WI",
        },
        ["the fall of Rome", "Prices will fall next year.", "the Arab Spring", "a fall in output"],
    ),
)
