"""The rows of a view, from all its pages, as a file or as JSON."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from io import StringIO
from itertools import islice
from typing import Any, NamedTuple

from flask import Blueprint, Response, request

from ..views.citations import citation
from ..views.rows import Row, as_row, to_json, write_csv, write_jsonl
from .context import request_params, site
from .labels import VIEWS
from .lists import list_rows
from .params import Params, whole_number

ROWS_AT_ONCE = 500
TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson", "zip": "application/zip"}
TYPES |= {"html": "text/html", "ris": "application/x-research-info-systems"}

pages = Blueprint("downloads", __name__)


class Download(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Row]
    remarks: Sequence[str] = ()


@pages.get("/download.<any(csv, jsonl):form>")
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


def _written(rows: Iterable[Row], columns: Sequence[str], form: str) -> str:
    out = StringIO(newline="")
    if form == "csv":
        write_csv(rows, columns, out)
    else:
        write_jsonl(rows, out)
    return out.getvalue()


def _table(params: Params, limit: int) -> Download:
    from ..analysis.forecasters.records import Forecaster
    from ..analysis.outcomes.findings import Findings
    from ..analysis.outcomes.verdicts import Outcome
    from ..retrieval.events.timeline import Event
    from ..retrieval.predictions.listing import Prediction
    from ..retrieval.search import Hit

    found = list_rows(params, limit=limit)
    if not isinstance(found, Findings):
        record = {"events": Event, "forecasters": Forecaster}.get(params.view, Hit)
        return Download(_columns(record), map(as_row, found), found.remarks)
    part = f"Checked {found.checked:,} of {found.checkable:,} predictions. A higher check checks more, and check=0 all."
    remarks = found.remarks + [part] * (0 < found.checked < found.checkable)
    if params.view == "outcomes":
        return Download(_columns(Outcome), (as_row(row.outcome) for row in found), remarks)
    rows = (
        as_row(row.prediction)
        | {"verdict": row.verdict, "decided_by": row.decided_by, "citation": citation(row.prediction)}
        for row in found
    )
    return Download([*_columns(Prediction), "verdict", "decided_by", "citation"], rows, remarks)


def _columns(record: Any) -> list[str]:
    return [field.name for field in fields(record)]
