"""Drawing sentences to be judged: the top of every method, and random samples of the rest."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...core.errors import UsageError
from ...index.snapshot import Snapshot
from ...retrieval.inspection import PREDICTION_ID_SQL
from ...retrieval.predictions.topic import Topic
from ...retrieval.query.scope import Scope
from ...retrieval.query.syntax import parse
from .runs import Runs

STRATA = ("top", "lower", "rejected")
"""Where a sentence stands: in some method's top; accepted by some method, but lower down; accepted by none."""


@dataclass(frozen=True)
class Design:
    """For each topic: how deep each method's top goes, and how many to sample from each of the other strata."""

    depth: int = 20
    sample: int = 30
    seed: int = 0

    def __post_init__(self) -> None:
        if self.depth < 1 or self.sample < 1:
            raise UsageError("The depth and the sample are each at least 1.")


@dataclass(frozen=True)
class SheetItem:
    """What the judge sees. Nothing in it tells of a method, a rank or a stratum."""

    item: int
    topic: str
    published: str
    title: str
    sentence: str
    label: str
    id: str


@dataclass(frozen=True)
class KeyItem:
    item: int
    topic: str
    id: str
    stratum: str
    population: int
    """The topic's sentences in this stratum, drawn or not."""
    depth: int
    ranks: Mapping[str, int | None]
    """The sentence's rank in each method, from 1. None where the method rejected it."""


@dataclass(frozen=True)
class Pool:
    sheet: tuple[SheetItem, ...]
    key: tuple[KeyItem, ...]
    remarks: list[str]


@dataclass(frozen=True)
class _Drawn:
    topic: str
    sentence: Mapping[str, Any]
    stratum: str
    population: int
    ranks: Mapping[str, int | None]


def draw_pool(snapshot: Snapshot, runs: Runs, scope: Scope, design: Design) -> Pool:
    """Draw a pool from complete `runs`. The same articles and design give the same pool, in any archive."""
    drawn, remarks = list[_Drawn](), list(runs.remarks)
    for topic in next(iter(runs.by_method.values())):
        own = list(_draw(topic, _sentences(snapshot, topic, scope), runs, design))
        remarks += [f'Nothing found for "{topic}".'] * (not own)
        drawn += own
    drawn.sort(key=lambda d: sheet_place(design, d.topic, d.sentence["id"]))
    numbered = list(enumerate(drawn, 1))
    return Pool(
        tuple(SheetItem(n, d.topic, label="", **d.sentence) for n, d in numbered),
        tuple(
            KeyItem(n, d.topic, d.sentence["id"], d.stratum, d.population, design.depth, d.ranks) for n, d in numbered
        ),
        remarks,
    )


def sheet_place(design: Design, topic: str, sentence: str) -> bytes:
    """The sort key that shuffles a sheet."""
    return _lot(design.seed, "sheet", topic, sentence)


def _sentences(snapshot: Snapshot, topic: str, scope: Scope) -> dict[str, dict[str, Any]]:
    """The sentences that themselves match a topic, by the id that `Prediction` gives them.

    Only the detector also looks at a sentence's context. Counting those would lower every other method's recall.
    """
    Topic(snapshot, parse(topic), scope).define_sentences()
    sql = f"""SELECT {PREDICTION_ID_SQL} AS id,
            a.published, a.title, s.text AS sentence
        FROM topic JOIN sentences s USING (id) JOIN articles a ON a.id = s.article_id"""
    return {row["id"]: row for row in snapshot.rows(sql)}


def _draw(topic: str, sentences: Mapping[str, Mapping[str, Any]], runs: Runs, design: Design) -> Iterator[_Drawn]:
    ranks = {
        method: {name: rank for rank, name in enumerate(filter(sentences.__contains__, run[topic]), 1)}
        for method, run in runs.by_method.items()
    }
    strata: dict[str, list[str]] = {stratum: [] for stratum in STRATA}
    for name in sentences:
        best = min((own[name] for own in ranks.values() if name in own), default=None)
        strata["rejected" if best is None else "top" if best <= design.depth else "lower"].append(name)
    for stratum, names in strata.items():
        names.sort(key=lambda name: _lot(design.seed, "sample", topic, name))
        for name in names if stratum == "top" else names[: design.sample]:
            yield _Drawn(topic, sentences[name], stratum, len(names), {m: own.get(name) for m, own in ranks.items()})


def _lot(*parts: object) -> bytes:
    """A random sort key that depends on neither the order of rows nor a library's generator."""
    return hashlib.sha256("\n".join(map(str, parts)).encode()).digest()
