"""What a rule may know beyond its own words: the neighbours, the clause, and the dates read so far."""

import re

from ....core.records import Direction, Published
from ...calendar.units import Reading
from ...calendar.viewpoint import Viewpoint
from .folding import fold
from .modifiers import PART_ENDINGS, PARTS, part_phrase
from .story import Story
from .tense import EnTense, clause_tense

NEIGHBOURHOOD = 36
"""Characters searched for the neighbouring words."""

_NEXT_WORD = re.compile(r"[ -]{0,35}+([^\W_][^ ]{0,35})")
_RANGE_LINKS = frozenset(["-", "/", "to", "through", "thru"])
_OPENERS = {"and": "between", "until": "from", "till": "from"}
"""Words that link a range only after another has opened it."""
_LIST_LINKS = frozenset([",", "and", "or", "&", ", and", ", or"])


class EnScene(Viewpoint):
    """One text being read from left to right, and the candidate expression in it."""

    def __init__(self, text: str, published: Published, headline: bool) -> None:
        super().__init__(published, headline)
        self.text = text
        self.lower, self.bare = fold(text)
        self.before: list[str] = []
        """A few words before the candidate and its part phrase, punctuation attached."""
        self.previous = ""
        """The word just before the candidate."""
        self.part = ""
        """The main word of a phrase such as "early" or "the end of", which `start` takes in."""
        self.read_to = 0
        self.quarter: Reading | None = None
        """The quarter whose results the article reports."""
        self.story = Story()
        self.named: set[str] = set()
        """The values of the days and months placed so far."""
        self.years: dict[str, int] = {}
        """The year of each day that was written with one, by its month and day."""
        self.day_first: tuple[bool | None, ...] = ()
        """What `setting.writes_day_first` found, once it has looked."""
        self._following, self._following_at = "", -1
        self._tense: EnTense | None = None

    def focus(self, start: int, end: int) -> None:
        """Make the words at these offsets the candidate."""
        earliest = start - NEIGHBOURHOOD if start - NEIGHBOURHOOD > self.sentence_start else self.sentence_start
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

    def remember(self, reading: Reading) -> None:
        """Keep a date of the story for later ones to count from. One without a period hides those before it."""
        self.anchor, self.anchor_end = reading, self.end
        if reading.period:
            self.story.note(reading, self.today, self.end)
            if reading.unit != "year":
                self.named.update((reading.value[:7], reading.value[:10]))

    def rest(self, length: int = NEIGHBOURHOOD) -> str:
        """The next characters of the sentence, folded."""
        end = self.end + length
        return self.lower[self.end : end if end < self.sentence_end else self.sentence_end]

    def following(self) -> str:
        """The next word as written, or nothing if punctuation comes first."""
        if self._following_at != self.end:
            word = _NEXT_WORD.match(self.lower, self.end, self.sentence_end)
            self._following = self.text[word.start(1) : word.end()].rstrip(".,;:!?\"')”’") if word else ""
            self._following_at = self.end
        return self._following

    def is_part_of(self) -> bool:
        """Whether "of" follows with anything but a sum: "the year of the flood", but not "for the year of $3"."""
        return self.following() == "of" and "$" not in self.rest(7)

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

    def tense(self) -> EnTense:
        if self._tense is None:
            sentence = (self.sentence_start, self.sentence_end)
            self._tense = clause_tense(self.lower, sentence, (self.start, self.end), headline=self.headline)
        return self._tense

    def direction(self) -> Direction:
        return (self._tense or self.tense()).direction

    def link(self) -> str:
        """How the candidate continues the date just before it: "range", "list" or not at all."""
        if self.start - self.anchor_end > 12 or self.anchor is None:
            return ""
        between = " ".join(self.lower[self.anchor_end : self.start].split())
        opener = _OPENERS.get(between)
        if between in _RANGE_LINKS or (opener and opener in self.before):
            return "range"
        return "list" if between in _LIST_LINKS else ""
