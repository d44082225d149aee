"""Views, filters, dates and verdicts in a reader's words."""

from collections.abc import Iterable

from ..core.records import Period
from ..retrieval.query.filters import NOT_CHECKED
from ..views.terminal import day_label
from ..views.wording import counted, period, target, target_heading, web_address

__all__ = ["counted", "period", "target", "target_heading", "web_address"]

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


def for_a_page(remarks: Iterable[str]) -> list[str]:
    """Without the advice on flags. A page has buttons for checking more, beside its own count."""
    kept = (remark for remark in remarks if "`check`" not in remark and "`--check" not in remark)
    return [remark.replace("; --limit 0 reads them all", "") for remark in kept]


def filter_label(name: str, view: str) -> str:
    return "Year of the event" if (name, view) == ("due", "events") else FILTERS[name]


def opening(span: Period) -> str:
    """The start of a stretch in words, by which an axis names it."""
    return day_label(span.label().split("/")[0])


def gap(months: str) -> str:
    return " to ".join(map(day_label, months.split("/")))
