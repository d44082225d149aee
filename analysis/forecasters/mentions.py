"""The people, bodies and places that a topic's predictions are about, as facets of the filter `about`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...index.analyzer import index_terms
from ...index.cache import cached, version_of
from ...index.snapshot import Snapshot
from ...language.identification import analysed_language
from ...language.naming import plain_key
from ...language.registry import model_file, submodule
from ...retrieval.cache import ResultCache
from ...retrieval.forecasters.directory import Directory, directory
from ...retrieval.predictions.candidates import naming_sentences
from ...retrieval.predictions.listing import Prediction, PredictionList
from ...retrieval.query.filters import Filter
from ...retrieval.query.paging import Paging, select_page
from ...retrieval.results import Results

TYPES = ("person", "organization", "place")
READ = 150
"""The best predictions, in which names are looked for: about two seconds' work for the parser."""
MOST_OF_A_TYPE = 10


@dataclass(frozen=True)
class Mentioned:
    topic: str
    type: str
    """One of "person", "organization" or "place"."""
    name: str
    predictions: int
    """Of the whole list, those that name it. `about=name` gives them."""


def mentions(snapshot: Snapshot, topic: str, where: Filter, cache: ResultCache) -> Results[Mentioned]:
    """By type, the most named first."""
    where = replace(where, about=(), verdict=())
    listing = PredictionList.of(snapshot, topic, "detector", where, cache)
    rows = [row for row in listing.rows(select_page(snapshot, where, Paging(READ))) if row.field == "text"]
    (kept, parameters), found = where.kept(), []
    named = _names_in(snapshot.root, [row.sentence for row in rows])
    for kind, names in _frequent(_votes(rows, named), topic, directory(snapshot, where.scope.as_of)).items():
        counts = {}
        for name in names:
            snapshot.db.register("naming", naming_sentences(snapshot, name))
            counts[name] = snapshot.value(
                f"SELECT count(DISTINCT item) FROM {kept} SEMI JOIN naming USING (id)", parameters
            )
        ranked = sorted((name for name in counts if counts[name]), key=lambda name: (-counts[name], name))
        found += [Mentioned(topic, kind, name, counts[name]) for name in ranked]
    return Results(tuple(found), len(found), listing.remarks)


def _names_in(root: Path, sentences: Sequence[str]) -> list[list[list[str]]]:
    def read(missing: list[str]) -> list[list[tuple[str, str]]]:
        return [submodule(analysed_language(text), "entities").names_in(text) for text in missing]

    models = model_file("en", "")
    readers = [models.parent / "entities.py", models.parent.parent / "ja" / "entities.py"]
    return cached(
        root, "names " + version_of(*readers, models / "parser" / "ner", models / "names.json"), sentences, read
    )


def _votes(rows: Sequence[Prediction], names: Sequence[Sequence[Sequence[str]]]) -> dict[str, Counter[str]]:
    """How often each name is read as each type. A person goes by their surname, unless two share it."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for row, own in zip(rows, names, strict=True):
        for name, kind in own:
            if plain_key(name) not in plain_key(row.speaker or ""):
                votes[name][kind] += 1
    families = defaultdict(list)
    for name, kinds in votes.items():
        if " " in name and kinds["person"] * 2 > kinds.total():
            families[name.rpartition(" ")[2]].append(name)
    for surname, full in families.items():
        lone = votes.pop(surname, Counter()).total()
        if len({name.split()[0] for name in full}) == 1 and lone:
            votes[surname] = Counter(person=lone + sum(votes.pop(name).total() for name in full))
    return votes


def _frequent(votes: dict[str, Counter[str]], topic: str, known: Directory) -> dict[str, list[str]]:
    """Without the topic's own words, or names that the index cannot tell apart. A forecaster keeps their type."""
    chosen: dict[str, list[str]] = {kind: [] for kind in TYPES}
    asked, seen = set(index_terms(topic)), set()
    for name in sorted(votes, key=lambda name: (-votes[name].total(), name))[: 4 * len(TYPES) * MOST_OF_A_TYPE]:
        if asked.issuperset(terms := tuple(index_terms(name))) or terms in seen:
            continue
        seen.add(terms)
        kind, types = max(TYPES, key=votes[name].__getitem__), {own.type for own in known.named(name)}
        if kind == "person" and " " not in name and name.isascii() and not types:  # a given name alone, or a mistake
            continue
        if len(listed := chosen[types.pop() if len(types) == 1 and kind != "place" else kind]) < MOST_OF_A_TYPE:
            listed.append(name)
    return chosen
