"""Pools that are being judged in an archive. Each topic's key is kept, so that it stays as drawn.

No text is kept, as a purge would have to erase it.
"""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path

import pyarrow as pa

from ...core.drafts import publish
from ...core.errors import ArchiveError
from ...index.manifest import DATA
from ...index.snapshot import Snapshot
from ...retrieval.inspection import place_named
from ...retrieval.lookup import define_rows
from .pooling import Design, KeyItem, Pool, SheetItem, sheet_place

_PLACES = pa.schema({"name": pa.string(), "key": pa.string(), "field": pa.string(), "place": pa.int64()})


@dataclass(frozen=True, order=True)
class Draw:
    """One topic's pool. A higher `number` draws it anew, from the archive as it then stands."""

    topic: str
    as_of: date = date.max
    number: int = 1

    def path(self, root: Path) -> Path:
        name = hashlib.sha256(f"{self.as_of} {self.number} {self.topic}".encode()).hexdigest()[:16]
        return root / DATA / "pools" / f"{name}.json"


def keep(root: Path, draw: Draw, pool: Pool) -> None:
    """Store the key of one topic's pool, unless one is stored. Call it while `taking_turns`."""
    if (path := draw.path(root)).exists():
        return
    kept = {"draw": asdict(draw), "key": list(map(asdict, pool.key)), "remarks": pool.remarks}
    try:
        path.parent.mkdir(exist_ok=True)
        with (draft := path.with_suffix(".tmp")).open("w", encoding="utf-8") as file:
            json.dump(kept, file, default=str)
            file.flush()
            os.fsync(file.fileno())
        publish(draft, path)
    except OSError as error:
        raise ArchiveError(f"Cannot write {path}: {error.strerror}. Nothing was saved.") from error


def kept(root: Path, draw: Draw) -> Pool | None:
    """A stored pool, without its sheet."""
    return _read(path)[1] if (path := draw.path(root)).exists() else None


def all_kept(root: Path) -> Iterator[tuple[Draw, Pool]]:
    return map(_read, sorted(Draw("").path(root).parent.glob("*.json")))


def joined(snapshot: Snapshot, pools: Sequence[Pool]) -> Pool:
    """The pools of single topics as one, with the sheet read from the archive. A removed sentence has no words."""
    items = sorted((item for pool in pools for item in pool.key), key=lambda k: sheet_place(Design(), k.topic, k.id))
    key = tuple(replace(item, item=number) for number, item in enumerate(items, 1))
    define_rows(snapshot, "pooled", [(k.id, *place) for k in key if (place := place_named(k.id))], _PLACES)
    sql = """SELECT name, published, title, s.text FROM pooled p JOIN articles a USING (key)
        JOIN sentences s ON s.article_id = a.id WHERE s.field = p.field AND s.start <= place AND place < s."end" """
    shown = {name: words for name, *words in snapshot.db.execute(sql).fetchall()}
    sheet = []
    for item in key:
        published, title, sentence = shown.get(item.id, ("", "", ""))
        sheet.append(SheetItem(item.item, item.topic, published, title, sentence, "", item.id))
    return Pool(tuple(sheet), key, list(dict.fromkeys(remark for pool in pools for remark in pool.remarks)))


def _read(path: Path) -> tuple[Draw, Pool]:
    try:
        stored = json.loads(path.read_bytes())
        draw = Draw(**stored["draw"] | {"as_of": date.fromisoformat(stored["draw"]["as_of"])})
        return draw, Pool((), tuple(KeyItem(**item) for item in stored["key"]), stored["remarks"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ArchiveError(f"Cannot read the pool in {path}. Restore it, or delete it to draw it again.") from error
