"""A report as one HTML page that loads nothing and prints well."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from itertools import groupby

import jinja2
from markupsafe import Markup

from ...analysis.figures.table import ForecastFigure
from ...analysis.outcomes.threads import Deadline
from ...analysis.reports.building import BatchReport, TopicReport
from ...analysis.reports.cited import CitedArticle, Imprint
from ...analysis.reports.highlights import Highlights
from ...analysis.reports.picks import PickedReport
from ...retrieval.predictions.listing import Prediction
from ...retrieval.query.syntax import parse
from .. import figures as amounts
from .. import wording
from ..figure_charts import figure_charts
from ..markup import language_of, marked
from ..terminal import day_label
from . import counts
from .headings import filters_in_words, heading, search_in_words
from .tables import summary

POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
CHARTED = 3
"""The fewest forecasts of one figure that are worth a chart."""


class Footnotes:
    """Numbers the web addresses of the articles quoted, which paper cannot link to."""

    def __init__(self, citations: Mapping[Imprint, CitedArticle]) -> None:
        self.citations = citations
        self.numbers: dict[str, int] = {}

    def number(self, address: str) -> int:
        return self.numbers.setdefault(address, len(self.numbers) + 1)


def page(report: BatchReport, charts: Mapping[str, str]) -> str:
    """`charts` holds the SVG of each topic that has enough to draw."""
    shared = filters_in_words(report.options.where)
    sections = [_section(report, topic, shared) | {"chart": charts.get(topic.topic)} for topic in report.topics]
    credited = {name: own for topic in report.topics for name, own in topic.credited.items()}
    alone = heading(report.topics[0]) if len(sections) == 1 else None
    title = report.options.title or alone or f"What was predicted about {len(sections):,} topics"
    return _rendered(
        "page", report.citations, title=title, report=report, sections=sections, filters=shared, credited=credited
    )


def picked_page(report: PickedReport, title: str = "") -> str:
    as_of = report.as_of if report.as_of < date.max else None
    title = title or "Selected from the archive"
    return _rendered("picked", report.citations, title=title, report=report, as_of=as_of, credited=report.credited)


def _section(report: BatchReport, topic: TopicReport, shared: list[str]) -> dict[str, object]:
    def link(row: ForecastFigure) -> str:
        return wording.web_address(report.citations[row.key, row.source].url) or f"#topic-{number}"

    number, shown, filters = report.topics.index(topic) + 1, Highlights.of(topic), filters_in_words(topic.where)
    actuals = [
        (actual, figure_charts(actual.forecasts, link) if len(actual.forecasts) >= CHARTED else [])
        for actual in shown.actuals
    ]
    return summary(topic) | {
        "topic": topic,
        "heading": heading(topic),
        "search": search_in_words(parse(topic.interpretation.query)),
        "filters": filters,
        "own_filters": [phrase for phrase in filters if phrase not in shared],
        "shown": shown,
        "actuals": actuals,
        "rows": {row.id: row for row in topic.predictions},
    }


def _rendered(name: str, citations: Mapping[Imprint, CitedArticle], **values: object) -> str:
    return _environment().get_template(f"{name}.html.jinja").render(values, footnotes=Footnotes(citations))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_text),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"said": _said, "number": "{:,}".format, "day": day_label, "image": _image}
    environment.filters |= {"counted": wording.counted, "target": wording.target, "address": wording.web_address}
    environment.globals |= {"amounts": amounts, "counts": counts, "gloss": _gloss, "credit": _credit}
    environment.globals |= {"by_sentence": _by_sentence}
    environment.globals |= {"style": Markup(_text("page.css")), "policy": POLICY, "version": version("chronoseek")}
    return environment


def _text(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _said(words: str, date_text: str | None = None) -> Markup:
    return Markup('<bdi lang="{}">{}</bdi>').format(language_of(words), marked(words, "", date_text))


def _gloss(row: Prediction) -> str | None:
    """What the words of its date mean, unless they say so themselves."""
    if not (row.date_text and row.latest) or str(row.latest.year) in row.date_text:
        return None
    is_far = row.modifier == "within" and row.latest.year > int(row.published[:4]) + 1
    return f"by {row.latest.year}" if is_far else wording.target(row)  # "in ten years" names no day


def _credit(row: Prediction, credited: Mapping[str, str | None]) -> str | None:
    """Its forecaster, unless the sentence gives that name."""
    name = (credited.get(row.id) or "").partition(" (")[0]
    words = set(re.findall(r"\w\w+", row.sentence.casefold()))
    return None if name in row.sentence or words.issuperset(re.findall(r"\w\w+", name.casefold())) else name


def _by_sentence(steps: Iterable[Deadline]) -> list[list[Deadline]]:
    """One sentence can give the old date and the new."""
    return [list(same) for _, same in groupby(steps, lambda step: step.id)]


def _image(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
