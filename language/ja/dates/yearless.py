"""Choosing the year of a month, day or season that is written without one."""

import re

from ...calendar.occurrences import InYear, period_in, years_around
from ...calendar.units import Reading
from .scene import JaScene
from .years import FISCAL

# Writers add 来年 or 昨年 to a date most of a year away. So the predicate is overruled by an occurrence
# this many days in the other direction.
NEAR_AHEAD = 100
NEAR_BEHIND = 150
NEAR_DESPITE_FIRM_TENSE = 45
AHEAD_WITHOUT_TENSE = 130
FAR_AHEAD = 180
"""Days beyond which a plain verb, which may be another clause's or tell of a habit, cannot put a month ahead."""
SLIP = 7
"""Days by which a publication date may be out. Only so near does an occurrence overrule a verb that is beyond doubt."""
STORY_REACH = 80
"""Characters over which a date of another year passes that year on."""

_LIMIT = re.compile(r"(?:末|[上中下]旬)?(?:まで(?!に)|に向け|を(?:期限|[めメ][どド]))")
_REPORTED = re.compile(r"(?:から[0-9]+月)?(?:期(?![限間日])|分)")
_WHEN = re.compile(
    r"(?:末|[上中下]旬)?に(?![、はつ]|かけ|[向わ渡入]|[^、。]{0,6}(?:決[まめ定]|設定|変更|定め|予定[しさ]))"
)
_ENDS_IN_PLAN = re.compile(r"[^、。「」]{1,24}(?:予定|見込み|見通し|方針|計画)(?:だ|です|である)?。?$")
_ENDS_IN_PAST = re.compile(r"[^、。「」]{1,24}た。?$")
_SENTENCE_ENDS_IN_PAST = re.compile(r"[^。]{1,160}(?:た|たこと[^。]{0,60})。?$")
_BYGONE = re.compile(r"(?:去る|(?<![ぁ-ゖ])さる)$")
_COMING = re.compile(r"(?<![出てが])(?:来る|きたる|来たる)$")
_TOPIC = re.compile(r"[のは](?:(?!より|比|から|まで)[^。]){0,14}")


def choose_year(in_year: InYear, scene: JaScene) -> Reading | None:
    """The occurrence that the writer means, or None where that cannot be known."""
    if scene.outer:
        return _inside(in_year, scene.outer)
    if link := scene.link():
        if scene.anchor and scene.anchor.period is None:
            return None
        if reading := _continued(in_year, scene, link):
            return reading
    topic = scene.earlier_in_sentence("year", FISCAL)
    is_topic = topic and _TOPIC.fullmatch(scene.text, scene.anchor_end, scene.start)  # 来年の大会は4月に
    if topic and is_topic and (topic.first_day <= scene.today or scene.direction() != "past"):
        return scene.anchor and _inside(in_year, scene.anchor)
    if not scene.knows("month"):
        return None
    return _in_story(in_year, scene) or _from_publication(in_year, scene)


def _in_story(in_year: InYear, scene: JaScene) -> Reading | None:
    """A passage that has named a month of another year goes on from there, unless it turns to recent news."""
    told, today = scene.anchor_day("half", STORY_REACH), scene.today
    if told is None or told.year == today.year:
        return None
    reading = in_year(years_around(in_year, told)[1])
    first_day = reading.period.first_day if reading.period else told
    if told > today:
        goes_on = scene.anchor_end > scene.sentence_start and scene.direction() == "future"
        is_imminent = (
            period_in(in_year, years_around(in_year, today)[1]).first_day - today
        ).days <= NEAR_DESPITE_FIRM_TENSE
        return reading if goes_on and first_day.year == told.year and not is_imminent else None
    since = (today - period_in(in_year, years_around(in_year, today)[0]).last_day).days
    if since <= NEAR_DESPITE_FIRM_TENSE or scene.direction() != "past" or first_day > today:
        return None
    if first_day.year == told.year:
        return reading
    return in_year(told.year) if today.year - told.year > 1 and told.month < 10 else reading


def _from_publication(in_year: InYear, scene: JaScene) -> Reading | None:
    behind, ahead = years_around(in_year, scene.today)
    if behind == ahead or scene.follows(_BYGONE):
        return in_year(behind)
    since = (scene.today - period_in(in_year, behind).last_day).days
    until = (period_in(in_year, ahead).first_day - scene.today).days
    direction, firm, planned = scene.tense()
    # A month of the writer's own year needs no 昨年 or 来年, however far off it is.
    is_own_year = (ahead if direction == "future" else behind) == scene.today.year
    is_main_clause = scene.precedes(_ENDS_IN_PLAN if direction == "future" else _ENDS_IN_PAST)
    is_beyond_doubt = firm and (is_own_year or is_main_clause) and scene.precedes(_WHEN)
    near = SLIP if is_beyond_doubt else NEAR_DESPITE_FIRM_TENSE
    if scene.follows(_COMING):
        points_ahead = True
    elif direction == "past" and scene.precedes(_REPORTED):
        points_ahead = False
    elif direction == "present" or scene.precedes(_REPORTED):
        points_ahead = until < AHEAD_WITHOUT_TENSE
    elif direction == "future":
        points_ahead = since > (near if firm else NEAR_BEHIND)
    elif firm and not scene.precedes(_LIMIT):
        # Either the verb is another date's, or the publication date is early, or 昨年 was left out.
        return None if until < near else in_year(behind)
    else:
        points_ahead = until < NEAR_AHEAD
    if points_ahead and until > FAR_AHEAD and not scene.follows(_COMING):
        is_announced = planned and (is_own_year or not scene.precedes(_SENTENCE_ENDS_IN_PAST))
        if not (is_announced or is_beyond_doubt):
            return None
    return in_year(ahead if points_ahead else behind)


def _inside(in_year: InYear, outer: Reading) -> Reading | None:
    """The occurrence in a year. January to March of a fiscal year fall in the next calendar year."""
    if outer.period is None:
        return None
    first = outer.period.first_day
    return in_year(first.year + (period_in(in_year, first.year).last_day < first))


def _continued(in_year: InYear, scene: JaScene, link: str) -> Reading | None:
    """A later member of a range follows the one before, and so does that of a list of like dates."""
    anchor = scene.anchor_day("half")
    if anchor is None or scene.anchor is None:
        return None
    if link == "list" and (scene.anchor.unit != in_year(anchor.year).unit or abs((anchor - scene.today).days) < 7):
        return None  # 9日、4月1日に開くと発表した
    behind, ahead = years_around(in_year, anchor)
    far_ahead = (period_in(in_year, ahead).first_day - anchor).days > 275
    return in_year(behind if link == "list" and far_ahead else ahead)
