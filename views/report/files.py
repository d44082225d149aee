"""Writing a report's folder."""

import json
import operator
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

import pyarrow.parquet as pq
import xlsxwriter

from ...analysis.reports.building import BatchReport
from ...analysis.reports.topics import filter_values
from ...core.drafts import draft_folder, publish
from ...core.errors import ChronoseekError
from ...core.workers import Workers
from ..citations import ris
from .figures import TopicPoints, topic_chart
from .page import page
from .spreadsheets import WORKBOOK, write_csv_files, write_workbook
from .tables import TABLES, tables

PAGE, SETTINGS, CITATIONS = "report.html", "settings.json", "citations.ris"
NAMES = (PAGE, WORKBOOK, CITATIONS, *(f"{table}.{kind}" for table in TABLES for kind in ("csv", "parquet")), SETTINGS)
FEW_TOPICS = 8
"""Not worth starting workers for."""
FEWEST_DRAWN = 10
"""Predictions. The page quotes most of fewer, and needs no chart of them."""


def _claim_folder(folder: Path) -> None:
    """Make the folder, unless that would put someone's own files at risk. An earlier report may be replaced."""
    try:
        is_ours = (folder / SETTINGS).is_file() and b'"chronoseek_report"' in (folder / SETTINGS).read_bytes()
        if not is_ours and (taken := [name for name in NAMES if (folder / name).exists()]):
            raise ChronoseekError(f"{folder} already holds a {taken[0]} that is not a report's. Choose another --out.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ChronoseekError(f"Cannot write to {folder}: {error.strerror}.") from error


def settings(report: BatchReport) -> dict[str, object]:
    options, segments = report.options, [segment for manifest in report.manifests for segment in manifest.segments]
    filters = filter_values(options.where)
    lists = {"sources": "source", "kinds": "kind", "speakers": "speaker", "about": "about", "ids": "id"}
    return {
        "chronoseek_report": version("chronoseek"),
        "archive_generation": sum(manifest.generation for manifest in report.manifests),
        "annotators": ", ".join(sorted({f"{name} {v}" for s in segments for name, v in s.annotators.items()})),
        "articles": report.articles,
        "title": options.title,
        **{name: filters.get(name) for name in ("as_of", "since", "until", "due", "deadline", "dated")},
        **{plural: filters.get(name, []) for plural, name in (lists | {"verdicts": "verdict"}).items()},
        "related": options.related,
        "sort": options.sort,
        "checked_per_topic": options.check,
        "topics": [topic.asked.as_asked(options.where) for topic in report.topics],
        "segments": [segment.files["articles"].name for segment in segments],
    }


def write_report(build: Callable[[], BatchReport], folder: Path, workers: int | None) -> BatchReport:
    """Build a report, once the folder is known to be free. Every file is finished before any replaces an older one."""
    _claim_folder(folder)
    report = build()
    try:
        with draft_folder(folder) as scratch:
            _write(report, scratch, workers)
            for name in reversed(NAMES):
                publish(scratch / name, folder / name)
    except (OSError, xlsxwriter.exceptions.FileCreateError) as error:
        raise ChronoseekError(f"Cannot write the report to {folder}: {error}") from error
    return report


def _write(report: BatchReport, folder: Path, workers: int | None) -> None:
    (folder / SETTINGS).write_text(json.dumps(settings(report), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    (folder / CITATIONS).write_text(ris(report.citations.values()), encoding="utf-8", newline="")
    for name, table in tables(report):
        pq.write_table(table, folder / f"{name}.parquet", compression="zstd")
    drawn = [topic for topic in report.topics if len(topic.predictions) >= FEWEST_DRAWN]
    charts = [partial(topic_chart, TopicPoints.of(topic)) for topic in drawn]
    jobs: list[Callable[[], str | None]] = [partial(write_workbook, folder), partial(write_csv_files, folder), *charts]
    # The workbook takes as long as all the rest, which must not wait in line behind it.
    with Workers(workers if len(drawn) > FEW_TOPICS else 1) as pool:
        done = list(pool.map(operator.call, jobs, ahead=len(jobs)))
    svgs = {topic.topic: svg for topic, svg in zip(drawn, filter(None, done), strict=True)}
    (folder / PAGE).write_text(page(report, svgs), encoding="utf-8")
