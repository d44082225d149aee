"""A ranking's sentences as `candidates`, with the printings of each prediction folded into one item.

A ranking's scores and the folds depend on the topic and `as_of` alone, so a filter only ever takes printings away.
The scores that are `settled` afterwards are those of the top of the filtered list.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import pyarrow as pa
from tantivy import Query

from ...core.records import Period
from ...index.members import Ids
from ...index.schema import SENTENCE_BITS
from ...index.searching import SearchIndex
from ...index.snapshot import Snapshot
from ..forecasters.directory import define_speakers
from ..inspection import ids_of
from ..lookup import define_rows
from ..query.filters import NOT_CHECKED, Filter
from ..query.matching import to_tantivy
from ..query.paging import set_candidates
from ..query.syntax import parse
from ..reprints.printings import folded

ADVERTISEMENT_FACTOR = 0.1


def find_matches(snapshot: Snapshot, scored: str, as_of: date, *, detailed: bool, ids: Ids | None = None) -> pa.Table:
    """The sentences of a `Ranking.sql` that the reader can see. Given their `ids`, no other rows are read."""
    sentences = "sentences" if ids is None or not detailed else snapshot.only("sentences", "id", ids)
    articles = "articles" if ids is None else snapshot.only("articles", "id", ids >> SENTENCE_BITS)
    details = f"JOIN (SELECT id, kind, earliest, latest FROM {sentences}) d USING (id)"
    sql = f"""SELECT * EXCLUDE (article_id) REPLACE (
            round(score::DOUBLE * if(form = 'advertisement' AND score > 0, {ADVERTISEMENT_FACTOR}, 1), 6) AS score)
        FROM ({scored}) s {details * detailed}
        JOIN (SELECT id AS article_id, key, first_day, last_day, source, form FROM {articles} WHERE last_day <= $as_of)
            ON article_id = id >> {SENTENCE_BITS}
        {"WHERE id NOT IN (FROM rejected)" * bool(snapshot.rejected)}"""
    return snapshot.table(sql, {"as_of": as_of})


def define_candidates(snapshot: Snapshot, matches: pa.Table, where: Filter, groups: Iterable[Sequence[int]]) -> None:
    """`groups` holds the ids of each sentence that has several printings, oldest first."""
    snapshot.db.register("matches", matches)
    if where.due:
        snapshot.db.register("matches", _with_dates_in(snapshot, matches, where.due))
    if where.speaker:
        define_speakers(snapshot, where.speaker, where.scope.as_of)
    if where.id:
        define_rows(snapshot, "with_ids", [(own,) for own in ids_of(snapshot, where.id)], pa.schema({"id": pa.int64()}))
    if where.about:
        index = snapshot.indexes["sentences"].restricted(also=matches["id"].to_numpy() >> SENTENCE_BITS)
        any_name = Query.empty_query().or_should_match(*(naming(index, name) for name in where.about))
        snapshot.db.register("naming_any", index.hits(any_name).select(["id"]))
    _define_folds(snapshot, groups)
    define_verdicts(snapshot, {})
    define_settled(snapshot, {})
    set_candidates(
        snapshot,
        f"""SELECT matches.* REPLACE (coalesce(settled.score, matches.score) AS score), coalesce(item, id) AS item,
            coalesce(nth, 0) AS nth, coalesce(verdict, '{NOT_CHECKED}') AS verdict
        FROM matches LEFT JOIN folds USING (id) LEFT JOIN verdicts USING (id) LEFT JOIN settled USING (id)""",
    )


def naming(index: SearchIndex, name: str) -> Query:
    """Finds the sentences that hold a name as a phrase."""
    phrase = name.replace('"', " ").replace("*", " ")
    return to_tantivy(parse(f'"{phrase}"'), index, ["text"])


def naming_sentences(snapshot: Snapshot, name: str) -> pa.Table:
    """The `id` of each sentence that holds a name as a phrase."""
    index = snapshot.indexes["sentences"]
    return index.hits(naming(index, name)).select(["id"])


def define_verdicts(snapshot: Snapshot, verdicts: Mapping[int, str]) -> None:
    """Fill the `verdict` column of the candidates, by sentence id."""
    define_rows(snapshot, "verdicts", list(verdicts.items()), pa.schema({"id": pa.int64(), "verdict": pa.string()}))


def define_settled(snapshot: Snapshot, scores: Mapping[int, float]) -> None:
    """Replace the scores of some candidates, by sentence id."""
    define_rows(snapshot, "settled", list(scores.items()), pa.schema({"id": pa.int64(), "score": pa.float64()}))


def fold_all(snapshot: Snapshot, matches: pa.Table) -> list[list[int]]:
    return folded(snapshot, matches["id"].to_numpy().tolist())


def _define_folds(snapshot: Snapshot, groups: Iterable[Sequence[int]]) -> None:
    rows = [(identifier, group[0], nth) for group in groups for nth, identifier in enumerate(group)]
    define_rows(snapshot, "folds", rows, pa.schema(dict.fromkeys(("id", "item", "nth"), pa.int64())))


def _with_dates_in(snapshot: Snapshot, matches: pa.Table, due: Period) -> pa.Table:
    """The matches, each with its first future date in `due` if its own target lies outside."""
    overlaps = "{0}.earliest <= $last AND {0}.latest >= $first"
    sql = f"""SELECT m.* REPLACE (
            coalesce(other.earliest, m.earliest) AS earliest, coalesce(other.latest, m.latest) AS latest)
        FROM matches m LEFT JOIN (
            SELECT sentence_id, arg_min(earliest, start) AS earliest, arg_min(latest, start) AS latest
            FROM {snapshot.only("times", "sentence_id", matches["id"].to_numpy())} t
            WHERE direction = 'future' AND role = 'content' AND {overlaps.format("t")} GROUP BY 1
        ) other ON sentence_id = m.id AND ({overlaps.format("m")}) IS NOT true"""
    return snapshot.table(sql, {"first": due.first_day, "last": due.last_day})
