"""Reading a filled sheet back, with the key that was drawn with it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...files.sheets import SheetRow, label_in, read_sheet
from .pooling import STRATA, KeyItem

KEY_COLUMNS = ("item", "topic", "id", "stratum", "population", "depth", "ranks")


class Judgments(NamedTuple):
    key: tuple[KeyItem, ...]
    labels: Mapping[int, bool]
    """Labels by item number. One that was left blank, marked "?" or deleted from the sheet is absent."""

    @property
    def unjudged(self) -> list[KeyItem]:
        return [item for item in self.key if item.item not in self.labels]

    def qrels(self) -> dict[str, dict[str, int]]:
        """Labels by topic and id. An unjudged sentence is left out, not called irrelevant."""
        qrels: dict[str, dict[str, int]] = {}
        for item in sorted(self.key, key=lambda item: (item.topic, item.id)):
            if item.item in self.labels:
                qrels.setdefault(item.topic, {})[item.id] = int(self.labels[item.item])
        return qrels


def read_judgments(sheet: str | Path, key: str | Path) -> Judgments:
    """Read a filled sheet with its key. It may have been sorted, given more columns, or saved as XLSX."""
    items = tuple(map(_key_item, read_sheet(Path(key), {name: name for name in KEY_COLUMNS}, KEY_COLUMNS)))
    if any(item.ranks.keys() != items[0].ranks.keys() for item in items) or len({i.item for i in items}) < len(items):
        raise InputError(f"{key} mixes several pools. Score each with its own key.")
    by_number = {str(item.item): item for item in items}
    labels: dict[int, bool] = {}
    for row in read_sheet(Path(sheet), {name: name for name in ("item", "id", "label")}, ("item", "id")):
        item = by_number.get(row.cells["item"].strip().removesuffix(".0"))
        if item is None or item.id != row.cells["id"].strip():
            raise InputError(f"{row.where}: this row is not in {key}. Give the key that was drawn with the sheet.")
        if row.cells.get("label", "?").strip() != "?" and labels.setdefault(item.item, label_in(row)) != label_in(row):
            raise InputError(f"{row.where}: item {item.item} has another label further up. Keep one.")
    return Judgments(items, labels)


def _key_item(row: SheetRow) -> KeyItem:
    cells = row.cells
    try:
        ranks = {method: None if rank is None else int(rank) for method, rank in json.loads(cells["ranks"]).items()}
        stratum, population = STRATA[STRATA.index(cells["stratum"])], int(cells["population"])
        return KeyItem(int(cells["item"]), cells["topic"], cells["id"], stratum, population, int(cells["depth"]), ranks)
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{row.where}: this is not a key as `eval pool` wrote it.") from None
