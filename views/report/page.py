"""A report as one HTML page that loads nothing and prints well."""

from base64 import b64encode
from collections.abc import Mapping
from importlib.resources import files

import jinja2
from markupsafe import Markup

from ...analysis.figures.table import ForecastFigure
from ...analysis.outcomes.verdicts import DECIDED
from ...analysis.reports.building import BatchReport, TopicReport
from ...core.records import Period
from ...retrieval.events.timeline import by_priority
from .. import figures as amounts
from ..figure_charts import figure_charts
from ..listings import NO_TOPIC
from ..markup import language_of, marked
from ..terminal import period_label
from .figures import coverage_chart
from .tables import summary

SHOWN = 8
"""Rows of each list. The spreadsheets hold them all."""


def page(report: BatchReport, settings: Mapping[str, object], charts: Mapping[str, str]) -> str:
    """`charts` holds the SVG of each topic that has results."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"marked": _quoted, "number": "{:,}".format, "target": _target, "image": _image}
    here = files(__package__)
    return environment.from_string((here / "page.html.jinja").read_text("utf-8")).render(
        report=report,
        settings=settings,
        style=Markup((here / "page.css").read_text("utf-8")),
        coverage=coverage_chart(report.coverage) if report.coverage else None,
        charts=charts,
        amounts=amounts,
        sections=[_section(topic, number) for number, topic in enumerate(report.topics, 1)],
    )


def _section(topic: TopicReport, number: int) -> dict[str, object]:
    decided = sorted((o for o in topic.outcomes if o.verdict in DECIDED), key=lambda o: -(o.confidence or 1))
    timeline = topic.timeline
    anchors = {row: f"figure-{number}-{at}" for at, row in enumerate(topic.figures, 1)}
    charted = set()

    def link(row: ForecastFigure) -> str:
        charted.add(row)
        return f"#{anchors[row]}"

    return summary(topic) | {
        "figure_charts": figure_charts(topic.figures, link),
        "figure_rows": [(row, name) for at, (row, name) in enumerate(anchors.items()) if at < SHOWN or row in charted],
        "figure_count": len(topic.figures),
        "topic": topic.topic,
        "searched": topic.interpretation.query,
        "remarks": [message.replace("`", "") for message in topic.interpretation.messages],
        "heading": topic.topic or NO_TOPIC,
        "error": topic.error,
        "dated_rows": [row for row in topic.predictions if row.earliest][:SHOWN],
        "undated_rows": [row for row in topic.predictions if not row.earliest][:SHOWN],
        "event_rows": [timeline[at] for at in sorted(by_priority(timeline.rows, timeline.years)[:SHOWN])],
        "outcome_rows": decided[:SHOWN],
    }


def _quoted(words: str, topic: str) -> Markup:
    return Markup('<span lang="{}">{}</span>').format(language_of(words), marked(words, topic))


def _target(row: object) -> str:
    earliest, latest, modifier = (getattr(row, name) for name in ("earliest", "latest", "modifier"))
    return period_label(Period(earliest, latest, modifier)).replace("/", " to ") if earliest else "undated"


def _image(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
