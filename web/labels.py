"""Views, filters, dates and verdicts in a reader's words."""

from collections.abc import Iterable
from datetime import date
from typing import Protocol
from urllib.parse import urlsplit

from ..core.records import Modifier, Period
from ..retrieval.query.filters import NOT_CHECKED
from ..retrieval.query.periods import typed_ends
from ..views.terminal import day_label

VIEWS = {
    "predictions": "Predictions",
    "claims": "Claims",
    "events": "Timeline",
    "outcomes": "Outcomes",
    "deadlines": "Deadlines",
    "figures": "Figures",
    "forecasters": "Forecasters",
    "articles": "Articles",
}
SORTS = {"best": "Best first", "oldest": "Oldest", "newest": "Newest", "due": "Soonest due"}
FILTERS = {
    "published": "Published",
    "due": "Predicted for",
    "deadline": "Falls due",
    "source": "Source",
    "speaker": "Speaker",
    "about": "About",
    "kind": "Kind",
    "verdict": "Verdict",
}
VERDICTS = {
    "happened": "Happened",
    "contradicted": "Contradicted",
    "not_due": "Not due",
    "not_covered": "Not covered",
    "unresolved": "Unresolved",
    NOT_CHECKED: "Not checked yet",
}
MEANINGS = {
    "happened": "A later report says that it did.",
    "contradicted": "A later report says that it was cancelled, put off or reversed.",
    "not_due": "Its time has not come yet.",
    "not_covered": "The archive has nothing from the time when it fell due.",
    "unresolved": "Nothing found settles it. Silence is not failure.",
}
METHODS = {
    "detector": ("Default", "Real forecasts about the topic first, then notices."),
    "tirt": ("TIRT", "Kanazawa’s terms of the future, from the whole archive."),
    "tdrt": ("TDRT", "Kanazawa’s terms of the future, from this topic."),
    "tdpt": ("TDPT", "Kanazawa’s terms of the future, from this topic as it stood at the time."),
    "combined": ("Combined", "The mean of Kanazawa’s three."),
    "keywords": ("Keywords", "A baseline: sentences with will, future or plan."),
    "dated": ("Dated", "A baseline: sentences with a future date."),
}


class HasTarget(Protocol):
    @property
    def earliest(self) -> date | None: ...
    @property
    def latest(self) -> date | None: ...
    @property
    def modifier(self) -> Modifier | None: ...


def for_a_page(remarks: Iterable[str]) -> list[str]:
    """Without the advice on flags. A page has buttons for checking more, beside its own count."""
    kept = (remark for remark in remarks if "`check`" not in remark and "`--check" not in remark)
    return [remark.replace("; --limit 0 reads them all", "") for remark in kept]


def filter_label(name: str, view: str) -> str:
    return "Year of the event" if (name, view) == ("due", "events") else FILTERS[name]


def period(span: Period) -> str:
    """`2030`, `Apr–Jun 1987`, `2100 or later`."""
    first, last = map(day_label, typed_ends(span))
    if not (first and last):
        return f"{first} or later" if first else f"{last} or earlier"
    if first == last:
        return first
    opening, closing = first.split(), last.split()
    for word in reversed(closing[1:]):
        if opening[-1] != word:
            break
        opening.pop()
    return f"{' '.join(opening)}{' – ' if len(opening) > 1 else '–'}{last}"


def opening(span: Period) -> str:
    """The start of a stretch in words, by which an axis names it."""
    return day_label(span.label().split("/")[0])


def target(row: HasTarget) -> str:
    if row.earliest is None or row.latest is None:
        return "no date given"
    if row.modifier == "within":  # it starts at publication, so only its end tells
        return f"by {day_label(row.latest)}"
    return " ".join(filter(None, (row.modifier, period(Period(row.earliest, row.latest)))))


def target_heading(row: HasTarget) -> str:
    words = target(row)
    return (
        f"For {words}"
        if row.latest and row.modifier in (None, "early", "mid", "late")
        else words[0].upper() + words[1:]
    )


def gap(months: str) -> str:
    return " to ".join(map(day_label, months.split("/")))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def web_address(url: str | None) -> str | None:
    """An article's address if it is safe to link to, and else None."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return parts.geturl() if parts.scheme in ("http", "https") and parts.netloc else None
