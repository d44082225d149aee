"""Which of a sentence's dates its prediction is for."""

import re
from collections.abc import Sequence
from datetime import date

from ....records import TimeExpression

_NAMING = re.compile(r"(?i)\b(?:the|an?|his|her|its|their|our|potential|possible)\s+$|['’]s\s+$")


def target(text: str, times: Sequence[TimeExpression]) -> TimeExpression | None:
    """The date still ahead that ends last: until then the prediction is not due.

    A year that only names something, as in "the 2020 candidates will debate on Friday", gives way to any other.
    """
    ahead = [time for time in times if time.is_ahead]
    if len(ahead) < 2:
        return ahead[0] if ahead else None

    def preference(time: TimeExpression) -> tuple[bool, date]:
        only_names = text[time.start].isdigit() and _NAMING.search(text[max(time.start - 12, 0) : time.start])
        return not only_names, time.period.last_day if time.period else date.min

    return max(ahead, key=preference)
