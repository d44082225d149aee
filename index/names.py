"""When two spellings name one source."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import duckdb
import pyarrow as pa

from .snapshot import Parameters, Snapshot


def folded_sql(name: str) -> str:
    """SQL for a name without its differences of capitals, spacing and Unicode composition.

    This is the only folding of names: Python's `lower` and `casefold` both differ from it, as on "İ".
    """
    return rf"lower(upper(nfc_normalize(trim(regexp_replace({name}, '[\s\pZ]+', ' ', 'g')))))"


@lru_cache(maxsize=32)
def fold_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """`folded_sql` applied to each name, in order."""
    if not names:
        return ()
    with duckdb.connect(config={"threads": 1}) as db:
        db.register("names", pa.table({"name": pa.array(names, pa.string())}))
        return tuple(folded for (folded,) in db.execute(f"SELECT {folded_sql('name')} FROM names").fetchall())


def typed_names(names: str | Iterable[str] | None) -> tuple[str, ...]:
    """One name or several, as a user gave them. Bytes that are not text become "?", which DuckDB can hold."""
    given = [names] if isinstance(names, str) else names or ()
    return tuple(dict.fromkeys(name.encode(errors="replace").decode() for name in given))


def usual_names(uses: Mapping[str, int]) -> dict[str, str]:
    """Each spelling's usual name: the most used of the spellings that fold alike."""
    spellings = tuple(sorted(uses, key=lambda name: (uses[name], name)))
    folded = dict(zip(spellings, fold_names(spellings), strict=True))
    usual = {key: spelling for spelling, key in folded.items()}
    return {spelling: usual[key] for spelling, key in folded.items()}


def define_sources(
    snapshot: Snapshot, rows: str, parameters: Parameters | None = None, typed: Sequence[str] = ()
) -> dict[str, str]:
    """The `usual_names` of the sources of `rows`, and of those that a user `typed`.

    They are also made the table `source_names`, of each `spelling` and its `name`.
    """
    sql = f"SELECT source, count(*) FROM {rows} WHERE source IS NOT NULL GROUP BY 1"
    names = usual_names(dict.fromkeys(typed, 0) | dict(snapshot.db.execute(sql, parameters).fetchall()))
    schema = pa.schema({"spelling": pa.string(), "name": pa.string()})
    snapshot.db.register("source_names", pa.table([list(names), list(names.values())], schema=schema))
    return names
