"""One forecaster: what they predicted, on what, how far ahead, and how it went."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import median_low
from typing import NamedTuple

from ...index.snapshot import Snapshot
from ...language.characteristic import characteristic_values
from ...language.en.pos import pos_of
from ...language.en.speakers.words import FORESEEING, ROLES, SAYING
from ...language.identification import supported_language
from ...language.naming import plain_key
from ...language.shipped import shipped_counts
from ...retrieval.asking.interpreting import interpret, narrowed_filter
from ...retrieval.cache import ResultCache
from ...retrieval.forecasters.directory import directory
from ...retrieval.lookup import rows_with
from ...retrieval.predictions.listing import PredictionList
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging, select_page
from ..figures.table import Accuracy, accuracy, figure_table
from ..outcomes.checking import Checking, check_predictions
from ..outcomes.findings import CheckedPart, Findings, findings
from .corrections import one_name
from .records import Forecaster, checking_remarks

HORIZONS = {"Within a month": 31, "Within a year": 366, "Within five years": 1827, "Later": date.max.toordinal()}
"""The most days from publication to the end of the date foreseen."""
READ_FOR_SUBJECTS = 300
MOST_SUBJECTS = 12
_JAPANESE_NOUN = re.compile("[ァ-ヺー一-鿿]{2,}")
_AFTER_ARTICLE = re.compile(r"\b(?:[Tt]he|[Aa]n?) ([a-z]+)")
_VAGUE = """people thing things something anything everything very more than they them there just other without fewer
    time kind million billion trillion percent"""
_NO_SUBJECTS = ROLES | SAYING | FORESEEING | set(_VAGUE.split())
"""A sentence also says who its speaker is, and that they spoke."""


class Horizon(NamedTuple):
    label: str
    predictions: int


@dataclass(frozen=True)
class Profile:
    forecaster: Forecaster
    spokespeople: tuple[str, ...]
    first_published: date | None
    last_published: date | None
    subjects: tuple[str, ...]
    """The words that set their best predictions apart from news at large, strongest first."""
    horizons: tuple[Horizon, ...]
    """Ends with the predictions that have no date."""
    median_days_ahead: int | None
    findings: Findings
    """One page of their predictions, with the verdicts of those checked."""
    accuracy: tuple[Accuracy, ...] = ()
    """Of their figures that have an actual. Empty if nothing was to be checked."""


def profile(
    snapshot: Snapshot,
    name: str,
    topic: str,
    where: Filter,
    paging: Paging,
    check: int | None,
    *,
    related: bool,
    cache: ResultCache,
) -> Profile:
    """The first `check` predictions in the order asked for are checked: 0 all, None none."""
    known = directory(snapshot, where.scope.as_of)
    where = replace(where, speaker=(name := one_name(known, name),))
    meant = interpret(snapshot, topic, where, "predictions", related=related, cache=cache)
    topic, where = meant.query, narrowed_filter(where, meant)
    found = findings(snapshot, topic, "detector", where, paging, CheckedPart(check), facets=False, cache=cache)
    where = replace(where, verdict=())
    listing, (kept, parameters) = PredictionList(snapshot, topic, where, []), where.kept()
    items = [] if check is None else select_page(snapshot, where, Paging(check, paging.sort))
    outcomes = check_predictions(snapshot, listing.rows(items), Checking("evidence", where.scope)).rows if items else ()
    forecaster = Forecaster.of(known, name, topic, 1, found.checkable).with_outcomes(outcomes)
    sql = f"SELECT DISTINCT ON (item) first_day, latest - last_day FROM {kept} ORDER BY nth"
    dates = snapshot.db.execute(sql, parameters).fetchall()
    ahead = [days for _, days in dates if days is not None]
    reach = Counter(next(label for label, most in HORIZONS.items() if days <= most) for days in ahead)
    best = [item.ids[0] for item in select_page(snapshot, where, Paging(READ_FOR_SUBJECTS))]
    figures = () if check is None else figure_table(snapshot, topic, where, None if check else 0, 0, cache)
    return Profile(
        forecaster,
        tuple(sorted(person for person, body in known.bodies.items() if body == name)),
        min((day for day, _ in dates), default=None),
        max((day for day, _ in dates), default=None),
        _subjects(snapshot, best, (*forecaster.names, topic)),
        (*(Horizon(label, reach[label]) for label in HORIZONS), Horizon("No date given", len(dates) - len(ahead))),
        median_low(ahead) if ahead else None,
        replace(
            found,
            remarks=[*meant.messages, *found.remarks, *checking_remarks(len(items), found.checkable, [forecaster])],
        ),
        accuracy(figures),
    )


def _subjects(snapshot: Snapshot, ids: Sequence[int], left_out: Sequence[str]) -> tuple[str, ...]:
    rows = sorted(rows_with(snapshot, "sentences", "id, text, terms", "id", ids), key=lambda row: row["text"])
    if not rows:
        return ()
    own = {word for name in left_out for word in plain_key(name).split("-")}
    counts = Counter(term for row in rows for term in row["terms"] or ())
    things = Counter(word for row in rows for word in _AFTER_ARTICLE.findall(row["text"]))
    nouns = (term for term, count in counts.items() if count > 1 and _is_noun(term, 2 * things[term] >= count))
    terms = sorted(set(nouns) - own - _NO_SUBJECTS)
    news = shipped_counts(supported_language(rows[0]["text"]))
    usual = dict(zip(news.table["term"].to_pylist(), news.table["future"].to_pylist(), strict=True))
    values = characteristic_values(
        [counts[term] for term in terms], [usual.get(term, 0) for term in terms], len(rows), news.future_total
    )
    ranked = sorted(zip((-values).tolist(), terms, strict=True))
    return tuple(term for value, term in ranked[:MOST_SUBJECTS] if value < 0)


def _is_noun(term: str, follows_article: bool) -> bool:
    """A word such as "bridge" can be a verb too, and counts where it mostly follows "the" or "a"."""
    if not term.isascii():
        return bool(_JAPANESE_NOUN.fullmatch(term))
    kinds = "nbs" if follows_article else "n"
    return term.isalpha() and len(term) > 3 and pos_of(term) in kinds and not term.endswith("ly")
