"""Choosing the year of a month, day, season or holiday that is written without one."""

from ...calendar.occurrences import InYear, period_in, years_around
from ...calendar.units import Reading, leaning
from .scene import EnScene
from .verbs import DETERMINERS

# Writers add the year to a date most of a year away. So a verb that is not right beside the date is
# overruled by an occurrence this many days in the other direction. Set on the development data.
NEAR_AHEAD = 45
NEAR_BEHIND = 75
AHEAD_WITHOUT_TENSE = 130

QUALIFIER = r"(?:this past|this coming|last|next|this|coming|that|the following|the previous)"


def choose_year(in_year: InYear, scene: EnScene, qualifier: str | None = None) -> Reading | None:
    """The occurrence that the writer means, or None where that cannot be known."""
    word = qualifier.split()[-1] if qualifier else ""
    if word in ("that", "following", "previous"):
        return _from_anchor(in_year, scene, word)
    if not word and (link := scene.link()) and (reading := _continued(in_year, scene, link)):
        return reading
    if not scene.knows("month"):
        return None
    behind, ahead = years_around(in_year, scene.today)
    if not word and (reading := _in_story(in_year, scene, behind)):
        return reading
    if word in ("last", "past"):
        return in_year(behind - (behind == ahead))
    if word == "next":
        return in_year(ahead + (behind == ahead))
    if behind == ahead:
        return in_year(behind)
    if word == "this" and scene.direction() == "present":
        return in_year(scene.today.year)
    if word == "coming" or _points_ahead(in_year, scene, behind, ahead):
        told = scene.anchor_day("year", reach=60) if scene.direction() != "future" else None
        if told and told.year < behind:  # "at the 2005 fair on June 28"
            return in_year(told.year)
        return leaning(in_year(ahead), "future")
    return in_year(behind)


def _in_story(in_year: InYear, scene: EnScene, behind: int) -> Reading | None:
    """The occurrence in a paragraph that has dated an event years ago, and goes on from there."""
    anchor = scene.anchor_day("month")
    if anchor is None or anchor.year > scene.today.year - 3 or scene.direction() != "past":
        return None
    if "\n\n" in scene.text[scene.anchor_end : scene.start]:
        return None
    if (scene.today - period_in(in_year, behind).last_day).days <= NEAR_BEHIND:
        return None
    before, after = years_around(in_year, anchor)
    wraps = after > anchor.year and (period_in(in_year, after).first_day - anchor).days > 180
    return in_year(before if wraps else after)


def _points_ahead(in_year: InYear, scene: EnScene, behind: int, ahead: int) -> bool:
    since = (scene.today - period_in(in_year, behind).last_day).days
    until = (period_in(in_year, ahead).first_day - scene.today).days
    direction, firm = scene.direction(), scene.tense().firm
    # In "the June ruling" the verb dates the clause, and says little about the ruling.
    describes = scene.previous in DETERMINERS or scene.previous.endswith("'s")
    limits = scene.previous in ("by", "until", "till", "through", "before", "into")
    if direction == "future":
        return (
            (limits and since > 14)
            or (firm and not describes and since > 31)
            or since > NEAR_BEHIND * (1.5 if describes else 1)
        )
    if direction == "past":
        if limits or (describes and scene.previous not in ("a", "an")):
            return (describes or not firm) and until < 2 * NEAR_AHEAD
        return not firm and until < NEAR_AHEAD and scene.previous not in ("a", "an", "in")
    return until < AHEAD_WITHOUT_TENSE * (2 if limits or scene.following().lower() == "deadline" else 1)


def _from_anchor(in_year: InYear, scene: EnScene, word: str) -> Reading | None:
    anchor = scene.anchor_day("year")
    if anchor is None:
        return None
    if word == "that":
        return in_year(anchor.year)
    if scene.anchor_day("quarter") is None:
        return in_year(anchor.year + (1 if word == "following" else -1))
    behind, ahead = years_around(in_year, anchor)
    return in_year(ahead + (behind == ahead) if word == "following" else behind - (behind == ahead))


def _continued(in_year: InYear, scene: EnScene, link: str) -> Reading | None:
    """The occurrence in a range, after the member before, or in a list, nearest to that member."""
    anchor = scene.anchor_day("half")
    if anchor is None or scene.lower.endswith("day", 0, scene.anchor_end):
        return None
    behind, ahead = years_around(in_year, anchor)
    far_ahead = (period_in(in_year, ahead).first_day - anchor).days > 275
    return in_year(behind if link == "list" and far_ahead else ahead)
