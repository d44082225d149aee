"""Choosing the year of a month, day, season or holiday that is written without one."""

from collections.abc import Callable
from datetime import date

from ....records import Period
from .scene import Scene
from .units import Reading, leaning
from .verbs import DETERMINERS

# Writers add the year to a date most of a year away. So a verb that is not right beside the date is
# overruled by an occurrence this many days in the other direction. Set on the development data.
NEAR_AHEAD = 45
NEAR_BEHIND = 75
AHEAD_WITHOUT_TENSE = 130

QUALIFIER = r"(?:this past|this coming|last|next|this|coming|that|the following|the previous)"

InYear = Callable[[int], Reading]


def _period(in_year: InYear, year: int) -> Period:
    period = in_year(year).period
    assert period is not None
    return period


def _around(in_year: InYear, day: date) -> tuple[int, int]:
    """The years of the latest occurrence begun by `day`, and of the first not yet over."""
    first, last, _ = _period(in_year, day.year)
    if day < first:
        return day.year - 1, day.year - (
            day <= _period(in_year, day.year - 1).last_day if day.month < 3 else 0
        )
    return day.year, day.year + (day > last)


def choose_year(in_year: InYear, scene: Scene, qualifier: str | None = None) -> Reading | None:
    """The occurrence that the writer means, or None where that cannot be known."""
    word = qualifier.split()[-1] if qualifier else ""
    if word in ("that", "following", "previous"):
        return _from_anchor(in_year, scene, word)
    if not word and (link := scene.link()) and (reading := _continued(in_year, scene, link)):
        return reading
    if not scene.knows("month"):
        return None
    behind, ahead = _around(in_year, scene.today)
    if word in ("last", "past"):
        return in_year(behind - (behind == ahead))
    if word == "next":
        return in_year(ahead + (behind == ahead))
    if behind == ahead:
        return in_year(behind)
    if word == "this" and scene.direction() == "present":
        return in_year(scene.today.year)
    if word == "coming" or _points_ahead(in_year, scene, behind, ahead):
        return leaning(in_year(ahead), "future")
    return in_year(behind)


def _points_ahead(in_year: InYear, scene: Scene, behind: int, ahead: int) -> bool:
    since = (scene.today - _period(in_year, behind).last_day).days
    until = (_period(in_year, ahead).first_day - scene.today).days
    direction, firm = scene.tense()
    # In "the June ruling" the verb dates the clause, and says little about the ruling.
    describes = scene.previous in DETERMINERS or scene.previous.endswith("'s")
    if direction == "future":
        return (firm and not describes and since > 14) or since > NEAR_BEHIND * (1.5 if describes else 1)
    if direction == "past":
        return (describes or not firm) and until < NEAR_AHEAD * (2 if describes else 1)
    return until < AHEAD_WITHOUT_TENSE


def _from_anchor(in_year: InYear, scene: Scene, word: str) -> Reading | None:
    anchor = scene.anchor_day("year")
    if anchor is None:
        return None
    if word == "that":
        return in_year(anchor.year)
    if scene.anchor_day("quarter") is None:
        return in_year(anchor.year + (1 if word == "following" else -1))
    behind, ahead = _around(in_year, anchor)
    return in_year(ahead + (behind == ahead) if word == "following" else behind - (behind == ahead))


def _continued(in_year: InYear, scene: Scene, link: str) -> Reading | None:
    """A later member of a range follows the one before, and that of a list lies nearest to it."""
    anchor = scene.anchor_day("half")
    if anchor is None:
        return None
    behind, ahead = _around(in_year, anchor)
    far_ahead = (_period(in_year, ahead).first_day - anchor).days > 275
    return in_year(behind if link == "list" and far_ahead else ahead)
