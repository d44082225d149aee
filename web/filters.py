"""Narrowing a view's results, and counting what each filter would leave."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Generic, NamedTuple

from ..core.records import Period
from . import labels
from .entries import Entry, Row, coarsest
from .params import UNDATED, Ask
from .periods import stretches, widening

MOST_PERIODS = 11
MOST_NAMES = 100
"""Sources or speakers offered as links. Any other can be typed."""
LABELS = {
    "published": "Published",
    "due": "Predicted for",
    "deadline": "Falls due",
    "source": "Source",
    "speaker": "Speaker",
    "kind": "Kind",
    "verdict": "Verdict",
}


class Option(NamedTuple):
    label: str
    results: int
    url: str
    """Chooses it or, if it is chosen, takes it back."""
    chosen: bool
    value: str = ""


class Facet(NamedTuple):
    options: list[Option]
    left_out: int = 0


class Narrowed(Generic[Row]):
    """A filter's own counts ignore that filter, so that they tell what choosing another value would give."""

    def __init__(self, entries: Sequence[Entry[Row]], ask: Ask, verdict_of: Callable[[str], str] = str) -> None:
        self._ask, self._all, self._verdict_of = ask, entries, verdict_of
        self._tests = {name: test for name, test in self._every_test().items() if getattr(ask, name)}
        self.entries = self.but_for()
        self.total = sum(entry.count for entry in self.entries)

    def but_for(self, *ignored: str) -> Sequence[Entry[Row]]:
        if ignored and self._tests.keys().isdisjoint(ignored):
            return self.entries
        entries = self._all
        for name, test in self._tests.items():
            entries = entries if name in ignored else list(filter(test, entries))
        return entries

    def facets(self, *names: str) -> dict[str, Facet]:
        return {name: getattr(self, f"_by_{name}")(self.but_for(name)) for name in names}

    def _every_test(self) -> dict[str, Callable[[Entry[Row]], bool]]:
        ask = self._ask
        sources, speakers = ({name.lower() for name in names} for names in (ask.source, ask.speaker))
        return {
            "id": lambda entry: entry.id in ask.id,
            "published": lambda entry: _overlap(entry.published, ask.published),
            "due": lambda entry: entry.target is None if ask.due == UNDATED else _overlap(entry.target, ask.due),
            "deadline": lambda entry: _overlap(entry.target and Period(entry.target[1], entry.target[1]), ask.deadline),
            "source": lambda entry: not sources.isdisjoint(map(str.lower, entry.sources)),
            "speaker": lambda entry: (entry.speaker or "").lower() in speakers,
            "kind": lambda entry: entry.kind in ask.kind,
            "verdict": lambda entry: self._verdict_of(entry.id) in ask.verdict,
        }

    def _by_published(self, entries: Sequence[Entry[Row]]) -> Facet:
        counts = _tally((entry.published, entry.count) for entry in entries)
        return Facet(self._periods("published", publication_stretches(counts, MOST_PERIODS), counts) if counts else [])

    def _by_due(self, entries: Sequence[Entry[Row]]) -> Facet:
        counts = Counter(entry.target for entry in entries if entry.target)
        options = []
        if counts:
            ends = Counter(entry.target.last_day for entry in entries if entry.target)
            published = Period(min(e.published for e in entries)[0], max(e.published for e in entries)[1])
            near, far = deadline_stretches(ends, published, MOST_PERIODS, finest=12 * (self._ask.view == "events"))
            options = self._periods("due", near + far, counts)
        if undated := len(entries) - counts.total():
            chosen = self._ask.due == UNDATED
            url = self._ask.but(due=None if chosen else UNDATED, deadline=None).url()
            options.append(Option("No date given", undated, url, chosen))
        return Facet(options)

    def _by_source(self, entries: Sequence[Entry[Row]]) -> Facet:
        return self._names("source", _tally((source, entry.count) for entry in entries for source in entry.sources))

    def _by_speaker(self, entries: Sequence[Entry[Row]]) -> Facet:
        return self._names("speaker", Counter(entry.speaker for entry in entries if entry.speaker))

    def _by_kind(self, entries: Sequence[Entry[Row]]) -> Facet:
        counts = Counter(entry.kind for entry in entries if entry.kind)
        return Facet([self._option("kind", kind, kind.capitalize(), n) for kind, n in sorted(counts.items())])

    def _by_verdict(self, entries: Sequence[Entry[Row]]) -> Facet:
        counts = Counter(self._verdict_of(entry.id) for entry in entries)
        options = [self._option("verdict", name, label, counts[name]) for name, label in labels.VERDICTS.items()]
        return Facet([option for option in options if option.results or option.chosen])

    def _periods(self, name: str, periods: Iterable[Period], counts: Counter[Period]) -> list[Option]:
        options = []
        for period in periods:
            chosen = getattr(self._ask, name) == period
            if results := sum(count for own, count in counts.items() if own.overlaps(period)):
                url = self._ask.but(**{name: None if chosen else period}).url()
                options.append(Option(labels.period(period), results, url, chosen))
        return options

    def _names(self, name: str, counts: Counter[str]) -> Facet:
        """Spellings that differ only in capitals are one, as they are to the filter. Those chosen come first."""
        chosen = {value.lower(): value for value in getattr(self._ask, name)}
        spelled = chosen | {value.lower(): value for value in sorted(counts, key=counts.__getitem__)}
        totals = _tally((value.lower(), count) for value, count in counts.items())
        order = sorted(spelled, key=lambda value: (value not in chosen, -totals[value], value))
        options = [self._option(name, spelled[value], spelled[value], totals[value]) for value in order[:MOST_NAMES]]
        return Facet(options, len(order) - len(options))

    def _option(self, name: str, value: str, label: str, results: int) -> Option:
        chosen = value.lower() in map(str.lower, getattr(self._ask, name))
        return Option(label, results, self._ask.toggled(name, value).url(), chosen, value)


def filter_label(name: str, view: str) -> str:
    return "Year of the event" if (name, view) == ("due", "events") else LABELS[name]


def in_force(ask: Ask) -> list[tuple[str, str]]:
    """Each filter in words, with the address that drops it."""
    chips = []
    for name in LABELS:
        value, label = getattr(ask, name), filter_label(name, ask.view)
        if isinstance(value, Period) or value == UNDATED:
            words = "no date given" if value == UNDATED else labels.period(value)
            chips.append((f"{label}: {words}", ask.without(name).url()))
        else:
            spelled = labels.VERDICTS if name == "verdict" else {}
            chips += [(f"{label}: {spelled.get(each, each)}", ask.toggled(name, each).url()) for each in value or ()]
    return chips + [("One moving deadline", ask.without("id").url())] * bool(ask.id)


def publication_stretches(published: Iterable[Period], most: int) -> list[Period]:
    days = set(published)
    return stretches(min(days).first_day, max(day.last_day for day in days), most, finest=coarsest(days))


def deadline_stretches(
    ends: Counter[date], published: Period, most: int, *, finest: int = 0
) -> tuple[list[Period], list[Period]]:
    """Even ones for the near future, then those of ever longer ones that hold any of the days."""
    days = sorted(ends.elements())
    horizon = published.last_day.toordinal() + (published.last_day - published.first_day).days // 5
    last_near = max((day for day in ends if day.toordinal() <= horizon), default=days[len(days) // 4])
    near = stretches(days[0], last_near, most, finest=finest)
    beyond = [day for day in ends if day > near[-1].last_day]
    return near, [
        period for period in widening(near[-1]) if any(period.first_day <= day <= period.last_day for day in beyond)
    ]


def _overlap(period: Period | None, other: object) -> bool:
    return period is not None and isinstance(other, Period) and period.overlaps(other)


def _tally(counted: Iterable[tuple[Row, int]]) -> Counter[Row]:
    counts: Counter[Row] = Counter()
    for value, count in counted:
        counts[value] += count
    return counts
