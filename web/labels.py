"""Dates, verdicts and citations in a reader's words."""

from datetime import date
from typing import Protocol
from urllib.parse import urlsplit

from ..core.records import Modifier, Period
from ..views.terminal import MONTHS
from .periods import typed_ends

NOT_CHECKED = "not_checked"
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
    "detector": ("Default", "A trained detector."),
    "tirt": ("TIRT", "Kanazawa’s terms of the future, from the whole archive."),
    "tdrt": ("TDRT", "Kanazawa’s terms of the future, from this topic."),
    "tdpt": ("TDPT", "Kanazawa’s terms of the future, from this topic as it stood at the time."),
}


class HasTarget(Protocol):
    @property
    def earliest(self) -> date | None: ...
    @property
    def latest(self) -> date | None: ...
    @property
    def modifier(self) -> Modifier | None: ...


def day(when: object) -> str:
    """An ISO 8601 year, month or day: `2 Mar 1987`. Anything else stays as it is."""
    year, *rest = parts = str(when).split("-")
    if not all(map(str.isdecimal, parts)) or not rest or not 1 <= int(rest[0]) <= len(MONTHS):
        return str(when)
    return " ".join([*(part.lstrip("0") for part in rest[1:]), MONTHS[int(rest[0]) - 1], year])


def period(span: Period) -> str:
    """`2030`, `Apr–Jun 1987`, `2100 or later`."""
    first, last = map(day, typed_ends(span))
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
    """An axis names a stretch by its start."""
    return day(span.label().split("/")[0])


def target(row: HasTarget) -> str:
    if row.earliest is None or row.latest is None:
        return "no date given"
    if row.modifier == "within":  # it starts at publication, so only its end tells
        return f"by {day(row.latest)}"
    return " ".join(filter(None, (row.modifier, period(Period(row.earliest, row.latest)))))


def target_heading(row: HasTarget) -> str:
    words = target(row)
    return (
        f"For {words}"
        if row.latest and row.modifier in (None, "early", "mid", "late")
        else words[0].upper() + words[1:]
    )


def gap(months: str) -> str:
    return " to ".join(map(day, months.split("/")))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def web_address(url: str | None) -> str | None:
    """Only if it is safe to link to."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return parts.geturl() if parts.scheme in ("http", "https") and parts.netloc else None


def citation(row: object, sentence: str | None = None) -> str:
    """Of a prediction, a hit or an article: author, headline, source, date, page and address, where known."""
    author, title, source, published, page, url = (
        " ".join(str(getattr(row, name) or "").split())
        for name in ("author", "title", "source", "published", "page", "url")
    )
    parts = author, title and f"“{title}”", source, day(published), page and f"p. {page}", url
    cited = ", ".join(filter(None, parts))
    return f"“{' '.join(sentence.split())}” In: {cited}" if sentence else cited
