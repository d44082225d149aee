"""What a rule may know beyond its own words: the neighbours, the clause, and the dates read so far."""

from datetime import date

from ....records import Direction, Published
from .folding import fold
from .modifiers import PART_ENDINGS, PARTS, part_phrase
from .tense import Tense, clause_tense
from .units import DAYS_IN, MONTHS_IN, Reading, lean_of, leaning, unit_at, unknown

NEIGHBOURHOOD = 36
"""Characters searched for the neighbouring words."""
ANCHOR_REACH = 300
"""Characters, about two sentences, over which "that year" can refer to an earlier date."""

_RANGE_LINKS = frozenset(["-", "/", "to", "through", "thru", "until", "till"])
_LIST_LINKS = frozenset([",", "and", "or", "&", ", and", ", or"])


class Scene:
    """One text being read from left to right, and the candidate expression in it."""

    def __init__(self, text: str, published: Published, headline: bool) -> None:
        self.text = text
        self.lower, self.bare = fold(text)
        self.published = published
        self.headline = headline
        self.today = published.first_day
        """The writer's day, which a dateline can set back."""
        self.sentence_start = self.sentence_end = 0
        self.start = self.end = 0
        self.before: list[str] = []
        """A few words before the candidate and its part phrase, punctuation attached."""
        self.previous = ""
        """The last of those."""
        self.part = ""
        """The main word of a phrase such as "early" or "the end of", which `start` takes in."""
        self.read_to = 0
        self.anchor: Reading | None = None
        """The latest date that had a period."""
        self.anchor_end = 0
        self.quarter: Reading | None = None
        """The quarter whose results the article reports."""
        self._tense: Tense | None = None

    def focus(self, start: int, end: int) -> None:
        """Turn to the candidate at these offsets."""
        earliest = max(self.sentence_start, start - NEIGHBOURHOOD)
        words = self.lower[earliest:start].replace("-", " ").split()
        self.part = ""
        if words and words[-1] in PART_ENDINGS and (words[-1] in PARTS or words[-2:][0] in PARTS):
            phrase = part_phrase().search(self.lower, max(earliest, self.read_to), start)
            if phrase:
                self.part, start = phrase[phrase.lastindex or 0], phrase.start()
                words = self.lower[max(self.sentence_start, start - NEIGHBOURHOOD) : start].split()
        self.start, self.end, self._tense = start, end, None
        self.before = words
        self.previous = words[-1] if words else ""

    def rest(self, length: int = NEIGHBOURHOOD) -> str:
        """The next characters of the sentence, folded."""
        return self.lower[self.end : min(self.end + length, self.sentence_end)]

    def following(self) -> str:
        """The next word as written, or nothing if punctuation comes first."""
        gap, _, _ = (rest := self.rest()).lstrip(" -").partition(" ")
        if not gap[:1].isalnum():
            return ""
        at = self.end + rest.find(gap)
        return self.text[at : at + len(gap)].rstrip(".,;:!?\"')”’")

    def follows_name(self) -> bool:
        """Whether the word before is capitalized for another reason than opening the sentence."""
        if self.headline or len(self.before) < 2 or not self.previous.isalpha():
            return False
        at = self.lower.rfind(self.previous, self.sentence_start, self.start)
        return self.text[at].isupper() and not self.text[self.start : self.end].isupper()

    def is_capitalized(self, at: int) -> bool:
        return self.text[at].isupper()

    def in_title(self, at: int) -> bool:
        """Whether an ordinary word has a capital in running text, as in a name."""
        opens = not self.previous or not self.previous[-1].isalnum()
        return not (self.headline or opens) and self.text[at : at + 2].istitle()

    def mentions(self, words: frozenset[str], reach: int = 150) -> bool:
        """Whether the sentence has one of these words near the candidate."""
        start, end = max(self.sentence_start, self.start - reach), min(self.sentence_end, self.end + reach)
        return not words.isdisjoint(self.bare[start:end].split())

    def tense(self) -> Tense:
        if self._tense is None:
            sentence = (self.sentence_start, self.sentence_end)
            self._tense = clause_tense(self.lower, sentence, (self.start, self.end), headline=self.headline)
        return self._tense

    def direction(self) -> Direction:
        return self.tense().direction

    def knows(self, unit: str) -> bool:
        """Whether the publication date is exact enough to count these units from."""
        precision = self.published.precision
        if precision == "day":
            return True
        return unit not in DAYS_IN and MONTHS_IN.get(unit, 0) >= MONTHS_IN[precision]

    def from_today(self, unit: str, count: int) -> Reading:
        """The unit `count` steps from the writer's own."""
        if not self.knows(unit):
            return unknown(unit, lean_of(count))
        reading = unit_at(unit, self.today, count)
        return leaning(reading, lean_of(count)) if count else reading

    def anchor_day(self, unit: str, reach: int = ANCHOR_REACH) -> date | None:
        """The first day of the date just mentioned, if that date lies within one such unit."""
        period = self.anchor.period if self.anchor else None
        if period is None or self.start - self.anchor_end > reach:
            return None
        same = unit_at(unit, period.first_day).value == unit_at(unit, period.last_day).value
        return period.first_day if same else None

    def link(self) -> str:
        """How the candidate continues the date just before it: "range", "list" or not at all."""
        if self.anchor is None or self.start - self.anchor_end > 12:
            return ""
        between = " ".join(self.lower[self.anchor_end : self.start].split())
        if between in _RANGE_LINKS or (between == "and" and "between" in self.before):
            return "range"
        return "list" if between in _LIST_LINKS else ""
