"""What a figure is a figure of. A forecast and a report are compared only within one series and one period."""

import re
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from ...core.records import Figure, Period
from ...language.en.figures.measures import MEASURE_OF, NEUTRAL, PLACE_WORDS, UNITED_STATES, Measure, places_in
from ...language.en.figures.results import company_names, names_company

CHANGES = ("growth", "inflation", "jobs")
"""These are changes however they are worded."""
MONTHLY = ("jobs", "unemployment")
_WORD = re.compile(r"(?:[a-z]\.){2,}|[\w-]+")
_SPELT = {"pre-tax": "pretax", "private-sector": "private", "current-account": "current account"}
_QUALIFIERS = {
    "deficit": r"trade|current.account|pension|program|postal|trust.fund|social.security",
    "surplus": r"trade|current.account",
    "jobs": r"private(?=.sector|\s+(?:employ|payroll|compan))|manufacturing|factory|construction|retail|health",
    "inflation": r"core|wholesale|producer|underlying",
    "growth": r"nominal|per.capita",
    "unemployment": r"black|african|hispanic|latino|youth|women|veterans|underemploy|broader",
}
"""Anywhere in the sentence, these make it another quantity."""
_NEEDED = {
    "jobs": re.compile(r"(?i)econom|employers|payrolls|non-?farm|labor|jobs\s+report|unemployment|analysts|U\.S\."),
    "growth": re.compile(r"(?i)gr[eo]w|expan|contract|shr[aiu]nk|r[io]se|f[ae]ll|pace|rate|increas|declin"),
}
"""Without such a word the jobs are one employer's, and a percentage near "economy" is something else."""
_PART_OF_PERIOD = re.compile(r"(?i)so\s+far|to\s+date|first\s+\w+\s+months")
_MONTHLY_RATE = re.compile(r"(?i)(?:per|a|each)\s+month(?!\s+(?:ago|earlier))|monthly\s+average")
_PARTNER = re.compile(r"\b(?:with|against)\s+[A-Z]\w+")
_POLLED = re.compile(r"(?i)economists|analysts|consensus|forecasters")
_FISCAL = re.compile(r"(?i)(?:(last|previous|past)|(next|coming|upcoming))?\s*(?:fiscal|budget)\s+year(?!\s+\d)")


class Series(NamedTuple):
    measure: str
    kind: frozenset[str]
    """The words that narrow the measure, as "trade" does a deficit and "oil" a price."""
    owner: str | None
    """A place or a company."""
    unit: str
    is_change: bool
    aliases: frozenset[str] = frozenset()
    """For a company, its name and ticker."""
    order: tuple[str, ...] = ()
    """The quantity's words as printed, by which the label orders those of `kind`."""

    @property
    def label(self) -> str:
        name = " ".join([*sorted(sorted(self.kind), key=[*self.order, *sorted(self.kind)].index), self.measure])
        owner = self.owner and (self.owner.title() if self.aliases else self.owner)
        return f"{'change in ' * self.is_change}{name}{f', {owner}' * bool(owner)}"

    def is_same(self, other: "Series") -> bool:
        is_same_owner = self.is_company(other.aliases) or self.owner == other.owner
        # A story names its own kind of dollar once, and says "dollars" after that.
        is_same_unit = any(one.unit.endswith(f" {two.unit}") for one, two in ((self, other), (other, self)))
        is_same_unit = self.unit == other.unit or (is_same_unit and "dollars" in self.unit)
        return is_same_owner and is_same_unit and (*self[:2], self.is_change) == (*other[:2], other.is_change)

    def is_company(self, names: Collection[str]) -> bool:
        """A forecast that has only one word for a company is of any whose name starts with it."""
        return any(name in self.aliases or {name.partition(" ")[0]} == self.aliases for name in names)

    @property
    def is_us_budget(self) -> bool:
        return self.measure in ("deficit", "surplus") and not self.kind and self.owner == UNITED_STATES


def series_of(figure: Figure, sentence: str, title: str, home: str | None) -> Series | None:
    """None unless it is a known measure. `home` is the place of a figure whose sentence and headline name none."""
    words = " ".join(_SPELT.get(word, word) for word in _WORD.findall(figure.quantity.lower())).split()
    if not (measure := _measure(words, figure.unit)):
        return None
    kind = {word for word in words if word not in NEUTRAL and MEASURE_OF.get(word) != measure} - PLACE_WORDS
    kind -= {"growth", *measure.name.split(), *(("consumer", "price", "prices") * (measure.name == "inflation"))}
    if (pattern := _QUALIFIERS.get(measure.name)) and not {"budget", "federal"} & {*words}:
        kind.update(*(re.split(r"[-\s]", found) for found in re.findall(rf"\b(?:{pattern})", sentence.lower())))
    unit = "jobs" if measure.name == "jobs" and figure.unit in ("", "positions", "workers", "payrolls") else figure.unit
    if unit == "percent" and re.search(r"(?i)(?:%|cent|pct)\s+of\s+(?:the\s+)?(?:g[dn]p|gross|econ)", sentence):
        unit = "percent of GDP"
    is_change = (figure.is_change or "growth" in words) and measure.name not in CHANGES
    if measure.of == "company" or (measure.of == "either" and names_company(sentence, title)):
        if not (names := company_names(sentence, title)) or ("income" in words and "net" not in words):
            return None
        kind -= {*names[0].split(), "inc", "corp", "co", "ltd"}
        name = "sales" if measure.name == "revenue" else measure.name
        return Series(name, frozenset(kind), names[0], unit, is_change, frozenset(names), tuple(words))
    if (measure.name in CHANGES[:2] and unit != "percent") or (measure.name == "price" and not kind):
        return None
    if (needed := _NEEDED.get(measure.name)) and not needed.search(sentence):
        return None
    if words == ["growth"] and not re.search(r"(?i)econom|gross|\bg[dn]p\b", f"{sentence} {title}"):
        return None
    if {"shortfall", "gap"} & {*words} and not {"budget", "trade"} & {*words}:
        return None
    if is_change and measure.name in ("deficit", "debt"):
        return None  # nearly always what one policy would add or save
    if measure.name in (*CHANGES, "unemployment"):
        sentence, title = (_PARTNER.sub("", text) for text in (sentence, title))
    places = places_in(figure.quantity) or places_in(sentence) or places_in(title)
    if measure.name == "price" and not places_in(figure.quantity) and unit.endswith(("barrel", "ounce")):
        places = {"the world"}
    place = min(places, default=home)
    if not (place or kind or measure.of == "place"):
        return None  # "production", but whose and of what?
    series = Series(measure.name, frozenset(kind), place, unit, is_change, order=tuple(words))
    return series if len(places) < 2 else None


def _measure(words: list[str], unit: str) -> Measure | None:
    if "consumer" in words and {"price", "prices"} & {*words} and unit == "percent":
        return MEASURE_OF["inflation"]
    if "personal" in words:
        return MEASURE_OF["personal"] if "income" in words else None
    head = words[: next((at for at, word in enumerate(words) if word in ("of", "in", "for", "with")), len(words))]
    for part in (head, words):
        named = [word for word in part if word in MEASURE_OF and (word != "product" or "gross" in words)]
        if others := [word for word in named if word != "growth"]:
            return MEASURE_OF[others[-1]]
    return MEASURE_OF["growth"] if "growth" in words else MEASURE_OF.get(unit)


def period_of(figure: Figure, series: Series, sentence: str, published: date, *, is_forecast: bool) -> Period | None:
    """The period as its statisticians count it, where the date's words alone would give another."""
    if _MONTHLY_RATE.search(sentence) or (not is_forecast and _PART_OF_PERIOD.search(sentence)):
        return None
    said = (figure.date_text or "").lower()
    has_year = bool(re.search(r"\d{4}", said))
    is_one_year = "year" in (said or "year") and not re.search(r"half|quarter|months|years", sentence)
    if series.is_us_budget and is_one_year and not has_year and (fiscal := _FISCAL.search(sentence)):
        is_over = bool(fiscal[1] or re.search(r"\bended\b", sentence))
        return _us_fiscal_year(published.year + (published.month >= 10) + bool(fiscal[2]) - is_over)
    if said and (
        split := next((y for y in re.findall(r"\b(?:19|20)\d\d/\d\d\b", sentence) if _is_part(said, y)), None)
    ):
        return Period(date(int(split[:4]), 4, 1), date(int(split[:4]) + 1, 3, 31))  # the earliest that such years end
    if not (figure.earliest and figure.latest):
        is_poll = is_forecast and series.measure in MONTHLY and _POLLED.search(sentence) and not said
        last = published.replace(day=1) - timedelta(1) if published > date(2, 1, 1) else published
        return Period.of_month(last.year, last.month) if is_poll and published.day <= 10 else None
    first, last = figure.earliest, figure.latest
    days = (last - first).days
    if series.is_us_budget and 360 < days < 370:
        # From October, "last year" may be either of two fiscal years.
        is_unclear = published.month >= 10 and not has_year and last.year < published.year + is_forecast
        return None if is_unclear else _us_fiscal_year(last.year)
    if days > 360 and re.search(
        r"\b(?:end|start|beginning|early|earlier|late|mid|through)\b", _with_lead(said, sentence)
    ):
        is_rate_at_end = series.measure == "unemployment" and "end" in _with_lead(said, sentence)
        return Period.of_month(last.year, last.month) if is_rate_at_end else None
    if series.measure == "unemployment" and re.search(r"\bend\b", said):
        return Period.of_month(last.year, last.month)
    if series.measure == "growth" and (days < 32 or "fiscal" in said):
        return None
    if series.measure in MONTHLY and days > 360 and not is_forecast and not re.search("annual|average|added", sentence):
        return None  # "in 2019, when unemployment was 3.5%" is of some month
    # What is "expected" of last month or quarter is a figure not yet released, and not next year's.
    if 26 < days < 93 and not has_year and "next" not in said and (last - published).days > 270 and first.day == 1:
        return Period(first.replace(year=first.year - 1), Period.of_month(last.year - 1, last.month).last_day)
    return Period(first, last)


def _is_part(date_text: str, split_year: str) -> bool:
    """Whether a date was read from a fiscal or crop year such as 1986/87."""
    return split_year[:4] in date_text or date_text == split_year[5:]


def _with_lead(date_text: str, sentence: str) -> str:
    """A date's words and the few letters before them, as in "the end of 2019"."""
    before, found, _ = " ".join(sentence.lower().split()).partition(date_text)
    return before[-14:] * bool(found) + date_text


def _us_fiscal_year(year: int) -> Period | None:
    return Period(date(year - 1, 10, 1), date(year, 9, 30)) if date.min.year < year <= date.max.year else None
