"""A date on its own, as a masthead or catalogue gives it: 平成22年12月20日(月) 朝刊."""

import re

from .numerals import whole
from .weekdays import WEEKDAYS
from .years import ERA_LETTERS, ERAS, LAST_YEARS

_STARTS = ERAS | ERA_LETTERS
_NUMBER = "[0-9]{1,4}|[〇一二三四五六七八九十]{1,4}"
_GLOSS = r"(?:\([^()]{1,8}\))?"
_DATE = re.compile(
    rf"(?:(?P<era>{'|'.join(_STARTS)})[. ]?)?(?P<year>{_NUMBER}|元){_GLOSS} ?[年./-]{_GLOSS} ?"
    rf"(?:(?P<month>{_NUMBER}) ?[月./-] ?(?:(?P<day>{_NUMBER}) ?日?)?)?"
    rf"(?: ?\(?[{WEEKDAYS}](?:曜日?)?\)?)?(?: ?(?:午[前後])?[0-9]{{1,2}}時(?:[0-9]{{1,2}}分)?)?(?: ?(?:付|[朝夕]刊))*"
)


def in_western_digits(text: str) -> str:
    """As year-month-day, or as many of them as it has. Other text, and a year that its era lacks, come back whole."""
    found = _DATE.fullmatch(text)
    if not found:
        return text
    year, *rest = (whole(part) for part in found.group("year", "month", "day") if part)
    start = _STARTS.get(found["era"], 0)
    if not (1 <= year <= LAST_YEARS[start] if start else year >= 1000):
        return text
    return "-".join(map(str, [start + year, *rest]))
