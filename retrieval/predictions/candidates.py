"""A ranking's sentences as `candidates`, with the printings of each prediction folded into one item.

A ranking's scores and the folds depend on the topic and `as_of` alone, so a filter only ever takes printings away.
The scores that are `settled` afterwards are those of the top of the filtered list.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import pyarrow as pa

from ...core.records import Period
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ..forecasters.directory import define_speakers
from ..lookup import define_rows
from ..query.filters import NOT_CHECKED, Filter
from ..query.matching import to_tantivy
from ..query.paging import ORDERS, PageItem, Paging, count_results, select_page, set_candidates
from ..query.syntax import parse
from ..reprints.printings import folded, folded_with_reprints

ADVERTISEMENT_FACTOR = 0.1
FOLDED_WHOLE = 5000
"""Sentences. Of more, a short list has only its own reprints looked for."""
LOOKED_AHEAD = 3
"""Times the length of the list, as some of its first sentences are printings of others."""


def find_matches(snapshot: Snapshot, scored: str, as_of: date, *, detailed: bool) -> pa.Table:
    """The sentences of a `Ranking.sql` that the reader can see. Their `detailed` columns take a pass over all."""
    details = "JOIN (SELECT id, field, start, kind, earliest, latest FROM sentences) d USING (id)"
    sql = f"""SELECT * EXCLUDE (article_id) REPLACE (
            round(score::DOUBLE * if(form = 'advertisement' AND score > 0, {ADVERTISEMENT_FACTOR}, 1), 6) AS score)
        FROM ({scored}) s {details * detailed}
        JOIN (SELECT id AS article_id, key, first_day, last_day, source, form FROM articles WHERE last_day <= $as_of)
            ON article_id = id >> {SENTENCE_BITS}
        {"WHERE id NOT IN (FROM rejected)" * bool(snapshot.rejected)}"""
    return snapshot.table(sql, {"as_of": as_of})


def define_candidates(snapshot: Snapshot, matches: pa.Table, where: Filter, groups: Iterable[Sequence[int]]) -> None:
    """`groups` holds the ids of each sentence that has several printings, oldest first."""
    snapshot.db.register("matches", matches)
    if where.due:
        snapshot.db.register("matches", _with_dates_in(snapshot, where.due))
    if where.speaker:
        define_speakers(snapshot, where.speaker, where.scope.as_of)
    if where.about:
        snapshot.db.register("naming_any", pa.concat_tables(naming_sentences(snapshot, name) for name in where.about))
    _define_folds(snapshot, groups)
    define_verdicts(snapshot, {})
    define_settled(snapshot, {})
    set_candidates(
        snapshot,
        f"""SELECT matches.* REPLACE (coalesce(settled.score, matches.score) AS score), coalesce(item, id) AS item,
            coalesce(nth, 0) AS nth, coalesce(verdict, '{NOT_CHECKED}') AS verdict
        FROM matches LEFT JOIN folds USING (id) LEFT JOIN verdicts USING (id) LEFT JOIN settled USING (id)""",
    )


def naming_sentences(snapshot: Snapshot, name: str) -> pa.Table:
    """The `id` of each sentence that holds a name as a phrase."""
    index, phrase = snapshot.indexes["sentences"], name.replace('"', " ").replace("*", " ")
    return index.hits(to_tantivy(parse(f'"{phrase}"'), index, ["text"])).select(["id"])


def define_verdicts(snapshot: Snapshot, verdicts: Mapping[int, str]) -> None:
    """Fill the `verdict` column of the candidates, by sentence id."""
    define_rows(snapshot, "verdicts", list(verdicts.items()), pa.schema({"id": pa.int64(), "verdict": pa.string()}))


def define_settled(snapshot: Snapshot, scores: Mapping[int, float]) -> None:
    """Replace the scores of some candidates, by sentence id."""
    define_rows(snapshot, "settled", list(scores.items()), pa.schema({"id": pa.int64(), "score": pa.float64()}))


def fold_all(snapshot: Snapshot, matches: pa.Table) -> list[list[int]]:
    return folded(snapshot, matches["id"].to_numpy().tolist())


def fold_for_page(snapshot: Snapshot, matches: pa.Table, where: Filter, paging: Paging) -> tuple[list[PageItem], bool]:
    """Fold as many of the candidates as it takes to select a page. Also tells whether that was all that pass."""
    if len(matches) > FOLDED_WHOLE:
        passing, ahead = count_results(snapshot, where), LOOKED_AHEAD * paging.last_rank
        if (is_all := passing <= FOLDED_WHOLE) or passing > LOOKED_AHEAD * ahead:
            kept, parameters = where.kept()
            sql = f"SELECT id FROM {kept} ORDER BY {ORDERS[paging.sort]} LIMIT {passing if is_all else ahead}"
            ids = snapshot.table(sql, parameters)["id"].to_pylist()
            _define_folds(snapshot, folded_with_reprints(snapshot, set(ids), among=matches["id"].to_numpy()))
            snapshot.db.register("leading", pa.table({"id": pa.array(ids, pa.int64())}))
            items = select_page(snapshot, where, paging, 'id IN (FROM "leading" UNION SELECT id FROM folds)')
            if is_all or (len(items) == paging.limit and items[-1].position <= ahead):
                return items, is_all
    _define_folds(snapshot, fold_all(snapshot, matches))
    return select_page(snapshot, where, paging), True


def _define_folds(snapshot: Snapshot, groups: Iterable[Sequence[int]]) -> None:
    rows = [(identifier, group[0], nth) for group in groups for nth, identifier in enumerate(group)]
    define_rows(snapshot, "folds", rows, pa.schema(dict.fromkeys(("id", "item", "nth"), pa.int64())))


def _with_dates_in(snapshot: Snapshot, due: Period) -> pa.Table:
    """The matches, each with its first future date in `due` if its own target lies outside."""
    overlaps = "{0}.earliest <= $last AND {0}.latest >= $first"
    sql = f"""SELECT m.* REPLACE (
            coalesce(other.earliest, m.earliest) AS earliest, coalesce(other.latest, m.latest) AS latest)
        FROM matches m LEFT JOIN (
            SELECT sentence_id, arg_min(earliest, start) AS earliest, arg_min(latest, start) AS latest FROM times t
            WHERE direction = 'future' AND role = 'content' AND {overlaps.format("t")} GROUP BY 1
        ) other ON sentence_id = m.id AND ({overlaps.format("m")}) IS NOT true"""
    return snapshot.table(sql, {"first": due.first_day, "last": due.last_day})
