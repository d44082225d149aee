"""The front page, and a topic's four views."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby, islice
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..archive import Scope
from .bars import article_bars, event_bars
from .context import asked, room
from .entries import Entry, days_of
from .filters import Narrowed, in_force
from .labels import NOT_CHECKED
from .params import Ask
from .scatter import scatter, thread_url
from .verdicts import SLICE, Verdicts

if TYPE_CHECKING:
    from ..analysis.outcomes.threads import Thread
    from ..retrieval.events.timeline import Event
    from ..retrieval.predictions.listing import Prediction

Item = TypeVar("Item")

PAGE, SOURCES_A_PAGE = 20, 50
EVENTS_A_PAGE = 30
THREADED = 1000
"""The best checked predictions among which moving deadlines are looked for."""
SLIPS = 6
ORDERS: dict[str, Callable[[Entry[Any]], Any]] = {
    "oldest": lambda entry: entry.published,
    "newest": lambda entry: -entry.published.last_day.toordinal(),
    "due": lambda entry: (entry.target is None, entry.target and entry.target.last_day),
}

pages = Blueprint("results", __name__)


class Paging(NamedTuple):
    number: int
    last: int
    start: int

    @classmethod
    def of(cls, ask: Ask, total: int, size: int = PAGE) -> Paging:
        """Past the end is the last page, as a list can shrink while it is being read."""
        last = max(ceil(total / size), 1)
        return cls(number := min(ask.page, last), last, (number - 1) * size)


def paged(items: Sequence[Item], ask: Ask, size: int = PAGE) -> tuple[Sequence[Item], Paging]:
    paging = Paging.of(ask, len(items), size)
    return items[paging.start : paging.start + size], paging


def in_order(entries: Sequence[Entry[Prediction]], ask: Ask) -> Sequence[Entry[Prediction]]:
    return sorted(entries, key=ORDERS[ask.sort]) if ask.sort in ORDERS else entries


def article_scope(ask: Ask) -> Scope:
    since, until, _ = ask.published or (date.min, date.max, None)
    return replace(ask.scope, since=since, until=until, sources=ask.source)


@pages.get("/")
def front() -> str:
    ask = asked()
    if not ask.q:
        return _coverage("front.html", ask, examples=room().desk.examples(ask.scope))
    return {"events": _events, "articles": _articles}.get(ask.view, _predictions)(ask)


@pages.get("/coverage")
def coverage() -> str:
    sources, paging = paged(room().desk.info(asked().scope).sources, asked(), SOURCES_A_PAGE)
    return _coverage("coverage.html", asked(), sources=sources, paging=paging)


@pages.get("/check")
def check() -> ResponseReturnValue:
    """Checks one slice, and has the browser ask again until none is left. With `once`, it shows the list."""
    ask = asked()
    if not ask.q:
        return redirect(ask.url(), 303)
    listing, verdicts = room().desk.predictions(ask)
    narrowed = Narrowed(listing.entries, ask, verdicts.of)
    shown, _ = paged(in_order(narrowed.entries, ask), ask)
    wanted = narrowed.but_for("verdict")
    # What the visitor is looking at comes first, and then what the chart says most about.
    first = [entry.row for entry in shown if not verdicts.is_checked(entry.id)]
    left = [e.row for e in sorted(wanted, key=lambda e: e.target is None) if not verdicts.is_checked(e.id)]
    verdicts.check(first if first and len(left) > SLICE else left[:SLICE])
    checked = sum(verdicts.is_checked(entry.id) for entry in wanted)
    if checked == len(wanted) or "once" in request.args:
        return redirect(ask.url(), 303)
    return render_template("checking.html", checked=checked, total=len(wanted)), {"Refresh": "0"}


def _coverage(template: str, ask: Ask, **more: object) -> str:
    info = room().desk.info(ask.scope)
    bars = article_bars(((days_of(month), n) for month, n in info.months.items()), 120) if info.months else []
    return render_template(template, info=info, bars=bars, **more)


def _predictions(ask: Ask) -> str:
    listing, verdicts = room().desk.predictions(ask)
    narrowed = Narrowed(listing.entries, ask, verdicts.of)
    shown, paging = paged(in_order(narrowed.entries, ask), ask)
    if ask.view == "outcomes" and NOT_CHECKED not in ask.verdict:  # this view has nothing to show without them
        verdicts.check(entry.row for entry in shown)
    wanted, slips = narrowed.but_for("verdict"), _slips(narrowed.entries, verdicts)
    return _page(
        "predictions.html",
        ask,
        narrowed,
        ("verdict", "published", "due", "source", "speaker", "kind"),
        remarks=[*listing.remarks, *verdicts.remarks],
        paging=paging,
        findings=[verdicts.finding(entry.row) for entry in shown],
        chart=scatter(narrowed.entries, verdicts.of, slips, ask) if shown and ask.view == "predictions" else None,
        slips=[(thread, thread_url(thread, ask)) for thread in slips],
        checkable=len(wanted),
        unchecked=sum(verdicts.of(entry.id) == NOT_CHECKED for entry in wanted),
    )


def _slips(entries: Sequence[Entry[Prediction]], verdicts: Verdicts) -> list[Thread]:
    outcomes = list(islice(filter(None, (verdicts.outcome(e.id) for e in entries if e.target)), THREADED))
    return [thread for thread in room().desk.threads(outcomes) if thread.slipped_days][:SLIPS] if outcomes else []


def _events(ask: Ask) -> str:
    listing, timeline = room().desk.events(ask)
    narrowed = Narrowed(listing.entries, ask)
    events = [entry.row for entry in narrowed.entries]
    totals = Counter(map(_year, events))
    if ask.sort == "best":
        events.sort(key=lambda event: (-event.attention, -totals[_year(event)]))
    elif ask.sort == "newest":
        events.sort(key=_year, reverse=True)
    shown, paging = paged(events, ask, EVENTS_A_PAGE)
    shown = sorted(shown, key=_year, reverse=ask.sort == "newest")  # whatever chose them, a page reads as a timeline
    return _page(
        "events.html",
        ask,
        narrowed,
        ("due", "published", "source"),
        remarks=listing.remarks,
        paging=paging,
        years=[(*year, list(same), totals[year]) for year, same in groupby(shown, _year)],
        bars=event_bars(narrowed.entries, timeline.as_of.year, ask) if shown and timeline.as_of else [],
        now=timeline.as_of,
    )


def _year(event: Event) -> tuple[int, str]:
    return event.year, event.direction


def _articles(ask: Ask) -> str:
    desk = room().desk
    narrowed = Narrowed(desk.matches(ask).entries, ask)
    paging = Paging.of(ask, narrowed.total)
    hits = desk.hits(ask.q, article_scope(ask), paging.start, PAGE)
    counts = [(entry.published, entry.count) for entry in narrowed.entries]
    bars = article_bars(counts, 40, ask) if counts else []
    facets = "published", "source"
    return _page("articles.html", ask, narrowed, facets, remarks=hits.remarks, paging=paging, hits=hits, bars=bars)


def _page(template: str, ask: Ask, narrowed: Narrowed[Any], facets: Sequence[str], **more: object) -> str:
    return render_template(template, total=narrowed.total, facets=narrowed.facets(*facets), chips=in_force(ask), **more)
