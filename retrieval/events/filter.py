"""The filter (sections 2.3 and 2.4): does this year belong to this query in this sentence?"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...core.errors import InputError, UsageError
from ...index.cache import cached, version_of
from ...language.events import FilterInput, grammar
from ...language.marked import Features, Flags, among
from ...language.registry import DEFAULT, model_file
from .candidates import Batch, Candidate, batches
from .expansion import KINDS, shipped_terms
from .patterns import PatternFinder, normalized

FEATURE_SETS = ("UG", "TM", "CT", "SW", "DY", "PP", "CL")
"""The paper's six, and clause structure."""
SHIPPED_FEATURES = "UG+SW+DY+CL"
SAME_WINDOW = 10
"""ω, in tokens. The paper does not give it."""
FILE_VERSION = 2
FILTER_FILE = "event-filter.json"


def parse_features(notation: str) -> tuple[str, ...]:
    """From the paper's notation, such as `UG+TM+CT`."""
    named = set(re.split(r"[+,*\s]+", notation.strip().upper()))
    if not named <= set(FEATURE_SETS):
        raise UsageError(f'"{notation}" is not a list of features. Join any of {", ".join(FEATURE_SETS)} with +.')
    return tuple(name for name in FEATURE_SETS if name in named)


@dataclass(frozen=True)
class EventFilter:
    """A linear SVM over binary features, each known by a readable name."""

    feature_sets: tuple[str, ...]
    patterns: Sequence[str] = ()
    weights: Mapping[str, float] = field(default_factory=dict)
    bias: float = 0
    languages: Sequence[str] = ()
    """Those that it was trained on. With none, it serves any."""

    def margins(self, batch: Batch) -> NDArray[np.float64]:
        """Above 0 for an event."""
        total, weight = np.full(len(batch.candidates), float(self.bias)), self.weights.get
        for rows, codes, names in self.features(batch):
            total += np.bincount(rows, np.array([weight(name, 0) for name in names], float)[codes], len(total))
        return _vetoed(batch, total)

    def knows(self, language: str) -> bool:
        return not self.languages or language in self.languages

    def features(self, batch: Batch) -> Iterator[Features]:
        found, marked, wanted = batch.candidates, batch.marked, self.feature_sets
        q, y = marked.pairs
        if "UG" in wanted:
            # The paper's vector (q, y, ug1 ... ugN).
            asked = zip(found.topics, found.dates.years.tolist(), strict=True)
            yield Features.listed((f"query {topic.lower()}", f"year {year}") for topic, year in asked)
            yield grammar(batch.language).unigrams(_judged(batch))
        if "TM" in wanted or "CT" in wanted:
            yield Features.listed(_expansion_terms(batch, wanted))
        if "SW" in wanted:
            yield _where("SW", (q >= 0) & (abs(q - y) < SAME_WINDOW))
        if "DY" in wanted:
            others, starts = np.flatnonzero(among(marked.pos_tags, "O")), marked.offsets[:-1]
            yield _where("DY", (q >= 0) & (np.searchsorted(others, starts + q) != np.searchsorted(others, starts + y)))
        if "PP" in wanted:
            yield Features.listed((f"PP {p}" for p in self._finder.found_in(words)) for words in normalized(marked))
        if "CL" in wanted:
            yield grammar(batch.language).clause_features(_judged(batch))

    def feature_names(self, batch: Batch) -> list[list[str]]:
        each: list[list[str]] = [[] for _ in range(len(batch.candidates))]
        for rows, codes, names in self.features(batch):
            for row, code in zip(rows.tolist(), codes.tolist(), strict=True):
                each[row].append(names[code])
        return each

    @cached_property
    def _finder(self) -> PatternFinder:
        return PatternFinder(self.patterns)

    def save(self, path: Path) -> None:
        fields = {name: getattr(self, name) for name in ("feature_sets", "languages", "patterns", "bias", "weights")}
        text = json.dumps({"event_filter": FILE_VERSION} | fields, indent=0, ensure_ascii=False)
        path.write_text(text + "\n", encoding="utf-8", errors="backslashreplace")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            saved = json.loads(path.read_bytes())
            languages = tuple(saved.get("languages", [DEFAULT]))
            # Version 1 differs only in the English features that are now read from a parse.
            is_parsed = DEFAULT in languages and not {"UG", "CL"}.isdisjoint(saved["feature_sets"])
            if saved["event_filter"] not in (FILE_VERSION, *[1] * (not is_parsed)):
                raise InputError(f"{path} was trained by another version of Chronoseek. Run `train` again.")
            weights = {name: float(weight) for name, weight in saved["weights"].items()}
            return cls(tuple(saved["feature_sets"]), saved["patterns"], weights, float(saved["bias"]), languages)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{path} is not a filter that `chronoseek train` wrote.") from None


@cache
def shipped_filter(language: str) -> EventFilter:
    return EventFilter.load(model_file(language, FILTER_FILE))


def batch_margins(batch: Batch, own: EventFilter | None = None) -> NDArray[np.float64]:
    """Above 0 for an event. A language that `own` has not seen is judged by the shipped filter."""
    if own and own.knows(batch.language):
        return own.margins(batch)
    if network := grammar(batch.language).network:
        return _vetoed(batch, network(batch.marked, batch.candidates.dates.ahead))
    return shipped_filter(batch.language).margins(batch)


def margins(found: Sequence[Candidate], own: EventFilter | None = None) -> NDArray[np.float64]:
    """For candidates in any languages; above 0 for an event."""
    total = np.zeros(len(found))
    for batch in batches(found):
        total[batch.positions] = batch_margins(batch, own)
    return total


def _where(name: str, flags: Flags) -> Features:
    return Features(np.flatnonzero(flags), np.zeros(flags.sum(), np.int64), [name])


def _judged(batch: Batch) -> FilterInput:
    found = batch.candidates

    def kept(texts: Sequence[str], read: Callable[[list[str]], Iterable[Any]]) -> list[Any]:
        return cached(batch.archive, version_of(*grammar(batch.language).parser), texts, read)

    sentences, titles = found.sentences.tolist(), found.titles.tolist()
    dated = zip(sentences, found.dates.records(), strict=True)
    written = np.array([date.is_written_in(sentence, batch.language) for sentence, date in dated])
    return FilterInput(sentences, titles, found.marks.lists(), batch.marked, found.dates.ahead, written, kept)


def _vetoed(batch: Batch, margins: NDArray[np.float64]) -> NDArray[np.float64]:
    """No filter accepts a query that only stands inside another word, or a date that is no event's."""
    margins[batch.marked.any(among(batch.marked.pos_tags, "X")) & (batch.marked.pairs[0] < 0)] = -np.inf
    found, dates = batch.candidates, batch.candidates.dates
    columns = (column.tolist() for column in (found.sentences, dates.starts, dates.ends, dates.ahead))
    margins[list(map(grammar(batch.language).dates_no_event, *columns))] = -np.inf
    # The order of a sum must not decide a tie.
    return margins.round(8)


def _expansion_terms(batch: Batch, wanted: Sequence[str]) -> Iterator[list[str]]:
    held, shipped = grammar(batch.language).expander.held, shipped_terms(batch.language)
    modifiers, contexts = ([t.term for t in shipped if t.kind == kind and kind in wanted] for kind in KINDS)
    for sentence, year in zip(batch.candidates.sentences, batch.candidates.dates.years.tolist(), strict=True):
        found = held(sentence, year, modifiers, contexts)
        yield [f"{kind} {term}" for kind, terms in zip(KINDS, found, strict=True) for term in terms]
