"""The nouns that every layer shares."""

import hashlib
import re
import unicodedata
from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any, Literal, NamedTuple, Self, TypeVar, get_args

from .text import single_spaced

Span = tuple[int, int]
"""Start and end (exclusive) in code points."""

Precision = Literal["day", "month", "year"]
Field = Literal["title", "text"]
TimexType = Literal["DATE", "TIME", "DURATION", "SET"]
Modifier = Literal["by", "before", "after", "within", "early", "mid", "late", "around"]
Direction = Literal["past", "present", "future"]
Role = Literal["content", "dateline", "copyright"]
Form = Literal["article", "summary", "page", "advertisement"]
Kind = Literal["scheduled", "planned", "forecast", "possible"]
SpeakerType = Literal["person", "organization", "unnamed"]
Verdict = Literal["happened", "contradicted", "not_due", "not_covered", "unresolved"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

_USUAL_MARKS = {"’": "'", "“": '"', "”": '"', "—": "-"}
"""They leave most English text in ASCII, which is spared the patterns below."""
_SPACES_AND_QUOTES = re.compile(rb"\xe2\x80[\x80-\x8f\x98-\x9f\xa8\xa9\xaf]")
_DASHES = re.compile(rb"\xe2\x80[\x90-\x95]")

ISO_LENGTH: dict[Precision, int] = {"day": 10, "month": 7, "year": 4}

Fields = TypeVar("Fields", bound=tuple[Any, ...])


def builder(record: type[Fields]) -> Callable[[tuple[Any, ...]], Fields]:
    """Builds a named tuple from all its fields in order, unchecked, in a third of its constructor's time."""
    return partial(tuple.__new__, record)


class Period(NamedTuple):
    """Whole days, both ends included. "By 2030" is all of 2030 with the modifier "by"."""

    first_day: date
    last_day: date
    modifier: Modifier | None = None

    @classmethod
    def of_year(cls, year: int) -> Self:
        return cls(date(year, 1, 1), date(year, 12, 31))

    @classmethod
    def of_month(cls, year: int, month: int) -> Self:
        return cls(date(year, month, 1), date(year, month, monthrange(year, month)[1]))

    def overlaps(self, other: "Period") -> bool:
        return self.first_day <= other.last_day and other.first_day <= self.last_day

    def label(self) -> str:
        """The shortest ISO 8601 spelling: `2030`, `1987-03`, `1987-03-02` or `1980/1989`."""
        first, last = self.first_day, self.last_day
        precision: Precision = "day"
        if first.day == 1 and last == self.of_month(last.year, last.month).last_day:
            precision = "year" if (first.month, last.month) == (1, 12) else "month"
        ends = (day.isoformat()[: ISO_LENGTH[precision]] for day in (first, last))
        return "/".join(dict.fromkeys(ends))


class Published(NamedTuple):
    """An article's local calendar day. Where only a month or year is known, its first day."""

    first_day: date
    precision: Precision = "day"

    @classmethod
    def fromisoformat(cls, text: str) -> Self:
        """The inverse of `str`."""
        precision = next(precision for precision, length in ISO_LENGTH.items() if length == len(text))
        return cls(date.fromisoformat(f"{text}-01-01"[:10]), precision)

    @property
    def last_day(self) -> date:
        day = self.first_day
        if self.precision == "day":
            return day
        if self.precision == "month":
            return Period.of_month(day.year, day.month).last_day
        return date(day.year, 12, 31)

    def __str__(self) -> str:
        return self.first_day.isoformat()[: ISO_LENGTH[self.precision]]


class TimeExpression(NamedTuple):
    """A TIMEX3 expression, and the period that it names if it names one."""

    start: int
    end: int
    type: TimexType
    value: str
    period: Period | None
    direction: Direction
    """Seen from publication. A period that holds the publication day follows its clause's tense."""
    role: Role
    rule: str
    """The name of the rule that read it."""

    @property
    def is_ahead(self) -> bool:
        """Whether it could be a prediction's target. A dateline or copyright year never is."""
        return self.direction == "future" and self.period is not None and self.role == "content"


@dataclass(frozen=True, slots=True)
class Article:
    """One dated article. `title` and `text` are verbatim, so that quotes are offset ranges."""

    published: Published
    title: str
    text: str
    alias: str | None = None
    """The id that its file gave it."""
    source: str | None = None
    author: str | None = None
    url: str | None = None
    page: str | None = None
    published_from: str = ""
    """The field that gave the publication date, and its value as written."""
    file: str = ""
    line: int = 0
    form: Form = "article"
    """A summary stands for a story that its file did not hold. A page was not divided into articles."""
    first_published: str | None = None
    """The date as first read, if it has been corrected since."""

    def key(self) -> str:
        """A hash of publication day, title and text as first read, blind to white space."""
        day = self.first_published or str(self.published)
        parts = (day, single_spaced(self.title), single_spaced(self.text))
        return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:20]

    def as_if_first_read(self) -> Self:
        """The article as a file that had its date right would give it."""
        return replace(self, first_published=None)

    def fingerprint(self) -> str:
        """Like the key, but blind to what formats change: spacing, capitals, and how accents and quotes are set."""
        day = self.first_published or str(self.published)
        return hashlib.sha256(day.encode() + self._bare_words()).hexdigest()[:20]

    def fingerprints(self) -> list[str]:
        """Its fingerprint and, if its date was corrected, the one that its file gives once that is mended too."""
        return [self.fingerprint(), *([self.as_if_first_read().fingerprint()] if self.first_published else [])]

    def wording(self) -> str:
        """Like the fingerprint, but blind to the date too."""
        return hashlib.sha256(self._bare_words()).hexdigest()[:20]

    def _bare_words(self) -> bytes:
        text = f"{self.title}\0{self.text}"
        for mark, plain in _USUAL_MARKS.items():
            text = text.replace(mark, plain)
        if not (words := text.encode()).isascii():
            words = _DASHES.sub(b"-", _SPACES_AND_QUOTES.sub(b"", words)).replace(b"\xc2\xa0", b"")
        words = words.translate(None, b" \t\r\n\f\v'\"`")
        if words.isascii():
            return words.lower()
        return unicodedata.normalize("NFC", words.decode().replace("\u3000", "").replace("\xad", "").lower()).encode()


class Target(NamedTuple):
    """The period that a sentence looks ahead to, and where its words stand: one date, or a range of two."""

    start: int
    end: int
    period: Period


class Speaker(NamedTuple):
    """Who makes a prediction, as far as its own article tells."""

    name: str
    """The fullest name that the article gives, without titles. For the unnamed, its words, such as "analysts"."""
    type: SpeakerType | None
    """None if the article does not show whether the name is a person's or a body's."""
    short_name: str | None = None
    """A surname, acronym or other short form by which the attribution named them."""
    speaks_for: str | None = None
    """The body of a spokesperson. One who is not named has the body's name too."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A number, range or bound, with scale words applied. A fall or a loss is negative."""

    quantity: str
    low: float | None
    high: float | None
    """One value fills both ends, and an open end is None."""
    unit: str
    start: int
    end: int
    """Where the number stands in its article's title or text."""
    is_change: bool = False
    """Whether it says by how much the quantity moves, and not where it stands."""
    earliest: date | None = None
    latest: date | None = None
    date_text: str | None = None
    """The words that say which period it is for."""


class Sentence(NamedTuple):
    """A sentence of an article's title or text, and what it says about time."""

    field: Field
    start: int
    end: int
    times: tuple[TimeExpression, ...]
    score: float
    """The probability that it is a prediction."""
    prediction: bool
    kind: Kind | None = None
    refers_to: Target | None = None
    speaker: str | None = None
    speaker_type: SpeakerType | None = None
    speaker_short: str | None = None
    speaks_for: str | None = None
    """These four are the fields of `Speaker`."""
    figures: tuple[Figure, ...] = ()
    """What a prediction forecasts in numbers."""


class AnnotatedArticle(NamedTuple):
    article: Article
    sentences: tuple[Sentence, ...]
    """The sentences of the title, then those of the text."""
    language: str
    analysed: bool
    """False if its language is not supported or not installed. It then has no sentences, whatever it says."""


class Copy(NamedTuple):
    """A stored article, met again under another id or source."""

    key: str
    alias: str | None
    source: str | None
    url: str | None
    page: str | None
    file: str
    line: int
    ingest: int = 0
