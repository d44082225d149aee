"""A report's rows, complete and flat, with the same columns whether or not there are any."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import fields
from datetime import date
from typing import Any, get_args

import pyarrow as pa

from ...analysis.figures.table import ForecastFigure
from ...analysis.outcomes.verdicts import Outcome, Quote
from ...analysis.reports.building import BatchReport, TopicReport
from ...analysis.reports.topics import ReportTopic
from ...core.records import VERDICTS
from ...retrieval.events.mentions import Mention
from ...retrieval.events.timeline import Event
from ...retrieval.predictions.listing import Prediction
from ...retrieval.query.filters import NO_FILTER
from ...retrieval.reprints.printings import Printing
from ..citations import citation
from ..rows import Row, as_row
from .headings import filters_in_words, heading

TABLES = ("summary", "predictions", "printings", "events", "mentions", "outcomes", "evidence", "figures")

_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), date: pa.date32()}


def _columns(record: Any, without: Collection[str] = ()) -> dict[str, pa.DataType]:
    return {
        field.name: next((_TYPES[kind] for kind in (field.type, *get_args(field.type)) if kind in _TYPES), pa.string())
        for field in fields(record)
        if field.name not in without
    }


def _table(rows: Iterable[Row], columns: dict[str, pa.DataType]) -> pa.Table:
    return pa.Table.from_pylist(list(rows), pa.schema(columns))


def summary(topic: TopicReport) -> dict[str, Any]:
    verdicts = Counter(outcome.verdict for outcome in topic.outcomes)
    return {
        "articles": topic.articles,
        "predictions": len(topic.predictions),
        "dated": sum(row.earliest is not None for row in topic.predictions),
        "events": len(topic.timeline),
        "checked": topic.checked,
        **{verdict: verdicts[verdict] for verdict in VERDICTS},
    }


def tables(report: BatchReport) -> Iterator[tuple[str, pa.Table]]:
    """`mentions` joins `events` on topic and event; `evidence` joins `outcomes` on topic and id."""
    text, number, topics = pa.string(), pa.int64(), report.topics
    citations = {name: citation(article) for name, article in report.citations.items()}

    def cited(record: Any, **more: object) -> Row:
        return as_row(record) | more | {"citation": citations[record.key, record.source]}

    counts = dict.fromkeys(("archive_articles", *summary(TopicReport(ReportTopic("", None, NO_FILTER)))), number)
    totals = (
        {"topic": t.topic, "archive_articles": report.articles, **summary(t), "error": t.error}
        | {"searched": t.interpretation.query, "remarks": " ".join(t.remarks) or None}
        | {"title": heading(t), "filters": "; ".join(filters_in_words(t.where)) or None}
        for t in topics
    )
    described = dict.fromkeys(("error", "searched", "remarks", "title", "filters"), text)
    yield "summary", _table(totals, {"topic": text} | counts | described)

    predictions = (cited(row, printings=len(row.printings)) for topic in topics for row in topic.predictions)
    yield (
        "predictions",
        _table(predictions, _columns(Prediction, ["terms", "figures"]) | {"printings": number, "citation": text}),
    )
    reprinted = (row for topic in topics for row in topic.predictions if len(row.printings) > 1)
    printings = (as_row(p) | {"topic": row.topic, "prediction": row.id} for row in reprinted for p in row.printings)
    yield "printings", _table(printings, {"topic": text, "prediction": text} | _columns(Printing))

    numbered = [(n, event) for topic in topics for n, event in enumerate(topic.timeline, 1)]
    event = {"topic": text, "event": number}
    yield "events", _table((as_row(e) | {"event": n} for n, e in numbered), event | _columns(Event, ["mentions"]))
    mentions = (cited(m, topic=e.topic, event=n, year=e.year) for n, e in numbered for m in e.mentions)
    yield "mentions", _table(mentions, event | {"year": number} | _columns(Mention) | {"citation": text})

    outcomes = [outcome for topic in topics for outcome in topic.outcomes]
    yield "outcomes", _table(map(as_row, outcomes), _columns(Outcome, ["evidence", "leads", "printings", "figure"]))
    quotes = (
        cited(quote, topic=outcome.topic, id=outcome.id, role=role)
        for outcome in outcomes
        for role, found in (("evidence", outcome.evidence), ("lead", outcome.leads))
        for quote in found
    )
    yield (
        "evidence",
        _table(quotes, dict.fromkeys(("topic", "id", "role"), text) | _columns(Quote) | {"citation": text}),
    )
    figures = (cited(row) for topic in topics for row in topic.figures)
    yield "figures", _table(figures, _columns(ForecastFigure) | {"citation": text})
