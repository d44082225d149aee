"""Which of a sentence's dates its prediction is for. Each language tells how it writes ranges and names."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from ..core.records import Period, Target, TimeExpression


def last_ahead(
    text: str,
    times: Sequence[TimeExpression],
    is_range: Callable[[str, Target, Target], bool],
    is_aside: Callable[[str, Target], bool],
) -> Target | None:
    """The date or range still ahead that ends last: until then the prediction is not due.

    A date that is an aside, such as a year that only names something, gives way to any other.
    """
    ahead = [Target(time.start, time.end, time.period) for time in times if time.period and time.is_ahead]
    if len(ahead) < 2:
        return ahead[0] if ahead else None
    ranges = [
        Target(one.start, other.end, Period(one.period.first_day, other.period.last_day))
        for one, other in pairwise(ahead)
        if one.period.first_day < other.period.first_day and is_range(text, one, other)
    ]
    return max(ranges + ahead, key=lambda candidate: (not is_aside(text, candidate), candidate.period.last_day))
