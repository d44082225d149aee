"""Outcomes, threads and scorecards on a terminal. Evidence and leads never look alike."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from ..analysis.outcomes.scorecards import FEWEST_DECIDED, Scorecard
from ..analysis.outcomes.threads import Thread
from ..analysis.outcomes.verdicts import Outcome, Quote
from ..core.records import VERDICTS, Period
from ..retrieval.results import Results
from .figures import against
from .listings import DATE, FAINT, added, listing, marked, times_said
from .terminal import lines, period_label, plain, table

STYLES = {"happened": "bold green", "contradicted": "bold red"}


def decider(decided_by: str | None) -> Text:
    return plain("by a person", "bold") if decided_by == "person" else plain(decided_by and "by machine", FAINT)


def _verdict(row: Outcome | Thread) -> Text:
    timing = row.timing if isinstance(row, Outcome) else None
    return lines(
        plain(row.verdict.replace("_", " "), STYLES.get(row.verdict, FAINT)),
        plain(timing and timing.replace("_", " ")),
        plain(row.confidence and f"{row.confidence:.0%} sure", FAINT),
        decider(row.decided_by),
    )


def _quote(label: str, quote: Quote, style: str) -> Text:
    citation = " · ".join(filter(None, (quote.source, quote.article)))
    return lines(
        Text(f"{label}, {quote.published}: ", style or "bold") + plain(quote.sentence, style), plain(citation, FAINT)
    )


def _claim(row: Outcome) -> Text:
    target = f"for {period_label(row.target)}" if row.target else "undated"
    about = " · ".join(filter(None, (target, row.speaker and f"by {row.speaker}", row.source, row.article or row.id)))
    return lines(marked(row.topic or "", row.sentence), plain(about, FAINT), *added(row))


def outcomes(rows: Results[Outcome]) -> RenderableType:
    cells = []
    for row in rows:
        later = [plain(row.checked_as and f"Checked as: {row.checked_as}", DATE)]
        later += [plain(row.not_checked and f"Not checked: {row.not_checked}", FAINT)]
        later += [plain(against(row), "bold")]
        later += [_quote("Evidence", quote, "") for quote in row.evidence[:2]]
        later += [_quote("Only a lead", quote, "dim italic") for quote in row.leads[:1]]
        cells.append((plain(row.published), _verdict(row), lines(_claim(row), *later)))
    return listing(("Published", "Verdict", "Prediction and later reports"), cells, rows[0].topic or "Claims")


def threads(rows: Results[Thread]) -> RenderableType:
    cells = []
    for row in rows:
        evidence = [_quote("Evidence", quote, "") for quote in row.evidence[:1]]
        cells.append((_verdict(row), lines(*_steps(row), plain(times_said(row), "bold"), *evidence)))
    return listing(("How it ended", "Thread"), cells, rows[0].topic or "Claims")


def _steps(row: Thread) -> Iterator[Text]:
    """Each deadline with its quote. A sentence that gives two is quoted once, after both."""
    if not row.deadlines:
        first = row.predictions[0]
        yield Text(f"Undated, said {first.published}: ", DATE) + marked(row.topic or "", first.sentence)
        yield plain(" · ".join(filter(None, (first.source, first.article or first.id))), FAINT)
    for _, own in groupby(row.deadlines, lambda deadline: deadline.id):
        steps = list(own)
        due = ", then ".join(period_label(Period(step.earliest, step.latest, step.modifier)) for step in steps)
        label = "Due" if steps[0] is row.deadlines[0] else "Then"
        yield Text(f"{label} {due}, said {steps[0].published}: ", DATE) + marked(row.topic or "", steps[0].sentence)
        yield plain(" · ".join(filter(None, (steps[0].source, steps[0].article or steps[0].id))), FAINT)


def scorecards(rows: Results[Scorecard]) -> RenderableType:
    cells = (
        [
            plain(card.rank or "–"),
            plain(card.name or "(not named)"),
            *(plain(getattr(card, name)) for name in ("predictions", *VERDICTS)),
            plain("" if card.share is None else f"{card.share:.0%} ({100 * (card.low or 0):.0f}–{card.high:.0%})"),
        ]
        for card in rows
    )
    headers = ("#", "Name", "All", "Happ.", "Contr.", "Not due", "Not cov.", "Unres.", "Came true")
    note = (
        "The columns count happened, contradicted, not due, not covered and unresolved. "
        f"Came true is the share of decided predictions, with its 95% interval. "
        f"A share or a rank needs {FEWEST_DECIDED} of them."
    )
    return Group(table(headers, cells, title=rows[0].topic or "Claims"), plain(note, FAINT))
