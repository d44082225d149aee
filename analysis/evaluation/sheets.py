"""A pool's sheet, filled from the judgments that an archive keeps."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from datetime import date
from pathlib import Path

from ...core.errors import InputError
from ...files.sheets import SheetRow, label_in, read_sheet
from ...index.notes import Note
from ...index.snapshot import Snapshot
from ...retrieval.inspection import place_named
from .kept_pools import Draw, all_kept
from .pooling import SheetItem

TAKEN_BACK = "?"
"""A judgment that takes back the label in a sheet's own file."""


def read_pool_sheet(path: Path) -> list[SheetItem]:
    """The items of a sheet that `eval pool` wrote. Labels that it already has are kept, as 1 or 0."""
    columns = {field.name: field.name for field in fields(SheetItem)}
    return [_item(row) for row in read_sheet(path, columns, ("item", "topic", "sentence", "id"))]


def _item(row: SheetRow) -> SheetItem:
    cells = row.cells
    number = cells["item"].strip().removesuffix(".0")
    if not number.isdecimal() or not place_named(cells["id"]):
        raise InputError(f"{row.where}: this is not a row as `eval pool` wrote it.")
    label = "" if cells.get("label", "?").strip() == "?" else str(int(label_in(row)))
    shown = cells.get("published", ""), cells.get("title", ""), cells["sentence"]
    return SheetItem(int(number), cells["topic"], *shown, label, cells["id"].strip())


def filled(sheet: Iterable[SheetItem], notes: Iterable[Note]) -> list[SheetItem]:
    """The sheet with the archive's judgments in place of its labels. They are matched by place in the article."""
    judgments = defaultdict(list)
    for note in notes:
        if note.kind == "judgment":
            judgments[note.about, note.key, note.field].append(note)

    def label(item: SheetItem) -> str:
        key, field, at = place_named(item.id) or ("", None, 0)
        return next((n.value for n in judgments[item.topic, key, field] if n.start <= at < n.end), item.label)

    return [replace(item, label=label(item).replace(TAKEN_BACK, "")) for item in sheet]


def stored_label(topic: str, sentence: str, is_prediction: bool | None, sheet: Path | None) -> str:
    """The value of the judgment that gives a sentence this label, or none."""
    if is_prediction is not None:
        return str(int(is_prediction))
    items = read_pool_sheet(sheet) if sheet else ()
    return TAKEN_BACK * any(item.label for item in items if (item.topic, item.id) == (topic, sentence))


def published_by(snapshot: Snapshot, sheet: Sequence[SheetItem], as_of: date) -> list[SheetItem]:
    """By the archive's dates, as a spreadsheet may have rewritten the sheet's."""
    sql = "SELECT key FROM articles WHERE last_day <= $as_of AND key IN (SELECT unnest($keys::VARCHAR[]))"
    keys = [item.id.partition(":")[0] for item in sheet]
    known = {row["key"] for row in snapshot.rows(sql, {"as_of": as_of, "keys": keys})}
    return [item for item, key in zip(sheet, keys, strict=True) if key in known]


def labels_given(root: Path, notes: Sequence[Note]) -> dict[Draw, int]:
    """The labels in each kept pool, and on each topic that has none, in order."""
    given = {}
    for draw, pool in all_kept(root):
        sheet = (SheetItem(item.item, item.topic, "", "", "", "", item.id) for item in pool.key)
        given[draw] = sum(bool(item.label) for item in filled(sheet, notes))
    kept = {draw.topic for draw in given}
    labels = (note for note in notes if note.kind == "judgment" and note.value != TAKEN_BACK)
    return dict(sorted((given | Counter(Draw(note.about) for note in labels if note.about not in kept)).items()))
