"""When two spellings name one source, or one speaker."""

from collections import defaultdict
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


def usual_names(uses: Mapping[str, int], *, speakers: bool = False) -> dict[str, str]:
    """Each spelling's usual name: the most used of the spellings that fold alike.

    Among `speakers`, a surname alone stands for the one full name in use that ends in it.
    """
    spellings = tuple(sorted(uses, key=lambda name: (uses[name], name)))
    folded = dict(zip(spellings, fold_names(spellings), strict=True))
    usual = {key: spelling for spelling, key in folded.items()}
    full_names = defaultdict(list)
    for key, name in usual.items():
        if speakers and " " in key and uses[name]:
            full_names[key.rpartition(" ")[2]].append(name)
    usual |= {surname: names[0] for surname, names in full_names.items() if len(names) == 1}
    return {spelling: usual[key] for spelling, key in folded.items()}


def define_names(
    snapshot: Snapshot, column: str, rows: str, parameters: Parameters | None = None, typed: Sequence[str] = ()
) -> dict[str, str]:
    """The `usual_names` of the "source" or "speaker" column of `rows`, and of the names that a user `typed`.

    They are also made the table `source_names` or `speaker_names`, of each `spelling` and its `name`.
    """
    sql = f"SELECT {column}, count(*) FROM {rows} WHERE {column} IS NOT NULL GROUP BY 1"
    uses = dict.fromkeys(typed, 0) | dict(snapshot.db.execute(sql, parameters).fetchall())
    names = usual_names(uses, speakers=column == "speaker")
    schema = pa.schema({"spelling": pa.string(), "name": pa.string()})
    snapshot.db.register(f"{column}_names", pa.table([list(names), list(names.values())], schema=schema))
    return names
