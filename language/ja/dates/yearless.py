"""Choosing the year of a month, day or season that is written without one."""

import re

from ...calendar.occurrences import InYear, period_in, years_around
from ...calendar.units import Reading
from .scene import Scene

# Writers add 来年 or 昨年 to a date most of a year away. So the predicate is overruled by an occurrence
# this many days in the other direction.
NEAR_AHEAD = 45
NEAR_BEHIND = 100
AHEAD_WITHOUT_TENSE = 130
STORY_AGE = 2
"""Years. A date at least this old passes its year on to the past dates of its own sentence or the next."""
STORY_REACH = 80
"""Characters."""

_LIMIT = re.compile(r"(?:末|[上中下]旬)?(?:まで(?!に)|に(?:迫|控|向け)|を(?:期限|[めメ][どド]))")
_BYGONE = re.compile(r"(?:去る|さる)$")
_COMING = re.compile(r"(?<![出てが])(?:来る|きたる|来たる)$")


def choose_year(in_year: InYear, scene: Scene) -> Reading | None:
    """The occurrence that the writer means, or None where that cannot be known."""
    if scene.outer:
        return _inside(in_year, scene.outer)
    if link := scene.link():
        if scene.anchor and scene.anchor.period is None:
            return None
        if reading := _continued(in_year, scene, link):
            return reading
    if not scene.knows("month"):
        return None
    behind, ahead = years_around(in_year, scene.today)
    since = (scene.today - period_in(in_year, behind).last_day).days
    until = (period_in(in_year, ahead).first_day - scene.today).days
    story = scene.anchor_day("year", STORY_REACH)
    if story and story.year <= scene.today.year - STORY_AGE and since > NEAR_AHEAD and scene.direction() == "past":
        return in_year(story.year) if scene.anchor_day("month") else None
    goes_on = story and story.year > scene.today.year and scene.anchor_end > scene.sentence_start
    if story and goes_on and scene.direction() == "future" and period_in(in_year, story.year).first_day >= story:
        return in_year(story.year)
    if behind == ahead or scene.follows(_BYGONE):
        return in_year(behind)
    if scene.tense().is_over and until <= 3 and in_year(ahead).unit == "day" and not scene.precedes(_LIMIT):
        return None  # more likely a publication date that is early than an event of a year ago
    return in_year(ahead if scene.follows(_COMING) or _points_ahead(scene, since, until) else behind)


def _points_ahead(scene: Scene, since: int, until: int) -> bool:
    direction, firm, _ = scene.tense()
    if direction == "future":
        return since > (NEAR_BEHIND / 2 if firm else NEAR_BEHIND * 1.5)
    if direction == "past":
        return until < (2 * NEAR_AHEAD if scene.precedes(_LIMIT) else 0 if firm else NEAR_AHEAD)
    return until < AHEAD_WITHOUT_TENSE


def _inside(in_year: InYear, outer: Reading) -> Reading | None:
    """The occurrence in a year. January to March of a fiscal year fall in the next calendar year."""
    if outer.period is None:
        return None
    first = outer.period.first_day
    return in_year(first.year + (period_in(in_year, first.year).last_day < first))


def _continued(in_year: InYear, scene: Scene, link: str) -> Reading | None:
    """A later member of a range follows the one before, and so does that of a list of like dates."""
    anchor = scene.anchor_day("half")
    if anchor is None or scene.anchor is None:
        return None
    if link == "list" and (scene.anchor.unit != in_year(anchor.year).unit or abs((anchor - scene.today).days) < 7):
        return None  # 9日、4月1日に開くと発表した
    behind, ahead = years_around(in_year, anchor)
    far_ahead = (period_in(in_year, ahead).first_day - anchor).days > 275
    return in_year(behind if link == "list" and far_ahead else ahead)
