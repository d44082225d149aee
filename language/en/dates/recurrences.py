"""Times that repeat."""

from re import Match

from ...calendar.lengths import length_value
from ...calendar.units import Reading
from .months import MONTH_NUMBERS
from .numerals import COUNT, amount
from .rules import EnRule, any_of
from .scene import EnScene
from .seasons import SEASONS
from .units import UNIT_WORDS
from .weekdays import DAY_PART, DAY_PARTS, WEEKDAY, WEEKDAY_NUMBERS, WEEKDAYS

_ADVERBS = {"hourly": "PT1H", "daily": "P1D", "nightly": "P1D", "weekly": "P1W", "monthly": "P1M"}
_ADVERBS |= {"quarterly": "P1Q", "yearly": "P1Y", "annually": "P1Y", "annual": "P1Y"}
_KINDS = frozenset("dividend dividends cash rate volume".split())
"""Before these, the word names a kind of payment or measure, and no time at which something happens."""
_NAMED = (
    {name: f"XXXX-{number:02}" for name, number in MONTH_NUMBERS.items() if len(name) > 3 or name == "may"}
    | {name: f"XXXX-{code}" for name, code in SEASONS.items()}
    | {name: f"XXXX-XX-XXT{code}" for name, code in DAY_PARTS.items()}
    | {"weekend": "XXXX-WXX-WE"}
)


def _every_unit(match: Match[str], scene: EnScene) -> Reading:
    count = 2 if match["other"] else amount(match["count"] or "1")
    return Reading(length_value(count, UNIT_WORDS[match["unit"]]), type="SET")


def _every_weekday(match: Match[str], scene: EnScene) -> Reading:
    part = f"T{DAY_PARTS[match['part']]}" if match["part"] else ""
    return Reading(f"XXXX-WXX-{WEEKDAY_NUMBERS[match['weekday']] + 1}{part}", type="SET")


def _every_named(match: Match[str], scene: EnScene) -> Reading:
    return Reading(_NAMED[match["name"]], type="SET")


def _adverb(match: Match[str], scene: EnScene) -> Reading | None:
    named = scene.is_capitalized(match.start()) and (scene.previous or scene.following().istitle())
    return None if named or scene.following().lower() in _KINDS else Reading(_ADVERBS[match[0]], type="SET")


RULES = (
    EnRule(
        "every weekday",
        [*WEEKDAYS, *(name + "s" for name in WEEKDAYS)],
        rf"(?:(?:every|each) |(?={WEEKDAY}(?: {DAY_PART})?s\b))"
        rf"(?P<weekday>{WEEKDAY})(?: (?P<part>{DAY_PART}))?s?",
        _every_weekday,
        {"They meet every Friday.": "XXXX-WXX-5", "It airs on Sunday nights.": "XXXX-WXX-7TNI"},
        needs=["every", "each", *(word + "s" for word in (*WEEKDAYS, *DAY_PARTS))],
    ),
    EnRule(
        "every month, season or part of the day",
        _NAMED,
        rf"(?:every|each) (?P<name>{any_of(_NAMED)})",
        _every_named,
        {"It floods each April.": "XXXX-04", "She swims every morning.": "XXXX-XX-XXTMO"},
        needs=["every", "each"],
    ),
    EnRule(
        "every N units",
        UNIT_WORDS,
        rf"(?:every|each|per) (?:(?P<other>other) |single |(?P<count>{COUNT}) )?"
        rf"(?P<unit>{any_of(UNIT_WORDS)})",
        _every_unit,
        {"They vote every four years.": "P4Y", "It grows each month.": "P1M"},
        needs=["every", "each", "per"],
    ),
    EnRule(
        "daily, weekly or yearly",
        _ADVERBS,
        any_of(_ADVERBS),
        _adverb,
        {"It is checked weekly.": "P1W"},
        ["the Daily Mail", "its quarterly dividend"],
    ),
)
