"""Filling a pool's sheet, blind. Labels are kept in the archive, so a judge can stop at any time."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from io import BytesIO
from typing import TYPE_CHECKING
from urllib.parse import urlencode
from zipfile import ZipFile, ZipInfo

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..core.errors import UsageError
from ..views.rows import as_row
from .context import request_params, site
from .downloads import Download, attachment, table_file
from .guards import require_private
from .params import whole_number

if TYPE_CHECKING:
    from ..analysis.evaluation.pooling import SheetItem

LABELS = {"1": True, "0": False, "": None}
COLUMNS = ("item", "topic", "published", "title", "sentence", "label", "id")

pages = Blueprint("judging", __name__)
pages.before_request(require_private)


@pages.get("/judge")
def judge() -> str:
    """`item` counts from 1. Without it, the first that has no label is shown."""
    if not _topics() and not site().sheet:
        begun = Counter(note.about for note in site().archive.notes() if note.kind == "judgment")
        request_params()
        return render_template("pools.html", begun=sorted(begun.items()))
    items = _visible()
    left = [at for at, item in enumerate(items, 1) if not item.label]
    at = whole_number(request.args, "item", left[0] if left else len(items) + 1, least=1)
    item = items[at - 1] if at <= len(items) else None
    remarks = site().archive.pool(_topics(), request_params().home.scope).remarks if _topics() else []
    return render_template(
        "judge.html", item=item, at=at, total=len(items), left=len(left), url=_url, drawn=_topics(), remarks=remarks
    )


@pages.post("/judge")
def label() -> ResponseReturnValue:
    """The form names its sentence, so that a label lands on what was read even if the pool has changed since."""
    topic, name, said = (request.form.get(part) for part in ("topic", "sentence", "label"))
    items = _visible()
    at = next((at for at, item in enumerate(items) if (item.topic, item.id) == (topic, name)), None)
    if at is None or said not in LABELS:
        raise UsageError("That sentence is no longer in this pool, or the label is not 1 or 0. Nothing was saved.")
    site().archive.judge(items[at].topic, items[at].id, LABELS[said])
    following = next((n for n in range(at + 1, len(items)) if not items[n].label), len(items))
    return redirect(_url(item=(following if said else at) + 1), 303)


@pages.get("/judge/sheet.csv")
def sheet() -> Response:
    return table_file(Download(COLUMNS, map(as_row, _visible())), "judged", "csv")


@pages.get("/judge/pool.zip")
def pool() -> Response:
    """The sheet and key of a pool that was drawn here, whose key exists nowhere else."""
    from ..views.evaluation_files import pool_files

    drawn = site().archive.pool(_topics() or abort(404), request_params().home.scope)
    with ZipFile(content := BytesIO(), "w") as files:
        for name, data in pool_files(replace(drawn, sheet=tuple(_items()))).items():
            files.writestr(ZipInfo(f"pool/{name}"), data)
    return attachment(content.getvalue(), "pool", "zip")


def _topics() -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, request.args.get("topics", "").splitlines()))))


def _items() -> list[SheetItem]:
    archive, scope = site().archive, request_params().home.scope
    return archive.judged(archive.pool(_topics(), scope).sheet if _topics() else site().sheet or abort(404))


def _visible() -> list[SheetItem]:
    as_of = str(request_params().home.scope.as_of)
    return [item for item in _items() if not request_params().as_of or item.published <= as_of]


def _url(path: str = "/judge", **more: object) -> str:
    given = {"topics": "\n".join(_topics()), "as_of": request_params().as_of} | more
    return f"{path}?{urlencode({name: value for name, value in given.items() if value})}".removesuffix("?")
