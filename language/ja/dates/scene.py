"""What a rule may know beyond its own words: the neighbours, the predicate, and the dates read so far."""

import re
from collections import deque
from datetime import date

from ....core.records import Direction, Period, Published
from ...calendar.units import Reading, unit_at
from ...calendar.viewpoint import ANCHOR_REACH, Viewpoint
from .numerals import NUMBER, fold
from .tense import FARTHEST_PREDICATE, JaTense, clause_tense

NEIGHBOURHOOD = 16
"""Characters searched for the neighbouring words."""
REMEMBERED = 6
"""Dates that 同日 and 翌年 can refer back to."""

_LINK = re.compile(r"(?:\([^()]{1,24}\))? ?(?:(?P<range>[~\-―ー]|から|より)|[、・,と]|および|及び|または) ?")
_REST_OF_RANGE = re.compile(rf"(?<![年月日度])[~\-・、]{NUMBER}(?:年度?|[月日])")
_LISTED = re.compile("を$|を[^。]*では$")
_IN_TITLE = re.compile("『[^』]*$")
_IN_NAMED_WORK = re.compile("(?:映画|小説|ドラマ|アニメ|漫画|番組|著書|[新名楽]曲|アルバム)の?[「『][^」』]*$")


class JaScene(Viewpoint):
    """One text being read from left to right, and the candidate expression in it."""

    def __init__(self, text: str, published: Published, headline: bool) -> None:
        super().__init__(published, headline)
        self.text = fold(text)
        self.outer: Reading | None = None
        """The larger unit that the candidate carries on from, as 来年 in 来年4月."""
        self.era: int | None = None
        """The year before the first of the era last named, unless a Western year has been named since."""
        self.has_own_fiscal_year: bool | None = None
        """Whether the article reports on books that do not close in March, once that has been looked for."""
        self._named: deque[tuple[Period, int]] = deque(maxlen=REMEMBERED)
        self._tense = (-1, JaTense("present"))

    def follows(self, pattern: re.Pattern[str]) -> bool:
        """Whether the words before the candidate end in this pattern, which must close with `$`."""
        return pattern.search(self.text, max(self.sentence_start, self.start - NEIGHBOURHOOD), self.start) is not None

    def precedes(self, pattern: re.Pattern[str]) -> bool:
        """Whether this pattern comes next. For the 4 of 4〜5日, that is after the whole range."""
        rest = _REST_OF_RANGE.match(self.text, self.end, self.sentence_end)
        return pattern.match(self.text, rest.end() if rest else self.end, self.sentence_end) is not None

    def sentence_has(self, pattern: re.Pattern[str]) -> bool:
        """Whether this pattern occurs in the sentence, near the candidate."""
        start = max(self.sentence_start, self.start - FARTHEST_PREDICATE)
        return pattern.search(self.text, start, min(self.end + FARTHEST_PREDICATE, self.sentence_end)) is not None

    def in_title(self) -> bool:
        """Whether the candidate is in the name of a work, or in the double brackets that mostly hold one."""
        return self.follows(_IN_TITLE) or self.in_named_work()

    def in_named_work(self) -> bool:
        return self.follows(_IN_NAMED_WORK)

    def tense(self) -> JaTense:
        if self._tense[0] != self.end:
            rest = self.text[self.end : min(self.end + FARTHEST_PREDICATE, self.sentence_end)]
            tense = clause_tense(rest, headline=self.headline)
            is_listed = rest.startswith("、") and self.follows(_LISTED)  # 発売を国内では4月、海外では5月と決めた
            self._tense = (self.end, tense._replace(firm=False) if is_listed else tense)
        return self._tense[1]

    def direction(self) -> Direction:
        return self.tense().direction

    def remember(self, reading: Reading) -> None:
        """Keep a date for later ones to count from. One that could not be placed hides those before it."""
        self.anchor, self.anchor_end = reading, self.end
        if reading.period:
            self._named.appendleft((reading.period, self.end))
        else:
            self._named.clear()

    def recall(self, unit: str) -> date | None:
        """The first day of the latest date that lies within one such unit, and that the tense allows."""
        for period, end in self._named:
            if self.start - end > ANCHOR_REACH:
                break
            is_ahead = period.first_day > self.published.last_day
            if is_ahead and self.direction() == "past" and (self.tense().firm or end < self.sentence_start):
                continue
            if unit_at(unit, period.first_day).value == unit_at(unit, period.last_day).value:
                return period.first_day
        return None

    def earlier_in_sentence(self, *units: str) -> Period | None:
        """The period of the date just named, if it is one of these units and in this sentence."""
        in_sentence = self.anchor and self.anchor.unit in units and self.anchor_end > self.sentence_start
        return self.anchor.period if self.anchor and in_sentence else None

    def link(self) -> str:
        """How the candidate continues the date just before it: "range", "list" or not at all."""
        if self.anchor is None or self.anchor_end <= self.sentence_start:
            return ""
        between = _LINK.fullmatch(self.text, self.anchor_end, self.start)
        return (between.lastgroup or "list") if between else ""
