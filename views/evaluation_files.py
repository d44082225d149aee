"""Evaluations, pools and runs as files. None replaces a file: any could be someone's labels."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from io import StringIO
from pathlib import Path
from typing import Any

from ..analysis.evaluation.estimates import Estimate
from ..analysis.evaluation.judgments import Judgments
from ..analysis.evaluation.pooling import Pool, SheetItem
from ..analysis.evaluation.runs import Runs
from ..analysis.evaluation.scoring import Evaluation, Mistake, Score
from ..analysis.evaluation.trec import qrels_lines, run_lines
from ..core.errors import ChronoseekError
from .rows import as_row, to_json, write_csv

EVALUATION_FILES = ("scores.csv", "errors.csv", "curves.png", "curves.svg")
SHEET, KEY = "sheet.csv", "key.jsonl"


def save_evaluation(evaluation: Evaluation, folder: str | Path) -> list[Path]:
    from .curves import precision_recall

    tables = _csv(evaluation, Score), _csv(evaluation.mistakes, Mistake)
    pictures = precision_recall(evaluation, "png"), precision_recall(evaluation, "svg")
    return _save(folder, dict(zip(EVALUATION_FILES, tables + pictures, strict=True)))


def save_pool(pool: Pool, folder: str | Path) -> list[Path]:
    return _save(folder, pool_files(pool))


def pool_files(pool: Pool) -> dict[str, bytes]:
    key = "".join(f"{to_json(item)}\n" for item in pool.key)
    return {SHEET: _csv(pool.sheet, SheetItem), KEY: key.encode()}


def save_judgments(judgments: Judgments, estimates: Iterable[Estimate], folder: str | Path) -> list[Path]:
    """The list of unjudged items is as blind as the sheet, so that it can go back to the judge."""
    files = {
        "estimates.csv": _csv(estimates, Estimate),
        "unjudged.csv": _csv(judgments.unjudged, columns=("item", "topic", "id")),
        "pool.qrels": "".join(qrels_lines(judgments.qrels())).encode(),
    }
    return _save(folder, files)


def save_runs(runs: Runs, folder: str | Path) -> list[Path]:
    return _save(
        folder, {f"{name}.run": "".join(run_lines(run, name)).encode() for name, run in runs.by_method.items()}
    )


def require_free(folder: str | Path, names: Iterable[str]) -> None:
    for path in (Path(folder, name) for name in names):
        if os.path.lexists(path):
            raise ChronoseekError(f"{path} exists, and is never overwritten. Choose another folder, or move it.")


def _csv(records: Iterable[Any], kind: Any = None, columns: Iterable[str] = ()) -> bytes:
    text = StringIO(newline="")
    write_csv(map(as_row, records), list(columns) or [field.name for field in fields(kind)], text)
    return text.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel garbles accents


def _save(folder: str | Path, files: Mapping[str, bytes]) -> list[Path]:
    require_free(folder, files)
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            with Path(folder, name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise ChronoseekError(f"Cannot write in {folder}: {error.strerror}.") from error
    return [Path(folder, name) for name in files]
