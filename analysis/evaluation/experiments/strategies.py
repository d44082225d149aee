"""ChronoSeeker's Figure 4 (section 3.3): what two calls collect, by expansion and strategy.

An archive, unlike the web, can also be read whole, which gives each search's recall.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scipy.stats import ttest_rel

from ....index.snapshot import Snapshot
from ....retrieval.events.expansion import Expansion, Side
from ....retrieval.events.timeline import Event, TimelineOptions, events
from ....retrieval.results import Results
from .design import ExperimentSetup, share

PLAIN, EXHAUSTIVE = "plain", "exhaustive"
COMPARED_WITH: dict[Side, dict[str, str | None]] = {
    "future": {
        PLAIN: None,
        **dict.fromkeys(("YE", "TM", "CT"), PLAIN),
        **dict.fromkeys(("YE*TM", "YE*CT"), "YE"),
        **dict.fromkeys(("[YE]*CT", "YE*[CT]"), "YE*CT"),
        EXHAUSTIVE: "[YE]*CT",
    },
    "past": {
        PLAIN: None,
        **dict.fromkeys(("TM", "CT"), PLAIN),
        "TM*CT": "TM",
        **dict.fromkeys(("[TM]*CT", "TM*[CT]"), "TM*CT"),
        EXHAUSTIVE: "TM*[CT]",
    },
}
"""Each search, and the one a step simpler that it is tested against."""


@dataclass(frozen=True)
class Harvest:
    """What one way of searching collected, summed over the topics."""

    side: Side
    search: str
    strategy: str
    mentions: int
    """What the filter kept, as the paper counts, but once for each article and event."""
    events: int
    recall: float | None
    """The share of the exhaustive search's events of which it found a mention."""
    against: str | None
    t: float | None
    p: float | None
    """The two-sided p-value of a t-test on mentions, paired by topic. None if all topics differ alike."""


class _Counts(NamedTuple):
    mentions: int
    events: int
    recalled: int


def strategies(snapshot: Snapshot, design: ExperimentSetup) -> Results[Harvest]:
    counts: dict[tuple[Side, str], list[_Counts]] = defaultdict(list)
    for topic in design.each_topic():
        for side, searches in COMPARED_WITH.items():
            found = {name: events(snapshot, topic, _plan(side, name), design.scope).rows for name in searches}
            for name, own in found.items():
                # Two calls can cut one sentence in two ways, which must not pass for a gain.
                mentions = sum(len({mention.key for mention in event.mentions}) for event in own)
                counts[side, name].append(_Counts(mentions, len(own), recalled(found[EXHAUSTIVE], own)))
    rows = []
    for (side, name), by_topic in counts.items():
        total, against = _Counts(*map(sum, zip(*by_topic, strict=True))), COMPARED_WITH[side][name]
        recall = share(total.recalled, sum(topic.events for topic in counts[side, EXHAUSTIVE]))
        t, p = None, None
        if against:
            t, p = paired_t_test([c.mentions for c in by_topic], [c.mentions for c in counts[side, against]])
        rows.append(
            Harvest(side, name, _plan(side, name).strategy, total.mentions, total.events, recall, against, t, p)
        )
    return Results(tuple(rows), len(rows))


def _plan(side: Side, search: str) -> TimelineOptions:
    if search in (PLAIN, EXHAUSTIVE):
        return TimelineOptions(side, search)
    expansion = Expansion.parse(search)
    return TimelineOptions(side, "dynamic" if expansion.changed else "static", expansion)


def recalled(every: Sequence[Event], found: Sequence[Event]) -> int:
    """How many of `every` share a mention with `found`. A snippet has no offsets, so its words are looked for."""
    pieces = defaultdict(list)
    for event in found:
        for mention in event.mentions:
            pieces[event.year, mention.key].append("".join(mention.sentence.split()))
    return sum(
        any(
            piece in "".join(m.sentence.split())
            for m in event.mentions
            for piece in pieces.get((event.year, m.key), ())
        )
        for event in every
    )


def paired_t_test(these: Sequence[int], those: Sequence[int]) -> tuple[float | None, float | None]:
    if len({a - b for a, b in zip(these, those, strict=True)}) < 2:
        return None, None
    result = ttest_rel(these, those)
    return round(float(result.statistic), 2), float(f"{result.pvalue:.2g}")
