"""The rows of a view, from all its pages, as a file or as JSON."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple

from flask import Blueprint, Response, request

from ..retrieval.results import Results
from ..views.citations import citation
from ..views.rows import Row, as_row, to_json, write_csv, write_jsonl
from .context import request_params, site
from .labels import VIEWS
from .lists import list_rows
from .params import Params, whole_number

ROWS_AT_ONCE = 500
TRACED = ("title", "url", "citation")
TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "jsonl": "application/x-ndjson",
    "ris": "application/x-research-info-systems",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}

pages = Blueprint("downloads", __name__)


class Download(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Row]
    remarks: Sequence[str] = ()


@pages.get("/download.<any(csv, jsonl, xlsx):form>")
def download(form: str) -> Response:
    params = request_params()
    return table_file(_table(params, 0), f"{params.q or ''} {params.view}", form)


@pages.get(f"/api/<any({', '.join(VIEWS)}):view>")
def api(view: str) -> Response:
    given = request.args.copy()
    given["view"], limit = view, whole_number(given, "limit", 0, least=0)
    if view == "outcomes" and given.get("limit"):
        given.setdefault("check", str(limit))  # as with `outcomes --limit`
    params = Params.read(given)
    table = _table(params, limit)

    def pieces() -> Iterator[str]:
        yield f'{{"topic": {to_json(params.q or "")}, "remarks": {to_json(list(table.remarks))}, "rows": ['
        yield from (f"{',' * bool(at)}\n{to_json(row)}" for at, row in enumerate(table.rows))
        yield "\n]}\n"

    return Response(pieces(), mimetype="application/json")


@pages.get("/api/info")
def api_info() -> Response:
    info = site().archive.info(request_params().scope)
    shown = as_row(info) | {"remarks": info.remarks}
    del shown["ingests"]  # they name files
    return Response(to_json(shown), mimetype="application/json")


def table_file(table: Download, name: str, form: str) -> Response:
    if form == "xlsx":
        return attachment(_workbook(table), name, form)

    def pieces() -> Iterator[bytes]:
        header = _written([], table.columns, form)
        yield header.encode("utf-8-sig") if header else b""  # without the mark, Excel garbles accents
        rows = iter(table.rows)
        while some := list(islice(rows, ROWS_AT_ONCE)):
            yield _written(some, table.columns, form).removeprefix(header).encode(errors="replace")

    return attachment(pieces(), name, form)


def attachment(content: Iterable[bytes] | bytes, name: str, form: str) -> Response:
    stem = "-".join(re.findall("[a-z0-9]+", f"chronoseek {name}".lower()))[:80]
    return Response(
        content, mimetype=TYPES[form], headers={"Content-Disposition": f'attachment; filename="{stem}.{form}"'}
    )


def _workbook(table: Download) -> bytes:
    import xlsxwriter

    from ..views.sheets import write_sheet

    with xlsxwriter.Workbook(content := BytesIO(), {"in_memory": True}) as workbook:
        write_sheet(workbook, "rows", table.columns, table.rows)
    return content.getvalue()


def _written(rows: Iterable[Row], columns: Sequence[str], form: str) -> str:
    out = StringIO(newline="")
    if form == "csv":
        write_csv(rows, columns, out)
    else:
        write_jsonl(rows, out)
    return out.getvalue()


def _table(params: Params, limit: int) -> Download:
    """Every row that quotes an article has its `title`, `url` and `citation`."""
    from ..analysis.forecasters.records import Forecaster
    from ..analysis.outcomes.repetitions import RepeatedPrediction
    from ..retrieval.search import Hit

    found = list_rows(params, limit=limit)
    if params.view == "forecasters":
        return Download(_columns(Forecaster), map(as_row, found), found.remarks)
    if record := {"articles": Hit, "claims": RepeatedPrediction}.get(params.view):
        rows = (as_row(row) | {"citation": citation(row)} for row in found)
        return Download([*_columns(record), "citation"], rows, found.remarks)
    if table := {"events": _events, "figures": _figures, "deadlines": _deadlines}.get(params.view):
        return table(params, found)
    return _findings(params, found)


def _findings(params: Params, found: Any) -> Download:
    from ..analysis.outcomes.verdicts import Outcome
    from ..retrieval.predictions.listing import Prediction

    part = f"Checked {found.checked:,} of {found.checkable:,} predictions. A higher check checks more, and check=0 all."
    remarks = found.remarks + [part] * (0 < found.checked < found.checkable)
    if params.view == "outcomes":
        cited = site().archive.cited((quote.key for row in found for quote in row.outcome.evidence[:1]), params.scope)
        rows = (
            as_row(row.outcome)
            | _traced(row.prediction)
            | {"evidence_citation": next((citation(cited[q.key], q.sentence) for q in row.outcome.evidence), None)}
            for row in found
        )
        return Download([*_columns(Outcome), *TRACED, "evidence_citation"], rows, remarks)
    rows = (
        as_row(row.prediction)
        | {"verdict": row.verdict, "decided_by": row.decided_by, "citation": citation(row.prediction)}
        for row in found
    )
    return Download([*_columns(Prediction), "verdict", "decided_by", "citation"], rows, remarks)


def _events(params: Params, found: Results[Any]) -> Download:
    from ..retrieval.events.timeline import Event

    keys = [
        next(own.key for own in event.mentions if (own.article, own.sentence) == (event.article, event.sentence))
        for event in found
    ]
    cited = site().archive.cited(keys, params.scope)
    rows = (as_row(event) | _traced(cited[key]) for event, key in zip(found, keys, strict=True))
    return Download([*_columns(Event), *TRACED], rows, found.remarks)


def _deadlines(params: Params, found: Results[Any]) -> Download:
    """A thread cites the sentence that gave its first deadline."""
    from ..analysis.outcomes.threads import Thread

    keys = [thread.deadlines[0].id.partition(":")[0] for thread in found]
    cited = site().archive.cited(keys, params.scope)
    rows = (as_row(thread) | _traced(cited[key]) for thread, key in zip(found, keys, strict=True))
    return Download([*_columns(Thread), *TRACED], rows, found.remarks)


def _figures(params: Params, found: Results[Any]) -> Download:
    from ..analysis.figures.table import ForecastFigure

    cited = site().archive.cited((key for row in found for key in (row.key, row.actual_key) if key), params.scope)
    rows = (
        as_row(row) | _traced(cited[row.key]) | {"actual_citation": row.actual_key and citation(cited[row.actual_key])}
        for row in found
    )
    return Download([*_columns(ForecastFigure), *TRACED, "actual_citation"], rows, found.remarks)


def _traced(article: Any) -> dict[str, object]:
    return {"title": article.title, "url": article.url, "citation": citation(article)}


def _columns(record: Any) -> list[str]:
    return [field.name for field in fields(record)]
