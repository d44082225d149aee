"""Days counted from a named day: "two weeks from tomorrow", "a week on Tuesday", "the Monday after Easter"."""

import re
from datetime import date
from functools import cache

from ...calendar.lengths import in_whole_units
from ...calendar.occurrences import next_weekday
from ...calendar.units import Reading, shift, unit_at, unknown
from .numerals import COUNT, amount
from .rules import ENDS_PHRASE, expanded
from .scene import EnScene
from .units import UNIT_WORDS
from .weekdays import WEEKDAY, WEEKDAY_NUMBERS

EXAMPLES = {
    "Bids will close two weeks from tomorrow.": "2011-03-24",
    "Bids will close three weeks from today.": "2011-03-30",
    "The trial will resume a week on Monday.": "2011-03-21",
    "The trial resumes a fortnight on Friday.": "2011-03-25",
    "Entries are due 3 days from Tuesday.": "2011-03-18",
    "It will be sold a week tomorrow.": "2011-03-17",
    "It will be sold on Monday week.": "2011-03-21",
    "The sale will be held on Friday se'nnight.": "2011-03-18",
    "She sailed yesterday fortnight.": "2011-02-22",
    "It burned a week ago Monday.": "2011-02-28",
    "It burned a week last Friday.": "2011-02-25",
    "It burned two years ago today.": "2009-03-09",
    "He left ten days before May 13, 1999.": "1999-05-03",
    "It will open two weeks before Christmas.": "2011-12-11",
    "We sail the day after tomorrow.": "2011-03-11",
    "It will shut on the Monday after Easter.": "2011-04-25",
    "They will vote on the first Tuesday after the first Monday in November.": "2011-11-08",
}
"""Texts, and the one date in each."""
NON_EXAMPLES = (
    "The road will be shut for two weeks from Monday.",
    "He quit two days after Monday's vote.",
    "He was jailed for a week on Tuesday.",
    "Shares fell for the third time in a week on Tuesday.",
    "She will start working four days a week on Monday.",
    "The ban runs 30 days from Monday.",
)
"""Texts in which the named day stands as it is."""

LONGEST_OFFSET = 48
"""Characters."""

_LINKS = frozenset("from after before on ago week weeks fortnight".split())
_UNITS = frozenset([*UNIT_WORDS, *WEEKDAY_NUMBERS])
# After these a length is how long something lasts, or a rate.
_BEFORE_LENGTHS = frozenset(
    """for within of in over than to the another last lasts lasted lasting run runs ran spend spends spent take takes
    took by once twice times days hours nights about around nearly almost some least first and""".split()
)


@cache
def _leading() -> re.Pattern[str]:
    length = (
        rf"(?:(?P<count>{COUNT})|the(?= day (?:after|before))) (?P<unit>days?|weeks?|fortnight|months?|years?|decades?)"
    )
    weekday = rf"the (?:first |last )?(?P<weekday>{WEEKDAY})"
    return re.compile(expanded(rf"\b(?:{length}|{weekday})(?: (?P<link>from|after|before|on|ago(?: on)?))? $"))


@cache
def _trailing() -> re.Pattern[str]:
    return re.compile(expanded(r" (?:(?P<two>fortnight)|week|se'?n'?night|sevennight)(?![-'])"))


def counted_from(day: Reading, scene: EnScene) -> Reading | None:
    """The day that an offset beside the candidate leads to. The candidate then takes the offset in."""
    if day.period is None or day.type != "DATE":
        return None
    if scene.previous in _LINKS and _follows_unit(scene) and scene.following() in ENDS_PHRASE and scene.rest(1) != "'":
        offset = _leading().search(scene.lower, max(scene.sentence_start, scene.start - LONGEST_OFFSET), scene.start)
        if offset and (reading := _after_offset(offset, day.period.first_day, scene)):
            scene.start = offset.start()
            return reading
    if scene.lower.startswith((" week", " fort", " se"), scene.end) and scene.lower.endswith(
        ("day", "ow"), 0, scene.end
    ):
        return _before_offset(day.period.first_day, scene)
    return None


def _follows_unit(scene: EnScene) -> bool:
    return not _UNITS.isdisjoint(scene.before[-3:])


def _after_offset(offset: re.Match[str], day: date, scene: EnScene) -> Reading | None:
    link, named = (offset["link"] or "").partition(" ")[0], scene.lower[scene.start : scene.end]
    if offset["weekday"]:
        if link not in ("after", "before"):
            return None
        return unit_at("day", next_weekday(day, WEEKDAY_NUMBERS[offset["weekday"]], ahead=link == "after"))
    earlier = scene.lower[max(scene.sentence_start, offset.start() - 16) : offset.start()].split()[-1:]
    if offset["count"] and earlier and (earlier[0] in _BEFORE_LENGTHS or earlier[0][-1].isdigit()):
        return None
    count, unit = in_whole_units(amount(offset["count"] or "1"), UNIT_WORDS[offset["unit"]])
    back = link in ("before", "ago") or (not link and named.startswith(("last", "yesterday")))
    if link in ("", "on") and not (unit == "week" and named.endswith(("day", "morrow"))):
        return None
    if link in ("", "on") and not back and scene.direction() == "past":
        return None
    if named in WEEKDAY_NUMBERS and day != scene.today and link not in ("after", "before"):
        if not back and scene.direction() == "past":
            return unknown("day")
        day = next_weekday(scene.today, day.weekday(), ahead=not back)
    return unit_at("day", shift(day, unit, -count if back else count))


def _before_offset(day: date, scene: EnScene) -> Reading | None:
    """Read "Monday week": a week beyond the nearest Monday, whichever way that lies."""
    offset = _trailing().match(scene.lower, scene.end, scene.sentence_end)
    if offset is None or scene.previous in ("the", "a"):
        return None
    scene.end = offset.end()
    back = day < scene.today or (day == scene.today and scene.direction() == "past" and scene.tense().firm)
    return unit_at("day", day, (14 if offset["two"] else 7) * (-1 if back else 1))
