"""Who predicts most about a topic, and how it went (Kanazawa, section I: "reliable predictors")."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from ...core.records import VERDICTS, SpeakerType
from ...index.snapshot import Snapshot
from ...retrieval.cache import ResultCache
from ...retrieval.forecasters.directory import Directory, directory, speaker_remarks
from ...retrieval.lookup import rows_with
from ...retrieval.predictions.listing import PredictionList
from ...retrieval.query.facets import count_facets
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging, count_results, select_page
from ...retrieval.results import Results
from ..outcomes.checking import Checking, check_predictions
from ..outcomes.scorecards import CAUTION, scorecards
from ..outcomes.verdicts import Outcome


@dataclass(frozen=True, kw_only=True)
class Tally:
    """How the checked predictions went. Saying one thing again for the same date is one verdict."""

    checked: int = 0
    happened: int = 0
    contradicted: int = 0
    not_due: int = 0
    not_covered: int = 0
    unresolved: int = 0
    share: float | None = None
    """happened / (happened + contradicted), with its 95% interval from `low` to `high`. None on too few."""
    low: float | None = None
    high: float | None = None

    def with_outcomes(self, outcomes: Sequence[Outcome]) -> Self:
        if not outcomes:
            return self
        [card] = scorecards([replace(outcome, speaker=None) for outcome in outcomes], "speaker")
        counts = {name: getattr(card, name) for name in (*VERDICTS, "share", "low", "high")}
        return replace(self, checked=len(outcomes), **counts)


@dataclass(frozen=True)
class _Who:
    topic: str
    rank: int
    id: str
    speaker: str
    type: SpeakerType
    names: tuple[str, ...]
    """Every spelling seen, the most used first."""
    speaks_for: str | None
    predictions: int
    """A body's include those of its spokespeople. Reprints count once."""


@dataclass(frozen=True)
class Forecaster(Tally, _Who):
    @classmethod
    def of(cls, known: Directory, name: str, topic: str, rank: int, predictions: int) -> Self:
        own = known.forecasters[name]
        return cls(topic, rank, own.id, name, own.type, tuple(own.names), known.bodies.get(name), predictions)


@dataclass(frozen=True)
class Forecasters(Results[Forecaster]):
    checkable: int = 0
    """The predictions of the forecasters in these rows, or in all pages."""
    checked: int = 0


def forecasters(
    snapshot: Snapshot,
    topic: str,
    where: Filter,
    paging: Paging,
    check: int | None,
    how: Checking,
    *,
    of_all_pages: bool = False,
    facets: bool,
    cache: ResultCache,
) -> Forecasters:
    """Most predictions first. Of the predictions of those listed, the best `check` are checked: 0 all, None none."""
    listing = PredictionList.of(snapshot, topic, "detector", where, cache)
    known, (kept, parameters) = directory(snapshot, where.scope.as_of), where.kept()
    sql = f"""SELECT name, count(DISTINCT item) FROM {kept} JOIN attributed USING (id) WHERE is_forecaster
        GROUP BY 1 ORDER BY 2 DESC, 1"""
    counts = snapshot.db.execute(sql, parameters).fetchall()
    page = counts[paging.first_rank - 1 : paging.last_rank]
    sql = "SELECT id, name FROM attributed WHERE list_contains($names::VARCHAR[], name)"
    snapshot.define("listed", sql, {"names": [name for name, _ in (counts if of_all_pages else page)]})
    checkable = snapshot.value(f"SELECT count(DISTINCT item) FROM {kept} SEMI JOIN listed USING (id)", parameters)
    items = [] if check is None else select_page(snapshot, where, Paging(check), "id IN (SELECT id FROM listed)")
    checked = check_predictions(snapshot, listing.rows(items), how) if items else None
    position = {identifier: at for at, item in enumerate(items) for identifier in item.ids}
    own: dict[str, set[int]] = defaultdict(set)
    for row in rows_with(snapshot, "listed", "id, name", "id", list(position)):
        own[row["name"]].add(position[row["id"]])
    rows = tuple(
        Forecaster.of(known, name, topic, rank, count).with_outcomes(
            [checked[at] for at in sorted(own[name])] if checked else []
        )
        for rank, (name, count) in enumerate(page, paging.first_rank)
    )
    remarks = [
        *listing.remarks,
        *speaker_remarks(snapshot, (), where.scope.as_of),
        *(checked.remarks if checked else ()),
    ]
    remarks += _uncounted(snapshot, where) + checking_remarks(len(items), checkable, rows)
    of_predictions = count_facets(snapshot, where, "published", "deadline", "source", "kind") if facets else {}
    offered = {name: facet._replace(is_exact=False) for name, facet in of_predictions.items()}
    return Forecasters(rows, len(counts), list(dict.fromkeys(remarks)), checkable, len(items), facets=offered)


def _uncounted(snapshot: Snapshot, where: Filter) -> list[str]:
    kept, parameters = where.kept()
    sql = f"SELECT count(DISTINCT item) FROM {kept} JOIN attributed USING (id) WHERE is_forecaster"
    named, total = snapshot.value(sql, parameters), count_results(snapshot, where)
    rest = 'The rest are the writer\'s, or credited to "analysts", to a surname that several share, or the like.'
    return [f"{named:,} of {total:,} predictions have a forecaster. {rest}"] * (named < total)


def checking_remarks(checked: int, checkable: int, tallies: Sequence[Tally]) -> list[str]:
    part = f"Verdicts are from the best {checked:,} of these {checkable:,} predictions. A higher `check` checks more."
    return [part] * (0 < checked < checkable) + [CAUTION] * any(tally.share is not None for tally in tallies)
