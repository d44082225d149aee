"""Company results as wires print them: whose they are, for which part of the year, and the lines of the table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .amounts import find_amounts

YEAR, SOME_QUARTER = "year", "quarter"
_PARTS = {
    "first quarter": r"(?:first|1st)[-\s]+(?:fiscal\s+)?(?:quarter|qtr)|q1",
    "second quarter": r"(?:second|2nd)[-\s]+(?:fiscal\s+)?(?:quarter|qtr)|q2",
    "third quarter": r"(?:third|3rd)[-\s]+(?:fiscal\s+)?(?:quarter|qtr)|q3",
    "fourth quarter": r"(?:fourth|4th|final)[-\s]+(?:fiscal\s+)?(?:quarter|qtr)|q4",
    "first half": r"(?:first|1st)[-\s]+half|six\s+m(?:on)?ths|half[-\s]year",
    "second half": r"(?:second|2nd)[-\s]+half",
    "nine months": r"nine\s+m(?:on)?ths",
    SOME_QUARTER: r"quarter|qtr",
    YEAR: r"year|fiscal|annual|(?:12|twelve)\s+m(?:on)?ths|(?:19|20)\d\d",
}
_PART_PATTERNS = {part: re.compile(rf"(?i)\b(?:{pattern})\b") for part, pattern in _PARTS.items()}

_SUFFIXES = "inc corp co ltd plc ag sa nv group holdings".split()
_NAMED = re.compile(rf"<?((?:[A-Z][\w&.'-]*,?\s+(?:and\s+)?){{1,5}}?)(?i:{'|'.join(_SUFFIXES)})\b")
_SPEAKING = re.compile(r"(?!(?:He|She|It|They|The|We|Analysts)\b)((?:[A-Z][\w&.-]*\s+){1,3})(?:said|has|expects)\b")
_TICKER = re.compile(r"<([A-Z]{1,5})(?:\.[A-Z]+)?>")
_AFTER_NAME = re.compile(
    r"(?i)(?<=\s)<|>|['’]s\b|\b(?:\d|(?:sees|seen|expects|says|to|in|has|posts|reports|forecasts|predicts|estimates|year|net"
    rf"|profits?|earnings|sales|revenues?|loss|first|second|third|fourth|{'|'.join(_SUFFIXES)})\b)"
)
_LINE = re.compile(
    r"(?P<oper>oper\s+)?(?P<item>shr|net|revs|revenues|sales|turnover|pre-?tax)"
    r"(?:\s+(?:primary|basic|profit|income|(?P<loss>loss)))*\s+(?P<value>[^;]{1,30}?)\s+vs\b"
)


class ResultLine(NamedTuple):
    sentence: int
    """Its position among the sentences given."""
    part: str
    measure: str
    kinds: tuple[frozenset[str], ...]
    """The qualifiers of the measure that it answers to."""
    is_per_share: bool
    value: float
    unit: str
    """Empty where the table leaves the currency unsaid."""


def part_of_year(text: str) -> str | None:
    """A company's quarters follow its own calendar, so they are compared by name."""
    return next((part for part, pattern in _PART_PATTERNS.items() if pattern.search(text)), None)


def names_company(sentence: str, title: str) -> bool:
    return bool(_TICKER.search(title) or _NAMED.match(sentence) or re.search(r"(?i)\bthe\s+company\b", sentence))


def company_names(sentence: str, title: str) -> list[str]:
    """The first two words of the company that opens the sentence, or else the headline; then any ticker."""
    named = _NAMED.match(sentence) or (None if _TICKER.search(title) else _SPEAKING.match(sentence))
    opening = re.findall(r"[\w&]+", (named[1] if named else _AFTER_NAME.split(title)[0]).lower())
    words = [word for word in opening if word not in ("the", "and")][:2]
    is_headlined = bool(words) and words[0] in title.lower()
    return [" ".join(words), *(f"<{ticker}>" for ticker in _TICKER.findall(title)[:is_headlined])] if words else []


def result_lines(title: str, sentences: Sequence[str]) -> Iterator[ResultLine]:
    """Of "Shr 15 cts vs 18 cts", the first figure. A line such as "Year" or "Six mths" starts another period."""
    part = part_of_year(title)
    for at, sentence in enumerate(sentences):
        for line in map(str.strip, sentence.lower().splitlines()):
            if line.startswith("note"):
                return
            if len(line.split()) <= 3 and " vs " not in line:
                part = part_of_year(line) or part
            elif part and (match := _LINE.match(line)) and len(amounts := find_amounts(match["value"])) == 1:
                item, value = match["item"], amounts[0].ends[0] * (-1 if match["loss"] else 1)
                measure = "earnings" if item in ("shr", "net") or item.startswith("pre") else "sales"
                kinds = [["pretax"]] if item.startswith("pre") else [[], ["operating"]] if match["oper"] else [[]]
                yield ResultLine(at, part, measure, tuple(map(frozenset, kinds)), item == "shr", value, amounts[0].unit)
