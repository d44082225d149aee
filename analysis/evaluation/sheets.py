"""A pool's sheet, filled from the judgments that an archive keeps. Its key is never read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path

from ...core.errors import InputError
from ...files.sheets import SheetRow, label_in, read_sheet
from ...index.notes import Note
from ...retrieval.inspection import place_named
from .pooling import SheetItem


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

    return [replace(item, label=label(item)) for item in sheet]
