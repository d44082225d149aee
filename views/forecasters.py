"""Forecasters, one forecaster's record, and what a topic's predictions are about."""

from rich.console import Group, RenderableType
from rich.text import Text

from ..analysis.forecasters.mentions import Mentioned
from ..analysis.forecasters.profiles import Profile
from ..analysis.forecasters.records import Forecaster, Tally
from ..analysis.outcomes.findings import Finding
from ..analysis.outcomes.scorecards import FEWEST_DECIDED
from ..core.records import VERDICTS
from ..retrieval.results import Results
from .figures import accuracy_in_words
from .listings import FAINT, listing, marked
from .outcomes import decider
from .rows import Row, as_row
from .terminal import lines, plain, table

TYPES = {"person": "People", "organization": "Bodies", "place": "Places"}
SHARE_NOTE = f"Came true is the share of decided predictions, with its 95% interval. It needs {FEWEST_DECIDED} of them."


def came_true(tally: Tally) -> str:
    """`75% of 12 (47–91%)`, or nothing if too few are decided."""
    if tally.share is None or tally.low is None or tally.high is None:
        return ""
    return f"{tally.share:.0%} of {tally.happened + tally.contradicted} ({100 * tally.low:.0f}–{tally.high:.0%})"


def verdict_counts(tally: Tally) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name in VERDICTS if (count := getattr(tally, name)))


def other_names(row: Forecaster) -> list[str]:
    return [name for name in row.names if name != row.speaker]


def length_of_time(days: int) -> str:
    number, unit = (
        (days, "day") if days < 60 else (round(days / 30.4), "month") if days < 700 else (round(days / 365.25), "year")
    )
    return f"{number} {unit}{'s' * (number != 1)}"


def _who(row: Forecaster) -> Text:
    about = (row.type, row.speaks_for and f"speaks for {row.speaks_for}", ", ".join(other_names(row)[:3]))
    return lines(plain(row.speaker, "bold"), plain(" · ".join(filter(None, about)), FAINT))


def forecasters(rows: Results[Forecaster]) -> RenderableType:
    title = rows[0].topic or "All topics"
    if not any(row.checked for row in rows):
        return table(
            ("#", "Forecaster", "Predictions"),
            ([plain(r.rank), _who(r), plain(r.predictions)] for r in rows),
            title=title,
        )
    cells = (
        [
            plain(row.rank),
            _who(row),
            *map(plain, (row.predictions, row.checked, row.happened, row.contradicted, came_true(row))),
        ]
        for row in rows
    )
    headers = ("#", "Forecaster", "All", "Checked", "Happ.", "Contr.", "Came true")
    return Group(
        table(headers, cells, title=title),
        plain(f"Happ. and Contr. count happened and contradicted. {SHARE_NOTE}", FAINT),
    )


def profile(found: Profile) -> RenderableType:
    who, ahead = found.forecaster, found.median_days_ahead
    facts = {
        "Also called": ", ".join(other_names(who)),
        "Speaks for": who.speaks_for,
        "Spokespeople": ", ".join(found.spokespeople),
        "Predictions": f"{who.predictions:,}"
        + f", {found.first_published} to {found.last_published}" * bool(who.predictions),
        "On": ", ".join(found.subjects),
        "How far ahead": "; ".join(f"{label.lower()}: {count:,}" for label, count in found.horizons if count),
        "Median ahead": ahead is not None and length_of_time(ahead),
        f"Of {who.checked:,} checked": verdict_counts(who),
        "Came true": came_true(who) or (who.checked and f"no share is given on fewer than {FEWEST_DECIDED} decided"),
        "Figures": ". ".join(map(accuracy_in_words, found.accuracy)),
    }
    told = (Text(f"{label}: ", FAINT) + plain(value) for label, value in facts.items() if value)
    cells = [
        (
            plain(row.prediction.published),
            lines(plain(row.verdict.replace("_", " ")), decider(row.decided_by)),
            _finding(row),
        )
        for row in found.findings
    ]
    said = listing(("Published", "Verdict", "Prediction and evidence"), cells, who.topic)
    return Group(lines(plain(f"{who.speaker} ({who.type})", "bold"), *told), "", said if cells else "")


def _finding(found: Finding) -> Text:
    row, evidence = found.prediction, found.outcome.evidence[:1] if found.outcome else ()
    return lines(
        marked(row.topic, row.sentence),
        plain(" · ".join(filter(None, (row.source, row.id))), FAINT),
        *(Text(f"Evidence, {own.published}: ", "bold") + plain(f"{own.sentence} [{own.article}]") for own in evidence),
    )


def profile_row(found: Profile) -> Row:
    """The forecaster's row, with the rest of the record and its predictions."""
    rest = {name: value for name, value in as_row(found).items() if name not in ("forecaster", "findings")}
    return as_row(found.forecaster) | rest | {"horizons": dict(found.horizons), "findings": found.findings.rows}


def mentions(rows: Results[Mentioned]) -> RenderableType:
    cells = ([plain(row.type), plain(row.name), plain(row.predictions)] for row in rows)
    return table(("Type", "Name", "Predictions"), cells, title=rows[0].topic or "All topics")
