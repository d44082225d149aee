"""The forecasters that a reader can know of on some day, and the predictions of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from threading import Condition
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from cachetools import LRUCache, cached

from ...index import cache
from ...index.snapshot import Snapshot
from ...language import naming
from ...language.en.speakers import words
from ...language.naming import name_parts, plain_key, usual_form, without_acronym
from ..inspection import PREDICTION_ID_SQL
from ..lookup import define_rows
from ..notes import note_on
from .grouping import DOMINANT, NameUse
from .identities import Identity, identities

MOST_SUGGESTIONS = 5


@dataclass(frozen=True)
class Directory:
    forecasters: dict[str, Identity]
    """By name."""
    attributed: pa.Table
    """A row for each prediction's speaker and for the body spoken for: `id`, `name`, `is_forecaster` and `is_body`."""
    others: Sequence[str]
    """The speakers that are no forecasters, as written: the unnamed, and surnames that could be several people's."""
    bodies: dict[str, str]
    """The body that each spokesperson most often speaks for."""

    @cached_property
    def _by_key(self) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for own in self.forecasters.values():
            for spelling, count in own.names.items():
                found[plain_key(spelling)][own.name] += count
            if own.type == "person" and "(" not in own.name:  # a surname finds them, even if it was never used alone
                found[plain_key(own.name.rpartition(" ")[2])][own.name] = max(own.names.values())
        return found

    def named(self, typed: str) -> list[Identity]:
        """The forecasters that a name can mean, likeliest first. One that nearly always has the name comes alone."""
        name = usual_form(without_acronym(typed.strip())[0])
        holders = self._by_key.get(key := plain_key(name)) or self._variants(name)
        ranked = [self.forecasters[own] for own in sorted(holders, key=lambda own: (-holders[own], own))]
        if ranked and holders[ranked[0].name] >= DOMINANT * holders.total():
            return ranked[:1]
        return [own for own in ranked if own.id == key] or ranked

    def _variants(self, name: str) -> Counter[str]:
        """Those whose name differs only as spellings of one name do, though this one was never printed."""
        keys = {kind: name_parts(name, kind).key for kind in ("person", "organization")} if plain_key(name) else {}
        parts = set(plain_key(name).split("-"))
        near = (own for own in self.forecasters.values() if not parts.isdisjoint(own.id.split("-")))
        return Counter(own.name for own in near if name_parts(own.name, own.type).key == keys.get(own.type))

    def chosen(self, typed: str) -> list[str]:
        """The values of `attributed.name` that a typed name selects."""
        found = [own.name for own in self.named(typed)]
        return (
            found if len(found) == 1 else found + [name for name in self.others if plain_key(name) == plain_key(typed)]
        )

    def remarks(self, names: Iterable[str]) -> list[str]:
        """For each typed name that means nobody, a suggestion, and for each that means several, who they are."""
        messages = []
        for typed in names:
            if not self.chosen(typed):
                messages.append(f'No forecaster is called "{typed}". Try {self._suggestion(typed)}.')
            elif len(found := self.named(typed)) > 1:
                messages.append(f'"{typed}" can be {_either(own.name for own in found)}. Give a full name to choose.')
        return messages

    def _suggestion(self, typed: str) -> str:
        key, known = plain_key(typed), self._by_key
        within = sorted(
            (own for own in known if len(key) > 2 and key in own), key=lambda own: (-known[own].total(), own)
        )
        alike = within or get_close_matches(key, sorted(known), MOST_SUGGESTIONS, 0.8)
        names = dict.fromkeys(max(sorted(known[own]), key=known[own].__getitem__) for own in alike)
        return _either(names) or "one that `forecasters` lists"


def _either(names: Iterable[str]) -> str:
    return " or ".join(f'"{name}"' for name in list(names)[:MOST_SUGGESTIONS])


def directory(snapshot: Snapshot, as_of: date) -> Directory:
    """It is made from the articles up to `as_of` alone, and also becomes the snapshot's table `attributed`."""
    corrections = snapshot.db.execute("SELECT about, value FROM notes WHERE kind = 'forecaster'").fetchall()
    assigned = [(i, note.value) for i in sorted(snapshot.notes) if (note := note_on(snapshot, i, "speaker"))]
    found = _directory(snapshot, as_of, tuple(corrections), tuple(assigned))
    snapshot.db.register("attributed", found.attributed)
    return found


def _state(snapshot: Snapshot, *asked: object) -> tuple[object, ...]:
    return snapshot.state, tuple(snapshot.rejected), *asked


@cached(LRUCache(4), key=_state, condition=Condition())
def _directory(
    snapshot: Snapshot, as_of: date, corrections: Sequence[tuple[str, str]], assigned: Sequence[tuple[int, str]]
) -> Directory:
    define_rows(snapshot, "assigned", assigned, pa.schema({"id": pa.int64(), "name": pa.string()}))
    sql = """WITH said AS MATERIALIZED (
            SELECT s.id, coalesce(name, speaker) AS name, year(last_day) AS year, COLUMNS('^speaker_|speaks_for'),
                name IS NULL AS is_found
            FROM sentences s LEFT JOIN assigned USING (id) JOIN articles a ON a.id = article_id
            WHERE prediction AND coalesce(name, speaker) IS NOT NULL AND last_day <= $as_of)
        SELECT name, if(is_found, speaker_type, NULL) AS type, if(is_found, speaker_short, NULL) AS short_name, year,
            false AS is_body, list(id) AS ids FROM said GROUP BY ALL
        UNION ALL
        SELECT speaks_for, 'organization', NULL, year, true, list(id) FROM said
        WHERE is_found AND speaks_for != name GROUP BY ALL ORDER BY 1, 2, 3, 4, 5"""
    table = snapshot.table(sql, {"as_of": as_of})
    lengths = pc.list_value_length(table["ids"]).to_numpy()
    read = (*(table[column].to_pylist() for column in NameUse._fields), lengths.tolist(), corrections)
    if as_of == date.max:  # other days are too many to keep
        code = cache.version_of(Path(__file__).parent, Path(naming.__file__), Path(words.__file__), words.LEXICON)
        [(names, known)] = cache.cached(snapshot.root, f"forecasters {code}", [read], lambda _: [_identified(*read)])
    else:
        names, known = _identified(*read)
    found = pa.array(names, pa.string())
    per_use = {
        "name": pc.coalesce(found, table["name"]),
        "is_forecaster": found.is_valid(),
        "is_body": table["is_body"],
    }
    rows = pa.table(per_use).take(np.repeat(np.arange(len(table)), lengths))
    attributed = rows.append_column("id", pc.list_flatten(table["ids"]).cast(pa.int64()))
    # An unclear name that is spelt like a forecaster's is left out, or asking for that forecaster would list it.
    is_taken = pc.is_in(attributed["name"], found.drop_null())
    attributed = attributed.filter(pc.or_(attributed["is_forecaster"], pc.invert(is_taken)))
    others = pc.unique(pc.filter(attributed["name"], pc.invert(attributed["is_forecaster"]))).to_pylist()
    return Directory({own[1]: Identity(*own) for own in known}, attributed, others, _bodies(snapshot, attributed))


def _identified(*columns: Any) -> tuple[list[str | None], list[Any]]:
    """From the columns of `NameUse`, the counts and the corrections: each row's forecaster, and every identity."""
    *fields, lengths, corrections = columns
    uses, counts = list(map(NameUse, *fields)), Counter[NameUse]()
    for use, length in zip(uses, lengths, strict=True):
        counts[use] += length
    found = identities(counts, dict(corrections))
    return [own.name if (own := found.get(use)) else None for use in uses], list(
        {own.id: own for own in found.values()}.values()
    )


def _bodies(snapshot: Snapshot, attributed: pa.Table) -> dict[str, str]:
    snapshot.db.register("attributed", attributed)
    sql = """SELECT DISTINCT ON (person.name) person.name, body.name
        FROM attributed person JOIN attributed body USING (id)
        WHERE body.is_body AND body.is_forecaster AND NOT person.is_body AND person.name != body.name
        GROUP BY ALL ORDER BY count(*) DESC, body.name"""
    return dict(snapshot.db.execute(sql).fetchall())


def define_speakers(snapshot: Snapshot, names: Sequence[str], as_of: date) -> None:
    """Make the table `by_speakers`, of the `id` of each prediction by one of these."""
    known = directory(snapshot, as_of)
    sql = "SELECT id FROM attributed WHERE list_contains($names::VARCHAR[], name)"
    snapshot.define("by_speakers", sql, {"names": [name for typed in names for name in known.chosen(typed)]})


def forecasters_of(snapshot: Snapshot, predictions: Sequence[str], as_of: date) -> dict[str, str | None]:
    """By the id of each prediction, its forecaster's name, or None."""
    directory(snapshot, as_of)
    sql = f"""SELECT {PREDICTION_ID_SQL}, name FROM articles a JOIN sentences s ON s.article_id = a.id
        JOIN attributed ON attributed.id = s.id
        WHERE is_forecaster AND NOT is_body AND key IN (SELECT unnest($keys::VARCHAR[]))"""
    found = dict(snapshot.db.execute(sql, {"keys": [own.partition(":")[0] for own in predictions]}).fetchall())
    return {prediction: found.get(prediction) for prediction in predictions}


def speaker_remarks(snapshot: Snapshot, names: Sequence[str], as_of: date) -> list[str]:
    return snapshot.lacking("sentences.speaker_type") + directory(snapshot, as_of).remarks(names)
