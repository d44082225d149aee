"""One article or sentence, found by its name and read in full."""

import re
from collections.abc import Collection
from typing import Any

from ..core.errors import NotFoundError
from ..core.records import AnnotatedArticle, Field, Figure, Period, Sentence, Target, TimeExpression
from ..index.lookup import article_named
from ..index.snapshot import Snapshot
from .lookup import as_printed, rows_with
from .query.scope import EVERYTHING, Scope

PREDICTION_ID_SQL = "a.key || ':' || if(s.field = 'title', 'h', '') || s.start"
"""`prediction_id` for a sentence `s` of an article `a`."""
_PREDICTION_ID = re.compile(r"([0-9a-f]{20}):(h?)([0-9]{1,9})")


def place_named(name: str) -> tuple[str, Field, int] | None:
    """The inverse of `prediction_id`."""
    parts = _PREDICTION_ID.fullmatch(name.strip())
    return (parts[1], "title" if parts[2] else "text", int(parts[3])) if parts else None


def sentence_named(snapshot: Snapshot, name: str) -> dict[str, Any] | None:
    """The `id`, `key`, `field`, `start` and `end` of the sentence that holds the place named by a prediction's id."""
    if not (parts := place_named(name)):
        return None
    article = snapshot.rows("SELECT id FROM articles WHERE key = $key", {"key": parts[0]})
    own = snapshot.only("sentences", "article_id", [row["id"] for row in article])
    sql = f"""SELECT id, $key AS key, field, start, "end" FROM {own}
        WHERE field = $field AND start <= $at AND $at < "end" """
    place = dict(zip(("key", "field", "at"), parts, strict=True))
    return next(iter(snapshot.rows(sql, place)), None)


def ids_of(snapshot: Snapshot, predictions: Collection[str]) -> list[int]:
    """The internal ids of the sentences that have exactly these ids."""
    sql = "SELECT id, key FROM articles WHERE key IN (SELECT unnest($keys::VARCHAR[]))"
    keys = dict(snapshot.db.execute(sql, {"keys": [name.partition(":")[0] for name in predictions]}).fetchall())
    rows, named = (
        rows_with(snapshot, "sentences", "id, article_id, field, start", "article_id", list(keys)),
        set(predictions),
    )
    return [row["id"] for row in rows if prediction_id(keys[row["article_id"]], row["field"], row["start"]) in named]


def prediction_id(key: str, field: Field, start: int) -> str:
    return f"{key}:{'h' if field == 'title' else ''}{start}"


def show(snapshot: Snapshot, name: str, scope: Scope = EVERYTHING) -> AnnotatedArticle:
    """An article in full. If a source of the scope printed it too, it is cited from that source."""
    from ..index.tables import stored_article  # slow to import, and no list needs it

    row = article_named(snapshot, name)
    if row["last_day"] > scope.as_of:
        raise NotFoundError(f'The article "{name}" was not published by {scope.as_of}.')
    if scope.sources:
        row = as_printed(snapshot, [row | {"article": row["alias"]}], scope)[row["key"]][0]
        row["alias"] = row["article"]
    ids = sorted(own["id"] for own in rows_with(snapshot, "sentences", "id", "article_id", [row["id"]]))
    stored = stored_sentences(snapshot, ids)
    sentences = tuple(stored[i][0] for i in ids)
    return AnnotatedArticle(stored_article(row).article, sentences, row["language"], row["analysed"])


def stored_sentences(snapshot: Snapshot, ids: list[int]) -> dict[int, tuple[Sentence, str]]:
    """Each sentence as it was annotated, with its text."""
    times: dict[int, list[TimeExpression]] = {identifier: [] for identifier in ids}
    for row in sorted(rows_with(snapshot, "times", "*", "sentence_id", ids), key=lambda row: row["start"]):
        times[row["sentence_id"]].append(_time(row))
    rows = rows_with(snapshot, "sentences", "* EXCLUDE (terms, template, particulars)", "id", ids)
    figures: dict[int, list[Figure]] = {identifier: [] for identifier in ids}
    predicted = [row["id"] for row in rows if row["prediction"]]
    stored = rows_with(snapshot, "figures", "* EXCLUDE (article_id, field)", "sentence_id", predicted)
    for row in sorted(stored, key=lambda row: row["start"]):
        figures[row.pop("sentence_id")].append(Figure(**row))
    return {row["id"]: (_sentence(row, times[row["id"]], figures[row["id"]]), row["text"]) for row in rows}


def _sentence(row: dict[str, Any], times: list[TimeExpression], figures: list[Figure]) -> Sentence:
    refers_to = (period := _period(row)) and Target(row["target_start"], row["target_end"], period)
    stored: dict[str, Any] = row | {"times": tuple(times), "refers_to": refers_to, "figures": tuple(figures)}
    return Sentence(*(stored[name] for name in Sentence._fields))


def _time(row: dict[str, Any]) -> TimeExpression:
    stored: dict[str, Any] = row | {"period": _period(row)}
    return TimeExpression(*(stored[name] for name in TimeExpression._fields))


def _period(row: dict[str, Any]) -> Period | None:
    return Period(row["earliest"], row["latest"], row["modifier"]) if row["earliest"] else None
