"""A view's filtered results, all of them, as a file or as JSON."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from io import StringIO
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from flask import Blueprint, Response, request

from ..core.errors import UsageError
from ..views.rows import Row, as_row, to_json, write_csv, write_jsonl
from .context import asked, room
from .entries import Entry
from .filters import Narrowed
from .labels import NOT_CHECKED, citation
from .params import VIEWS, Ask, whole_number
from .results import article_scope, in_order
from .verdicts import SLICE, Verdicts

if TYPE_CHECKING:
    from ..retrieval.predictions.listing import Prediction

TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson", "zip": "application/zip"}

pages = Blueprint("downloads", __name__)


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Row]
    """Made as they are sent, so that work stops when the visitor goes."""
    remarks: Sequence[str] = ()


@pages.get("/download.<any(csv, jsonl):form>")
def download(form: str) -> Response:
    ask = asked()
    return table_file(_table(ask, 0), f"{ask.q} {ask.view}", form)


@pages.get(f"/api/<any({', '.join(VIEWS)}):view>")
def api(view: str) -> Response:
    given = request.args.copy()
    given["view"] = view
    ask, limit = Ask.read(given), whole_number(given, "limit", 0, least=0)
    table = _table(ask, limit)

    def pieces() -> Iterator[str]:
        yield f'{{"topic": {to_json(ask.q)}, "remarks": {to_json(list(table.remarks))}, "rows": ['
        yield from (f"{',' * bool(at)}\n{to_json(row)}" for at, row in enumerate(islice(table.rows, limit or None)))
        yield "\n]}\n"

    return Response(pieces(), mimetype="application/json")


@pages.get("/api/info")
def api_info() -> Response:
    info = room().desk.info(asked().scope)
    shown = as_row(info) | {"remarks": info.remarks}
    del shown["ingests"]  # they name files
    return Response(to_json(shown), mimetype="application/json")


def table_file(table: Table, name: str, form: str) -> Response:
    def pieces() -> Iterator[bytes]:
        header = _written([], table.columns, form)
        yield header.encode("utf-8-sig") if header else b""  # without the mark, Excel garbles accents
        rows = iter(table.rows)
        while some := list(islice(rows, SLICE)):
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


def _table(ask: Ask, limit: int) -> Table:
    """It may hold more rows than a `limit`, which only saves work."""
    from ..analysis.outcomes.verdicts import Outcome
    from ..retrieval.events.timeline import Event
    from ..retrieval.predictions.listing import Prediction
    from ..retrieval.search import Hit

    desk = room().desk
    if not ask.q:
        raise UsageError("Give a query as q, such as ?q=bridge.")
    if ask.view == "articles":
        hits = desk.archive.search(ask.q, article_scope(ask), limit=limit)
        return Table(_columns(Hit), map(as_row, hits), hits.remarks)
    if ask.view == "events":
        events, _ = desk.events(ask)
        return Table(_columns(Event), (as_row(e.row) for e in Narrowed(events.entries, ask).entries), events.remarks)
    listing, verdicts = desk.predictions(ask)
    wanted = in_order(Narrowed(listing.entries, ask, verdicts.of).but_for("verdict"), ask)
    columns = (
        _columns(Outcome) if ask.view == "outcomes" else [*_columns(Prediction), "verdict", "decided_by", "citation"]
    )
    return Table(columns, _predictions(wanted, verdicts, ask, min(limit or SLICE, SLICE)), listing.remarks)


def _predictions(entries: Sequence[Entry[Prediction]], verdicts: Verdicts, ask: Ask, size: int) -> Iterator[Row]:
    """Where the rows depend on verdicts, all are checked, so that a file never lacks one that belongs in it."""
    if NOT_CHECKED in ask.verdict:  # chosen as they stand, since checking would empty the choice
        entries, ask = [entry for entry in entries if verdicts.of(entry.id) in ask.verdict], ask.without("verdict")
    for at in range(0, len(entries), size):
        rows = [entry.row for entry in entries[at : at + size]]
        if ask.verdict or ask.view == "outcomes":
            verdicts.check(rows)
        for found in map(verdicts.finding, rows):
            if not ask.verdict or found.verdict in ask.verdict:
                added = {"verdict": found.verdict, "decided_by": found.decided_by, "citation": citation(found.row)}
                yield as_row(found.outcome) if ask.view == "outcomes" else as_row(found.row) | added


def _columns(record: Any) -> list[str]:
    return [field.name for field in fields(record)]
