"""Filling a pool's sheet, blind. Labels are kept in the archive, so a judge can stop at any time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from io import BytesIO
from typing import TYPE_CHECKING
from zipfile import ZipFile, ZipInfo

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ..core.errors import UsageError
from ..views.rows import as_row
from .context import request_params, site
from .downloads import Download, attachment, table_file
from .guards import require_private
from .params import Params, whole_number

if TYPE_CHECKING:
    from ..analysis.evaluation.kept_pools import Draw
    from ..analysis.evaluation.pooling import Pool, SheetItem

LABELS = {"1": True, "0": False, "": None}
COLUMNS = ("item", "topic", "published", "title", "sentence", "label", "id")
LONGEST_TRAIL = 20
"""The sentences through which Back retraces the judge's steps. Beyond them it goes by number."""

pages = Blueprint("judging", __name__)
pages.before_request(require_private)


@pages.get("/judge")
def judge() -> str:
    """`item` counts from 1. Without it, the first that has no label is shown."""
    if not _topics() and not site().sheet:
        return render_template("pools.html", begun=site().archive.pools_begun(request_params().scope), url=_draw_url)
    items, remarks = _sheet()
    first_left = next((at for at, item in enumerate(items, 1) if not item.label), len(items) + 1)
    return _page(items, min(whole_number(request.args, "item", first_left, least=1), len(items) + 1), remarks)


@pages.post("/judge")
def label() -> ResponseReturnValue:
    """The form names its sentence and the label that it showed, so that a label lands only on what was read."""
    topic, name, said, shown = (request.form.get(part, "") for part in ("topic", "sentence", "label", "shown"))
    items, _ = _sheet(keep=True)
    at = next((at for at, item in enumerate(items, 1) if (item.topic, item.id) == (topic, name)), None)
    if at is None or request.form.get("label") not in LABELS:
        raise UsageError("That sentence is no longer in this pool, or the label is not 1 or 0.")
    if items[at - 1].label not in (shown, said, ""):
        return _page(items, at, is_taken=True), 409
    site().archive.judge(topic, name, LABELS[said], sheet=None if _topics() else site().sheet)
    if not said:
        return redirect(_url(item=at, trail=_trail()), 303)
    following = next((n for n, item in enumerate(items[at:], at + 1) if not item.label), len(items) + 1)
    return redirect(_url(item=following, trail=[*_trail(), at]), 303)


@pages.get("/judge/sheet.csv")
def sheet() -> Response:
    return table_file(Download(COLUMNS, map(as_row, _sheet()[0])), "judged", "csv")


@pages.get("/judge/pool.zip")
def pool() -> Response:
    """The sheet and key of a pool that was drawn here."""
    from ..views.evaluation_files import pool_files

    with ZipFile(content := BytesIO(), "w") as files:
        for name, data in pool_files(_drawn()).items():
            files.writestr(ZipInfo(f"pool/{name}"), data)
    return attachment(content.getvalue(), "pool", "zip")


def _page(items: Sequence[SheetItem], at: int, remarks: Sequence[str] = (), is_taken: bool = False) -> str:
    *earlier, before = _trail() or [at - 1]
    return render_template(
        "judge.html",
        item=items[at - 1] if at <= len(items) else None,
        at=at,
        total=len(items),
        left=sum(not item.label for item in items),
        url=_url,
        trail=_trail(),
        back=before and _url(item=before, trail=earlier),
        draw=_draw() if _topics() else None,
        remarks=remarks,
        is_taken=is_taken,
    )


def _topics() -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, request.args.get("topics", "").splitlines()))))


def _draw() -> int:
    return whole_number(request.args, "draw", 1, least=1)


def _trail() -> list[int]:
    """The sentences that were shown before this one, in order."""
    return list(map(int, re.findall("[1-9][0-9]{0,8}", request.args.get("trail", ""))))


def _drawn(keep: bool = False) -> Pool:
    return site().archive.kept_pool(_topics() or abort(404), request_params().scope, number=_draw(), keep=keep)


def _sheet(keep: bool = False) -> tuple[Sequence[SheetItem], Sequence[str]]:
    """The items with their labels, and remarks on the pool."""
    if (file := site().sheet) and not _topics():
        return site().archive.judged(file, request_params().scope), ()
    drawn = _drawn(keep)
    return drawn.sheet, drawn.remarks


def _url(path: str = "/judge", trail: Sequence[int] = (), **more: object) -> str:
    given = {"topics": "\n".join(_topics()), "draw": _draw() > 1 and _draw(), **more}
    given["trail"] = ".".join(map(str, trail[-LONGEST_TRAIL:]))
    return request_params().home.url(path, **{name: value for name, value in given.items() if value})


def _draw_url(*draws: Draw) -> str:
    """The address of some topics that were drawn alike, as one pool."""
    params = Params(as_of=str(draws[0].as_of) if draws[0].as_of < date.max else "")
    number = {"draw": draws[0].number} if draws[0].number > 1 else {}
    return params.url("/judge", topics="\n".join(draw.topic for draw in draws), **number)
