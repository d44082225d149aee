"""Choosing the year of a month, day, season or holiday that is written without one."""

import re
from functools import cache

from ...calendar.occurrences import InYear, period_in, years_around
from ...calendar.units import Reading, doubtful, leaning
from .roles import is_caption, shows_photo
from .scene import EnScene
from .setting import in_table
from .sides import likelier_side, stated_side
from .verbs import SPEECH

NEAR = 45
"""Days. An occurrence this near, on the side that the tense points to, is the one meant."""
PLAINLY_NEAR = 20
"""Days. With no tense against it, an occurrence this near is the one meant."""
SLIP = 7
"""Days by which a publication date may be out."""
OWN_YEAR = 3
"""Log odds that "this June" is in the year of publication, against a verb that says otherwise."""
JUST_OVER = 45
"""Days for which last year's November may still be "this November"."""
STORY_REACH = 1500
"""Characters over which a history surely keeps its year."""
STORY_STEP_BACK = 120
"""Days by which a story may go back without saying so. Otherwise it moves on."""

_AWAITED = frozenset("deadline target start launch release election referendum hearing trial vote".split())

QUALIFIER = r"(?:this past|this coming|last|next|this|coming|that|the following|the previous|the next)"
TRAILING = r" (?P<last>last|next)(?= ?[.,;]| (?:at|in|and|when|to|for|the|by)\b)"
"""The older way round: "on Saturday last", "the 25th of March next"."""


def choose_year(in_year: InYear, scene: EnScene, qualifier: str | None = None) -> Reading | None:
    """The occurrence that the writer means: without a period where that is in doubt, and None with nothing to go on."""
    word = qualifier.split()[-1] if qualifier else ""
    if word == "next" and qualifier != word and scene.direction() == "past":
        word = "following"
    if word in ("that", "following", "previous"):
        return _from_anchor(in_year, scene, word)
    if _unread_year().match(scene.lower, scene.end, scene.sentence_end):
        return None
    if not word and (link := scene.link()) and (reading := _continued(in_year, scene, link)):
        return reading
    if not scene.knows("month"):
        return None
    behind, ahead = years_around(in_year, scene.today)
    if word == "this" and shows_photo(scene):
        return doubtful(in_year(behind)) if "file" in scene.rest() else in_year(behind)
    if word:
        return _qualified(in_year, scene, word, behind, ahead)
    # A table's months belong to years that it does not name, and a gallery is shown again for years.
    if in_table(scene) or _opens_cycle(scene):
        return doubtful(in_year(scene.today.year))
    if is_caption(scene):
        return doubtful(in_year(behind))
    if scene.story.end and _is_in_story(in_year, scene, behind):
        return _in_story(in_year, scene, behind)
    return _from_publication(in_year, scene, behind, ahead)


@cache
def _unread_year() -> re.Pattern[str]:
    """A year that the scanner damaged, as in "May 4, 18S9", or one before the calendar."""
    damaged = r"(?<=[\dhtd]),\s*(?:1[6-9]\d\b(?![,.]\d|\s+[a-z]{2})|1[6-9](?:\d[a-z]|[a-z]\d)\b|[il][6-9]\d\d\b)"
    return re.compile(rf"{damaged}|(?:,|\s+of)?\s+\d{{1,4}}\s*b\.?c\b")


def _opens_cycle(scene: EnScene) -> bool:
    """Whether a month says how a crop year or a fiscal year runs, as in "1987/88 (July-June)"."""
    return scene.previous == "(" and scene.rest(1) in ("-", "/") and scene.before[-2:][0][-1].isdigit()


def _qualified(in_year: InYear, scene: EnScene, word: str, behind: int, ahead: int) -> Reading:
    if word in ("last", "past", "next"):
        year = ahead + (behind == ahead) if word == "next" else behind - (behind == ahead)
        reading = in_year(year)
        first = period_in(in_year, year).first_day
        if behind == ahead and scene.lower.endswith(word, 0, scene.end):  # "May next" in May has lost its day
            return doubtful(in_year(behind))
        # The month just over is "last month", so "last February" in March may well be the one before.
        if (
            word == "last"
            and reading.unit == "month"
            and (first.year, first.month + 1) == (scene.today.year, scene.today.month)
        ):
            return doubtful(in_year(year - 1))
        return reading
    if behind == ahead:
        return in_year(behind)
    if word == "coming":
        return leaning(in_year(ahead), "future")
    is_own_ahead = ahead == scene.today.year
    if scene.direction() != ("past" if is_own_ahead else "future"):
        return in_year(scene.today.year)
    since = (scene.today - period_in(in_year, behind).last_day).days
    if is_own_ahead and since > JUST_OVER:
        return in_year(ahead) if since > 2 * JUST_OVER else doubtful(in_year(ahead))
    return likelier_side(scene, "year", in_year(behind), in_year(ahead), OWN_YEAR if is_own_ahead else -OWN_YEAR)


def _from_publication(in_year: InYear, scene: EnScene, behind: int, ahead: int) -> Reading:
    direction = scene.direction()
    if behind == ahead:
        reading = in_year(behind)
        # On 2 March, "it shut in March" is as likely to be a year old.
        is_early = reading.unit == "month" and scene.today.day <= 4 and scene.knows("day")
        return doubtful(reading) if is_early and direction == "past" and scene.previous == "in" else reading
    since, until = scene.today - period_in(in_year, behind).last_day, period_in(in_year, ahead).first_day - scene.today
    if direction == "past" and (since.days <= NEAR or stated_side(scene) == "past"):
        # In "said on April 10 it will pay", the date may belong to what is said.
        is_open = until.days <= (NEAR if scene.tense().verb in SPEECH else SLIP)
        return doubtful(in_year(behind)) if is_open else in_year(behind)
    if scene.previous == "come" and direction != "past":
        return in_year(ahead)
    if direction == "future" and (until.days <= NEAR or (since.days > SLIP and stated_side(scene) == "future")):
        return in_year(ahead)
    if min(since, until).days <= PLAINLY_NEAR and direction == "present":
        return in_year(behind if since < until else ahead)
    reading = likelier_side(scene, "year", in_year(behind), in_year(ahead))
    # Nothing in "he spoke of a March 29 call" tells a call that was made from one that is arranged.
    is_open = direction == "past" and scene.previous in ("a", "an") and scene.following().lower() not in _AWAITED
    return doubtful(in_year(behind)) if is_open and reading.lean == "future" else reading


def _is_in_story(in_year: InYear, scene: EnScene, behind: int) -> bool:
    """Whether the date goes on from an event of long ago: anywhere in a history, or in that event's paragraph."""
    story = scene.story
    if not story.is_history and scene.anchor_end != story.end:
        return False
    tense = scene.tense()
    if story.is_settled:
        return tense.direction != "future" or tense.verb not in ("will", "is", "are")
    if tense.direction != "past" or (scene.today - period_in(in_year, behind).last_day).days <= NEAR:
        return False
    if story.is_history:
        return True
    if not story.has_month:
        return story.end > scene.sentence_start
    return scene.start - story.end <= 300 and "\n\n" not in scene.text[story.end : scene.start]


def _in_story(in_year: InYear, scene: EnScene, behind: int) -> Reading | None:
    story = scene.story
    if story.day is None:
        return None
    year = story.day.year
    if story.has_month:
        before, after = years_around(in_year, story.day)
        year = before if (story.day - period_in(in_year, before).last_day).days <= STORY_STEP_BACK else after
        if year > story.day.year and (period_in(in_year, year).first_day - story.day).days > 180:
            year = story.day.year
    reading = in_year(min(year, behind))
    if story.is_settled:
        is_sure = scene.start - story.end <= STORY_REACH
    else:
        is_sure = story.has_month and scene.start - story.end <= 300 and story.day.year <= scene.today.year - 3
    return reading if is_sure or year == behind else doubtful(reading)


def _from_anchor(in_year: InYear, scene: EnScene, word: str) -> Reading | None:
    anchor = scene.anchor_day("year")
    if anchor is None:
        return None
    if word == "that":
        reading = in_year(anchor.year)
        is_ahead = period_in(in_year, anchor.year).first_day > scene.today
        return doubtful(reading) if is_ahead and anchor.year <= scene.today.year else reading
    if scene.anchor_day("quarter") is None:
        return in_year(anchor.year + (1 if word == "following" else -1))
    behind, ahead = years_around(in_year, anchor)
    return in_year(ahead + (behind == ahead) if word == "following" else behind - (behind == ahead))


def _continued(in_year: InYear, scene: EnScene, link: str) -> Reading | None:
    """The occurrence in a range, after the member before, or in a list, nearest to that member."""
    if scene.anchor is None or scene.lower.endswith("day", 0, scene.anchor_end):
        return None
    anchor = scene.anchor_day("half")
    if anchor is None:
        if scene.anchor.period or not (guess := scene.anchor.value)[:4].isdigit():
            return None
        year = int(guess[:4])
        return doubtful(in_year(year + (link == "range" and in_year(year).value < guess)))
    behind, ahead = years_around(in_year, anchor)
    far_ahead = (period_in(in_year, ahead).first_day - anchor).days > 275
    reading = in_year(behind if link == "list" and far_ahead else ahead)
    # "From April 1 through March 27 it totalled": the first member was placed a year too late.
    overshoots = reading.period and (reading.period.first_day - scene.today).days > 6 * NEAR and anchor <= scene.today
    return doubtful(reading) if overshoots and scene.direction() != "future" else reading
