"""The labelled claims, which are kept as places in the corpora."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from chronoseek.analysis.outcomes.claims import Claim
from chronoseek.analysis.outcomes.context import stored_wordings
from chronoseek.core.records import Period, Published
from chronoseek.index.snapshot import Snapshot
from chronoseek.language.cores import Core
from chronoseek.language.en.reading.restating import restate
from chronoseek.retrieval.inspection import prediction_id

LABELS = Path(__file__).parents[1] / "labels"
CORPORA = ("allsides", "reuters21578")

Place = tuple[str, str, int]
"""A sentence's article, field and start."""


class Pair(NamedTuple):
    fact: str
    sentence: str
    label: str
    """H happened, C failed, D put off, N neutral, O another occasion, P and Q probably H and C, X a bad core."""
    origin: str


class LabelledClaim(NamedTuple):
    claim: Claim
    core: Core
    labels: dict[Place, str]
    use: str
    """"train" for the entailment model; "calibrate" for the verdicts' confidence."""

    @property
    def is_held_out(self) -> bool:
        return self.use != "train"


def rows_of(name: str, corpus: str) -> Iterator[dict[str, str]]:
    with gzip.open(LABELS / name, "rt", encoding="utf-8") as lines:
        yield from (row for row in csv.DictReader(lines) if row["corpus"] == corpus)


def sentences_at(snapshot: Snapshot, places: Collection[Place]) -> dict[Place, dict[str, Any]]:
    sql = """SELECT alias, key, field, start, s.text, title, first_day, earliest, latest, modifier
        FROM sentences s JOIN articles a ON a.id = article_id
        WHERE alias || ':' || field || ':' || start IN (SELECT unnest($places))"""
    rows = snapshot.rows(sql, {"places": [":".join(map(str, place)) for place in places]})
    return {(row["alias"], row["field"], row["start"]): row for row in rows}


def labelled_claims(snapshot: Snapshot, corpus: str) -> Iterator[LabelledClaim]:
    """Labels were given for one core, so a claim whose core now has another verb is left out."""
    labels: dict[Place, dict[Place, str]] = defaultdict(dict)
    about = {}
    for row in rows_of("outcomes.csv.gz", corpus):
        about[place := (row["article"], row["field"], int(row["start"]))] = row
        labels[place][row["report"], row["report_field"], int(row["report_start"])] = row["label"]
    claims = {place: _claim(row) for place, row in sorted(sentences_at(snapshot, labels).items())}
    wordings = stored_wordings(snapshot, [claim.id for claim in claims.values()])
    for place, claim in claims.items():
        if isinstance(core := restate(wordings[claim.id]), Core) and core.act == about[place]["act"]:
            yield LabelledClaim(claim, core, labels[place], about[place]["use"])


def _claim(row: dict[str, Any]) -> Claim:
    target = Period(row["earliest"], row["latest"], row["modifier"]) if row["earliest"] else None
    name = prediction_id(row["key"], row["field"], row["start"])
    return Claim(name, Published(row["first_day"]), row["text"], row["title"], target, key=row["key"])
